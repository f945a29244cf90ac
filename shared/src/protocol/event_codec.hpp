// The events of a character and its entities, as an `Authority` or `PastEvents` lists them.
#pragma once

#include <string>

#include "shared/src/sim/timed_event.hpp"
#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

/// Its age in ticks, its id and its payload's size.
inline constexpr std::size_t event_header_size = 4 + 2 + 1;
/// Set in the id if the payload is followed by an entity's id, kind and position.
inline constexpr std::uint16_t entity_event_bit = 0x8000;
inline constexpr std::size_t entity_event_size = 8 + 1 + 12;

inline std::size_t coded_size(const TimedEvent& timed) {
  return event_header_size + timed.event.payload.bytes().size() +
         (timed.entity != EntityId{} ? entity_event_size : 0);
}

inline void write_event(std::string& out, const TimedEvent& timed, Tick newest) {
  const Bytes payload = timed.event.payload.bytes();
  const bool of_entity = timed.entity != EntityId{};
  const int id = static_cast<int>(timed.event.id) | (of_entity ? entity_event_bit : 0);
  out += text_in(bytes_of(static_cast<std::uint32_t>(newest - timed.tick)));
  out += text_in(bytes_of(static_cast<std::uint16_t>(id)));
  out += static_cast<char>(payload.size());
  out += text_in(payload);
  if (!of_entity) return;
  out += text_in(bytes_of(timed.entity));
  out += static_cast<char>(timed.kind);
  out += text_in(bytes_of(timed.position));
}

/// Takes one off the front. False at the end of the list.
inline bool read_event(Bytes& in, TimedEvent& timed, Tick newest) {
  if (in.size() < event_header_size) return false;
  const auto id = from_bytes<std::uint16_t>(in.subspan(4, 2));
  const auto size = static_cast<std::size_t>(in[event_header_size - 1]);
  const std::size_t extra = (id & entity_event_bit) != 0 ? entity_event_size : 0;
  if (size + extra > in.size() - event_header_size) return false;
  timed = {newest - from_bytes<std::uint32_t>(in.first(4)),
           {EventId{id & ~entity_event_bit}, in.subspan(event_header_size, size)}};
  in = in.subspan(event_header_size + size);
  if (extra > 0) {
    timed.entity = from_bytes<EntityId>(in.first(8));
    timed.kind = static_cast<KindId>(in[8]);
    timed.position = from_bytes<Vec3>(in.subspan(9, 12));
  }
  in = in.subspan(extra);
  return true;
}

}  // namespace surefoot::detail
