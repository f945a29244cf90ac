// What the two ends must agree on about a character, besides its state.
#pragma once

#include "shared/src/sim/timed_event.hpp"
#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

/// The latest view through which a character's hooks have looked at others. None looks at an
/// earlier.
struct Gaze {
  std::int64_t drawn = 0;  // in subticks
  std::int64_t snapshot = 0;
  std::uint32_t held = 0;
  friend bool operator==(const Gaze&, const Gaze&) = default;
};

struct Progress {
  std::uint64_t requests_run = 0;
  std::uint64_t effects_run = 0;
  /// The sum of a hash of each event so far. Two runs can reach one state by different events.
  std::uint32_t event_digest = 0;
  Gaze gaze;
};

inline void add_events(Progress& progress, Tick tick, const StepResult& result) {
  for (const StepEvent& event : std::span(result.events).first(result.event_count))
    progress.event_digest += static_cast<std::uint32_t>(identity(tick, event));
}

inline void add_events(Progress& progress, Tick tick, std::span<const EntityEvent> events) {
  for (const EntityEvent& event : events)
    progress.event_digest += static_cast<std::uint32_t>(identity(tick, event.event, event.entity));
}

/// What a move packet carries, from the `checksum` of the state and the entities.
inline std::uint32_t checksum(std::uint32_t of_state, const Progress& progress) {
  const Gaze& gaze = progress.gaze;
  const auto of_gaze =
      static_cast<std::uint64_t>(gaze.drawn * 0x3779b1 + gaze.snapshot) + gaze.held;
  return of_state + progress.event_digest + static_cast<std::uint32_t>(of_gaze) +
         static_cast<std::uint32_t>(mix(progress.requests_run + (progress.effects_run << 32)));
}

}  // namespace surefoot::detail
