// An event of a character or of one of its entities, and what makes two of them the same.
#pragma once

#include "shared/src/core/random.hpp"
#include "surefoot/entity.hpp"

namespace surefoot::detail {

struct TimedEvent {
  Tick tick = 0;
  StepEvent event;
  // Only for an entity's:
  KindId kind{};
  EntityId entity{};
  Vec3 position = {};
};

inline TimedEvent timed(Tick tick, const EntityEvent& event) {
  return {tick, event.event, event.kind, event.entity, event.position};
}

/// An event is known by its tick, id and entity. The payload is left out, or a shot from a
/// corrected position would be heard twice. A mode change, though, is nothing but its payload.
inline std::uint64_t identity(Tick tick, const StepEvent& event, EntityId entity = {}) {
  const std::uint64_t change =
      event.id == event::mode_changed ? from_bytes<std::uint64_t>(event.payload.bytes()) : 0;
  return mix(mix(static_cast<std::uint64_t>(tick) << 16 ^ static_cast<std::uint64_t>(event.id)) +
             change + static_cast<std::uint64_t>(entity));
}
inline std::uint64_t identity(const TimedEvent& event) {
  return identity(event.tick, event.event, event.entity);
}

inline std::span<const EntityEvent> events_of(const StepOutputs& outputs) {
  return std::span(outputs.events).first(outputs.event_count);
}
inline std::span<const AppliedEffect> hits_of(const StepOutputs& outputs) {
  return std::span(outputs.hits).first(outputs.hit_count);
}

}  // namespace surefoot::detail
