// A bounded sample of a soak's paths. Thinning every path would cut corners through walls, so whole
// stretches of a few seconds are kept or dropped instead, those with the gravest corrections first.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "surefoot/session.hpp"

namespace surefoot::detail {

/// A correction's cause, gravest first.
enum class Cause { unexplained, late_request, late_change, filled, effect, edit };
inline constexpr std::size_t cause_count = 6;
Cause gravest(const Causes& causes);

struct PathPoint {
  Vec3 feet;
  std::int32_t teleports = 0;  // no line joins two points that differ in it
  bool airborne = false;
};

struct Mark {
  Cause cause{};
  float distance = 0;  // how far it moved the player, m
  Vec3 feet;
  std::string explanation;
};

/// One client's character for a few seconds.
struct Stretch {
  std::uint32_t client = 0;
  double start = 0;  // seconds
  std::vector<PathPoint> predicted, actual;
  std::vector<Mark> marks;
  std::uint64_t tie_break = 0;  // random
};

class PathSample {
 public:
  static constexpr std::size_t max_stretches = 48;
  static constexpr std::size_t max_marks = 6;  // in one stretch
  static constexpr int stretch_seconds = 5;

  /// Takes a change from the server (source 0) or from a client.
  void observe(std::uint32_t source, const Change& change);
  /// Keeps or drops each stretch that ended well before this tick.
  void settle(Tick server_tick, int tick_rate);
  /// Settles the rest, and gives those kept, those with the gravest corrections first.
  std::vector<Stretch> finish();

 private:
  using Key = std::pair<Tick, CharacterId>;  // the stretch's number, and whose it is

  Stretch& stretch_of(std::uint32_t source, const Change& change);
  void add_point(std::uint32_t source, const Change& change);
  void add_mark(std::uint32_t source, const Change& change);
  void settle_before(Tick number);

  std::map<Key, Stretch> open_;
  std::vector<Stretch> kept_;
};

}  // namespace surefoot::detail
