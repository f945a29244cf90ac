// A character's recent events, as an Authority carries them.
#pragma once

#include "shared/src/protocol/bits.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

/// The most events in one Authority.
inline constexpr std::size_t max_authority_events = 16;

struct TimedEvent {
  Tick tick = 0;
  StepEvent event;
};

/// An upper bound on the bytes that `write_event` takes.
inline std::size_t coded_size(const TimedEvent& timed) {
  return 6 + timed.event.payload.bytes().size();
}

inline void write_event(BitWriter& out, const TimedEvent& timed, Tick newest) {
  out.flag(true);
  out.number(static_cast<std::uint32_t>(newest - timed.tick), 3);
  out.number(static_cast<std::uint32_t>(timed.event.id), 2);
  out.number(static_cast<std::uint32_t>(timed.event.payload.bytes().size()), 2);
  for (const std::byte byte : timed.event.payload.bytes())
    out.bits(static_cast<std::uint8_t>(byte), 8);
}

/// False at the end of the list.
inline bool read_event(BitReader& in, TimedEvent& timed, Tick newest) {
  if (!in.flag()) return false;
  timed.tick = newest - in.number(3);
  timed.event.id = static_cast<EventId>(in.number(2));
  std::array<std::byte, max_payload> data{};
  const auto bytes = std::span(data).first(std::min<std::size_t>(in.number(2), max_payload));
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(in.bits(8));
  timed.event.payload = Payload(bytes);
  return in.ok();
}

}  // namespace surefoot::detail
