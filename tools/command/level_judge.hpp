// Watches one character's moves for the faults that a player would report.
#pragma once

#include <array>
#include <optional>

#include "surefoot/session.hpp"
#include "tools/command/level_climb.hpp"
#include "tools/command/level_gauge.hpp"

namespace surefoot::cli {

enum class FaultKind { penetrated, hung, trapped, fell_out, climbed };

inline constexpr std::array<Name, 5> fault_names = {"penetrated", "hung", "trapped", "fell-out",
                                                    "climbed"};

struct Fault {
  FaultKind kind = FaultKind::penetrated;
  Vec3 where;       // the feet; for a fall, where they last stood
  Tick tick = 0;    // the move that showed it
  float depth = 0;  // of a penetration, m
  Name detail;
};

class LevelJudge {
 public:
  LevelJudge(const LevelGauge& gauge, const State& start);

  /// Call it for every move, in order.
  std::optional<Fault> judge(const Change& moved);
  /// The same, for `FaultKind::climbed` alone.
  std::optional<Fault> judge_climb(const Change& moved);
  /// True once a volume has killed the character, which ends its run with no fault.
  bool killed() const { return killed_; }

 private:
  // How long the feet have stayed near one point.
  struct Stay {
    Vec3 at;
    Tick ticks = 0;
    Tick update(Vec3 feet, float radius);
  };

  std::optional<Fault> judge_contact(const Change& moved) const;

  const LevelGauge& gauge_;
  State previous_;
  Vec3 last_footing_;
  Stay in_air_;
  Stay anywhere_;
  ClimbWatch climb_;
  bool killed_ = false;
};

}  // namespace surefoot::cli
