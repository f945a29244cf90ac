// The newest events of the kinds that other players get, from every character. All clients share
// it; each keeps only the positions of those that it has yet to acknowledge.
#pragma once

#include "server/src/session/ring_log.hpp"
#include "shared/src/protocol/shown_event_codec.hpp"

namespace surefoot::detail {

struct LoggedShownEvent {
  ShownEvent event;
  std::uint32_t slot = 0;  // the character's
};

class ShownEventLog : public RingLog<LoggedShownEvent> {
 public:
  /// Makes room for the events of this many character slots. Call it before `add`.
  void reserve(std::size_t slots) {
    constexpr std::size_t per_character = 64;
    RingLog::reserve(std::max<std::size_t>(per_character * slots, 2 * shown_event_window));
  }
};

}  // namespace surefoot::detail
