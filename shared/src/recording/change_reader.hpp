// Unpacking blocks of changes: what the readers of every format version have in common.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "shared/src/recording/byte_reader.hpp"
#include "shared/src/recording/recorded_rules.hpp"

namespace surefoot::detail {

/// Without its geometry, `level` has only a name and hash, and `problem` says why.
struct ReplayLevel {
  Level level;
  std::string problem;
};

struct RecordedChange {
  std::uint32_t source = 0;
  Change change;
  const State* previous = nullptr;  // null for the first change of a character
  Name problem;                     // why its move cannot be run again; empty if it can
  bool unknown_cause = false;       // a correction has a cause that `Causes` cannot hold
  const Entities* previous_entities = nullptr;  // if the change has entities
};

/// Takes what a reader finds.
class ChangeSink {
 public:
  virtual ~ChangeSink() = default;
  virtual void change(const RecordedChange& recorded) = 0;
  virtual void warn(std::string warning) = 0;
};

class ChangeReader {
 public:
  virtual ~ChangeReader() = default;
  virtual void add_level(ReplayLevel level) = 0;
  /// Returns false at the first malformed record.
  virtual bool read(Name block) = 0;
};

/// The rules and the sink must outlive the reader.
std::unique_ptr<ChangeReader> make_reader_v0(const RecordedRules& rules, ChangeSink& sink);
std::unique_ptr<ChangeReader> make_reader_v1(const schema::RecordingHeader& header,
                                             const RecordedRules& rules, ChangeSink& sink);

/// One character of one session, as its last change left it.
struct ReadTrack {
  explicit ReadTrack(const RecordedRules& rules)
      : input(rules.blank<Scope::input>()), state(rules.blank<Scope::state>()) {}

  bool open = false;
  std::uint32_t source = 0;
  CharacterId character{};
  ClientId owner{};
  Tick tick = 0;
  Input input;  // these two keep the recording's numbers for modes and buttons
  State state;
  std::optional<State> previous;
};

/// Reads a track's source, character and owner, and opens it.
inline void read_identity(ByteReader& in, ReadTrack& track) {
  track.open = true;
  track.source = in.id();
  track.character = CharacterId{in.id()};
  track.owner = ClientId{in.id()};
}

/// Reads the track's next tick, or with `stated` false takes the one after its last.
inline void read_tick(ByteReader& in, bool stated, ReadTrack& track) {
  // Far past any match, and far enough from overflow for any arithmetic on ticks.
  constexpr Tick max_tick = Tick{1} << 52;
  track.tick = stated ? static_cast<Tick>(in.number()) : track.tick + 1;
  if (track.tick > max_tick || track.tick < -max_tick) in.fail();
}

inline Request read_request(ByteReader& in, const RecordedRules& rules) {
  const RequestId kind = rules.request(in.id());
  const std::size_t marked = in.number(2 * by_hold_mark - 1);
  const std::size_t size_and_expired = marked % by_hold_mark;
  return {kind, std::as_bytes(std::span(in.take(size_and_expired / 2))), size_and_expired % 2 != 0,
          marked >= by_hold_mark};
}

inline Contact read_contact(ByteReader& in) { return {in.value<Capsule>(), in.value<Vec3>()}; }

/// Why no move can be run with these values; empty if one can.
inline std::string problem_with(const Rules& rules, const Tuning& tuning, const WorldState& world) {
  for (const Status& status : {rules.check(tuning), rules.check(world)}) {
    if (!status) return "these rules refuse a recorded value: " + status.message();
  }
  return {};
}

}  // namespace surefoot::detail
