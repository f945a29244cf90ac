// A character's events as an `Authority` or `PastEvents` lists them.
#pragma once

#include <string>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

struct TimedEvent {
  Tick tick = 0;
  StepEvent event;
};

/// Its age in ticks, its id and its payload's size.
inline constexpr std::size_t event_header_size = 4 + 2 + 1;

inline std::size_t coded_size(const TimedEvent& timed) {
  return event_header_size + timed.event.payload.bytes().size();
}

inline void write_event(std::string& out, const TimedEvent& timed, Tick newest) {
  const Bytes payload = timed.event.payload.bytes();
  out += text_in(bytes_of(static_cast<std::uint32_t>(newest - timed.tick)));
  out += text_in(bytes_of(static_cast<std::uint16_t>(timed.event.id)));
  out += static_cast<char>(payload.size());
  out += text_in(payload);
}

/// Takes one off the front. False at the end of the list.
inline bool read_event(Bytes& in, TimedEvent& timed, Tick newest) {
  if (in.size() < event_header_size) return false;
  const auto size = static_cast<std::size_t>(in[event_header_size - 1]);
  if (size > in.size() - event_header_size) return false;
  timed = {
      newest - from_bytes<std::uint32_t>(in.first(4)),
      {EventId{from_bytes<std::uint16_t>(in.subspan(4, 2))}, in.subspan(event_header_size, size)}};
  in = in.subspan(event_header_size + size);
  return true;
}

}  // namespace surefoot::detail
