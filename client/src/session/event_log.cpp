#include "client/src/session/event_log.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

// A payload is not part of an event's identity, or a shot from a corrected position would be heard
// twice. A mode change is nothing but its payload.
bool same_event(const TimedEvent& a, const TimedEvent& b) {
  return a.tick == b.tick && a.event.id == b.event.id &&
         (a.event.id != event::mode_changed || a.event.payload == b.event.payload);
}

}  // namespace

EventLog::EventLog(EventQueue<ClientEvent>& out) : out_(out) { shown_.reserve(256); }

void EventLog::doubt(Tick after, Tick until) {
  for (Shown& shown : shown_)
    shown.in_doubt = shown.timed.tick > after && shown.timed.tick <= until;
}

void EventLog::show(const TimedEvent& timed, ClientEvent context) {
  for (Shown& shown : shown_) {
    if (shown.in_doubt && same_event(shown.timed, timed)) {
      shown.in_doubt = false;
      return;
    }
  }
  shown_.push_back({timed, false});
  context.kind = ClientEvent::Kind::step;
  context.tick = timed.tick;
  context.id = timed.event.id;
  context.bytes = timed.event.payload.bytes();
  out_.push(context);
}

void EventLog::settle(CharacterId character) {
  for (const Shown& shown : shown_) {
    if (!shown.in_doubt) continue;
    out_.push({.kind = ClientEvent::Kind::cancelled,
               .character = character,
               .tick = shown.timed.tick,
               .id = shown.timed.event.id,
               .bytes = shown.timed.event.payload.bytes()});
  }
  std::erase_if(shown_, [](const Shown& shown) { return shown.in_doubt; });
}

void EventLog::confirm(Tick tick) {
  std::erase_if(shown_, [&](const Shown& shown) { return shown.timed.tick <= tick; });
}

}  // namespace surefoot::detail
