// Matching the rule set that a recording names to the one that a program has now.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "shared/src/core/words.hpp"
#include "shared/src/recording/byte_reader.hpp"
#include "shared/src/recording/packing.hpp"
#include "shared/src/recording/recorded_kinds.hpp"

namespace surefoot::schema {
class RecordingHeader;
}

namespace surefoot::detail {

/// Things are matched by name: built-ins with built-ins, and a game's own with a game's own.
class RecordedRules {
 public:
  /// Fails if the header, which must be up to date, is malformed.
  static Result<RecordedRules> match(const schema::RecordingHeader& header, const Rules& present);

  /// The present rules, and whatever else the recording names.
  const Rules& rules() const { return rules_; }
  /// The first thing that only one of the two has, apart from built-ins newer than the recording.
  /// If empty, moves can be run again.
  const std::string& difference() const { return difference_; }

  const RecordedKinds& kinds() const { return kinds_; }

  /// How many words the recording's blocks of this scope have.
  std::size_t words(Scope scope) const { return slots_[index_of(scope)].size(); }
  /// A block with zeros in the recorded fields, and initial values in the others.
  template <Scope S>
  Values<S> blank() const {
    Values<S> values = rules_.initial<S>();
    for (std::size_t i = 0; i < words(S); ++i) store(values, i, 0);
    return values;
  }
  /// Puts a word of a recorded block where its field lies now. One with no such place is dropped.
  template <Scope S>
  void store(Values<S>& values, std::size_t recorded_slot, std::uint32_t word) const {
    const std::uint16_t slot = slots_[index_of(S)][recorded_slot];
    if (slot != no_slot) Words::of(values)[slot] = word;
  }
  /// Reads a delta of a recorded block into `values`.
  template <Scope S>
  void read_delta(ByteReader& in, Values<S>& values) const {
    in.delta(words(S), [&](std::size_t slot, std::uint32_t word) { store(values, slot, word); });
  }
  /// `state` with the fields that the recording lacks at their initial values.
  State recorded_part(const State& state) const;

  /// Replaces the recording's numbers for modes and buttons with today's.
  State renumbered(State stored) const;
  Input renumbered(Input stored) const;
  ModeId mode(std::uint32_t recorded) const;
  RequestId request(std::uint32_t recorded) const;
  EffectId effect(std::uint32_t recorded) const;

 private:
  static constexpr std::uint16_t no_slot = UINT16_MAX;

  bool match_fields(const schema::RecordingHeader& header, const schema::RecordingHeader& ours);
  void match_names(const schema::RecordingHeader& header, const schema::RecordingHeader& ours);
  void note_missing(const char* what, Name name);
  std::int32_t buttons(std::int32_t recorded) const;

  Rules rules_;
  std::string difference_;
  RecordedKinds kinds_;
  std::array<std::vector<std::uint16_t>, recorded_scopes.size()> slots_;  // by recorded slot
  // Today's numbers, by the recording's.
  std::map<std::uint32_t, ModeId> modes_;
  std::map<std::uint32_t, RequestId> requests_;
  std::map<std::uint32_t, EffectId> effects_;
  std::array<Flag, 32> flags_{};
};

}  // namespace surefoot::detail
