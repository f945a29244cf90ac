// What the two ends must agree on about a character, besides its state.
#pragma once

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

struct Progress {
  std::uint64_t requests_run = 0;
  std::uint64_t effects_run = 0;
  /// The sum of a hash of each event so far. Two runs can reach one state by different events.
  std::uint32_t event_digest = 0;
};

/// An event is known by its tick and id. The payload is left out, or a shot from a corrected
/// position would be heard twice. A mode change, though, is nothing but its payload.
inline std::uint64_t identity(Tick tick, const StepEvent& event) {
  const std::uint64_t change =
      event.id == event::mode_changed ? from_bytes<std::uint64_t>(event.payload.bytes()) : 0;
  return mix(mix(static_cast<std::uint64_t>(tick) << 16 ^ static_cast<std::uint64_t>(event.id)) +
             change);
}

inline void add_events(Progress& progress, Tick tick, const StepResult& result) {
  for (const StepEvent& event : std::span(result.events).first(result.event_count))
    progress.event_digest += static_cast<std::uint32_t>(identity(tick, event));
}

/// What a move packet carries, from the `checksum` of the state.
inline std::uint32_t checksum(std::uint32_t of_state, const Progress& progress) {
  return of_state + progress.event_digest +
         static_cast<std::uint32_t>(mix(progress.requests_run + (progress.effects_run << 32)));
}

}  // namespace surefoot::detail
