// Other players' events.
#pragma once

#include "client/src/session/ordered_events.hpp"

namespace surefoot::detail {

inline ClientEvent for_game(const ShownEvent& event) {
  return {.kind = ClientEvent::Kind::shown,
          .character = event.character,
          .tick = event.tick,
          .id = event.id,
          .bytes = event.payload.bytes()};
}

class ShownEvents : public OrderedEvents<ShownEvent> {
 public:
  /// The server may show events that our rules do not.
  ShownEvents(const Rules& rules, EventQueue<ClientEvent>& events)
      : OrderedEvents(events, !RuleTables::of(rules).shown_events.empty()), rules_(rules) {}

  /// Takes the list of a snapshot on `tick`. False if it is malformed.
  bool take(Bytes list, Tick tick) {
    return OrderedEvents::take<ShownEventReader>(list, tick, [this](const ShownEvent& event) {
      return !rules_.name(event.id).empty() && event.character != CharacterId{};
    });
  }
  /// Gives the game those of a character that is about to leave view.
  void release_from(CharacterId character) {
    release([&](const ShownEvent& event) { return event.character == character; });
  }

 private:
  const Rules& rules_;
};

}  // namespace surefoot::detail
