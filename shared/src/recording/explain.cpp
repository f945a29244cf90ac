#include <array>
#include <cstdio>

#include "shared/src/recording/packing.hpp"
#include "shared/src/recording/replay.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {

std::string explain(const Change& change) {
  if (change.kind != Change::Kind::corrected || change.before == nullptr) return {};
  std::string causes;
  for (const detail::CauseKind& kind : detail::cause_kinds) {
    if (change.causes.*kind.member) causes.append(causes.empty() ? "" : ", ").append(kind.phrase);
  }
  std::array<char, 64> moved{};
  std::snprintf(moved.data(), moved.size(), "moved %.3f m: ", static_cast<double>(change.distance));
  const std::string differed = detail::differences_with_entities(
      *change.world.rules, *change.before, change.entities_before, *change.state, change.entities);
  return moved.data() + detail::who_and_when(change) + ": " +
         (causes.empty() ? "unexplained" : causes) +
         (differed.empty() ? ". No field differed, only the tick on which a request or an effect "
                             "ran, or the view through which hooks saw other characters"
                           : ". Predicted and true: " + differed);
}

}  // namespace surefoot
