// Matching the rule set that a recording names to the one that a program has now.
#pragma once

#include <string>
#include <vector>

#include "shared/src/core/words.hpp"
#include "shared/src/recording/packing.hpp"

namespace surefoot::schema {
class RecordingHeader;
}

namespace surefoot::detail {

/// A block as it was recorded, with its fields in the slots that they had then.
using RecordedBlock = std::array<std::uint32_t, max_block_words>;

void describe_rules(const Rules& rules, schema::RecordingHeader& header);

class RecordedRules {
 public:
  /// Fails if the header is not one that `describe_rules` could have made.
  static Result<RecordedRules> match(const schema::RecordingHeader& header, const Rules& present);

  /// The present rules, and whatever else the recording names.
  const Rules& rules() const { return rules_; }
  /// The first thing that only one of the two has. If empty, moves can be run again.
  const std::string& difference() const { return difference_; }
  const BlockSizes& sizes() const { return sizes_; }

  /// Copies the recorded fields, and leaves any others as they are.
  void convert(const RecordedBlock& block, State& state) const;
  void convert(const RecordedBlock& block, Input& input) const;
  template <Scope S>
  void convert(const RecordedBlock& block, Values<S>& values) const {
    copy_words(block, values);
  }
  RequestId request(std::uint64_t recorded) const;

 private:
  struct WordCopy {
    std::uint16_t from = 0;
    std::uint16_t to = 0;
  };

  template <Scope S>
  void copy_words(const RecordedBlock& block, Values<S>& values) const {
    for (const WordCopy copy : copies_[static_cast<std::size_t>(S)]) {
      Words::of(values)[copy.to] = block[copy.from];
    }
  }
  bool match_fields(const schema::RecordingHeader& header);
  void match_names(const schema::RecordingHeader& header);
  void lacks(const char* what, Name name);
  std::int32_t buttons(std::int32_t recorded) const;

  Rules rules_;
  std::string difference_;
  BlockSizes sizes_;
  std::array<std::vector<WordCopy>, 4> copies_;
  std::vector<ModeId> modes_;
  std::vector<RequestId> requests_;
  std::array<Flag, 32> flags_{};
};

}  // namespace surefoot::detail
