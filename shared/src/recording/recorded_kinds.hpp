// Matching the kinds of entity that a recording names, and their fields, to a program's.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "surefoot/entity.hpp"

namespace surefoot::schema {
class RecordingHeader;
}

namespace surefoot::detail {

class RecordedKinds {
 public:
  static constexpr std::uint16_t no_slot = UINT16_MAX;

  struct Kind {
    KindId id{};                       // today's; one that names nothing if the rules had no room
    std::vector<std::uint16_t> slots;  // today's, by the recorded slot
    EntityValues blank;  // zeros in the recorded fields, and initial values in the others
  };

  /// Adds to `rules` the kinds and fields that only the recording has. False if it is malformed.
  bool match(const schema::RecordingHeader& header, Rules& rules);
  /// Why moves cannot be run again; empty if they can.
  const std::string& difference() const { return difference_; }
  /// Null if the header does not list this id.
  const Kind* find(std::uint32_t recorded) const;

 private:
  void note(const std::string& difference);

  std::map<std::uint32_t, Kind> kinds_;
  std::string difference_;
};

}  // namespace surefoot::detail
