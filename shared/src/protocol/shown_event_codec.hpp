// Other players' events, as a snapshot carries them. The server numbers those of each client.
#pragma once

#include <array>

#include "shared/src/protocol/bits.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

/// The most events that one client may have yet to acknowledge.
inline constexpr std::int64_t shown_event_window = 1024;
/// Room for a list with any one event in it.
inline constexpr std::size_t least_event_list_bytes = 64;

struct ShownEvent {
  CharacterId character{};
  Tick tick = 0;
  EventId id{};
  Payload payload = {};
};

/// What both ends code the next event of a list against.
struct ShownEventContext {
  Tick tick = 0;            // the snapshot's
  std::int64_t first = 0;   // no event with a lower number will be sent again
  std::int32_t place = -1;  // the last event's number, less `first`
  std::int32_t character = 0;
};

inline constexpr int event_number_bits = 32;
inline constexpr int event_character_order = 5;
inline constexpr int event_age_order = 3;
inline constexpr int event_id_order = 2;

inline void write_event_body(BitWriter& out, EventId id, const Payload& payload) {
  out.number(static_cast<std::uint32_t>(id), event_id_order);
  out.number(static_cast<std::uint32_t>(payload.bytes().size()));
  for (const std::byte byte : payload.bytes()) out.bits(static_cast<std::uint8_t>(byte), 8);
}

inline void read_event_body(BitReader& in, EventId& id, Payload& payload) {
  id = static_cast<EventId>(in.number(event_id_order));
  const std::size_t size = in.number();
  if (size > max_payload) return in.fail();
  std::array<std::byte, max_payload> data{};
  const auto bytes = std::span(data).first(size);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(in.bits(8));
  payload = Payload(bytes);
}

class ShownEventWriter {
 public:
  /// `room` is in bytes, and at least `least_event_list_bytes`.
  ShownEventWriter(BitWriter& out, std::size_t room, Tick tick, std::int64_t first)
      : out_(out), room_(room), last_{tick, first} {
    out_.bits(wrap(first, event_number_bits), event_number_bits);
  }

  /// False if it may not fit.
  bool write(std::int64_t number, const ShownEvent& event) {
    constexpr std::size_t most_besides_payload = 24;
    const Bytes payload = event.payload.bytes();
    if (out_.bytes().size() + most_besides_payload + payload.size() > room_) return false;
    const auto place = static_cast<std::int32_t>(number - last_.first);
    const auto character = static_cast<std::int32_t>(event.character);
    out_.flag(true);
    out_.delta(place, last_.place + 1);
    out_.delta(character, last_.character, event_character_order);
    out_.number(static_cast<std::uint32_t>(last_.tick - event.tick), event_age_order);
    write_event_body(out_, event.id, event.payload);
    last_.place = place;
    last_.character = character;
    return true;
  }
  void finish() { out_.flag(false); }

 private:
  BitWriter& out_;
  std::size_t room_;
  ShownEventContext last_;
};

class ShownEventReader {
 public:
  /// The wrapped first number is taken to be the one nearest to `expected`.
  ShownEventReader(Bytes bytes, Tick tick, std::int64_t expected)
      : in_(bytes), last_{tick, unwrap(in_.bits(event_number_bits), event_number_bits, expected)} {}

  std::int64_t first() const { return last_.first; }
  /// False at the end of the list, or if it is malformed.
  bool read(std::int64_t& number, ShownEvent& event) {
    if (!in_.flag()) return false;
    last_.place = in_.delta(last_.place + 1);
    last_.character = in_.delta(last_.character, event_character_order);
    event.tick = last_.tick - in_.number(event_age_order);
    read_event_body(in_, event.id, event.payload);
    if (last_.place < 0 || last_.place >= shown_event_window) in_.fail();
    number = last_.first + last_.place;
    event.character = static_cast<CharacterId>(last_.character);
    return in_.ok();
  }
  bool ok() const { return in_.ok(); }

 private:
  BitReader in_;
  ShownEventContext last_;
};

}  // namespace surefoot::detail
