// Unpacking blocks of changes.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "shared/src/recording/recorded_rules.hpp"

namespace surefoot::detail {

/// A recorded level. Without its geometry, `level` has only a name and hash, and `lack` says why.
struct ReplayLevel {
  Level level;
  std::string lack;
};

struct RecordedChange {
  std::uint32_t source = 0;
  Change change;
  const State* previous = nullptr;  // null for the first change of a character
  Name lack;                        // why its world cannot be stepped in; empty if it can
};

class ChangeReader {
 public:
  explicit ChangeReader(const RecordedRules& rules) : rules_(rules) {}

  void add_level(ReplayLevel level) { newest_level_ = std::move(level); }
  /// Returns false at the first malformed record.
  bool read(Name block, const std::function<void(const RecordedChange&)>& see);

 private:
  struct Track {
    bool open = false;
    std::uint32_t source = 0;
    CharacterId character{};
    ClientId owner{};
    Tick tick = 0;
    RecordedBlock input{};
    RecordedBlock state{};
    std::optional<State> previous;
  };
  struct Setting {
    ReplayLevel level;
    int tick_rate = 0;  // 0 while the slot is empty
    Tuning tuning;
    WorldState world;
    std::string lack;
  };
  struct Cursor;

  bool read_track(Cursor& in);
  bool read_setting(Cursor& in);
  bool read_move(Cursor& in, unsigned first, Track& track, Move& move);
  bool read_change(Cursor& in, unsigned first,
                   const std::function<void(const RecordedChange&)>& see);

  const RecordedRules& rules_;
  std::vector<Track> tracks_;
  std::array<Setting, setting_slots> settings_;
  std::size_t current_setting_ = 0;
  std::optional<ReplayLevel> newest_level_;
  std::vector<Request> requests_;
  std::vector<Contact> contacts_;
};

}  // namespace surefoot::detail
