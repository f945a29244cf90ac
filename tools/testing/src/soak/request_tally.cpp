#include "tools/testing/src/soak/request_tally.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace surefoot::detail {

void RequestTally::note_sent(std::uint64_t total) {
  unsent_ -= std::min(unsent_, total - sent_);
  sent_ = total;
}

void RequestTally::handle(const ClientEvent& event) {
  if (event.kind == ClientEvent::Kind::outcome) {
    ++outcomes_;
    if (event.outcome == Outcome::dropped) ++dropped_[event.character];
  } else if (event.kind == ClientEvent::Kind::despawned && event.finished) {
    left_with_ = event.character;
  }
}

std::uint64_t RequestTally::dropped() const {
  std::uint64_t total = 0;
  for (const auto& [character, count] : dropped_) {
    if (character != left_with_) total += count;
  }
  return total;
}

std::string RequestTally::fault() const {
  if (const std::uint64_t ended = run_ + dropped(); ended != made()) {
    return fmt::format("{} a request: it made {}, the server ran {}, and {} ended with a character",
                       ended < made() ? "lost" : "doubled", made(), run_, dropped());
  }
  if (outcomes_ == made()) return {};
  return fmt::format("{} an outcome: it made {} requests, and was told of {}",
                     outcomes_ < made() ? "lost" : "doubled", made(), outcomes_);
}

}  // namespace surefoot::detail
