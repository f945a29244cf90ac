#include "client/src/session/event_log.hpp"

#include <algorithm>

#include "shared/src/sim/progress.hpp"

namespace surefoot::detail {
namespace {

/// Far more than a server can leave unsettled. It bounds the memory if one never settles any.
constexpr std::size_t most_unsettled = 32768;

}  // namespace

EventLog::EventLog(EventQueue<ClientEvent>& out, CharacterId character)
    : out_(out), character_(character) {
  shown_.reserve(256);
}

void EventLog::doubt(Tick after, Tick until) {
  for (Shown& shown : shown_)
    shown.in_doubt = shown.timed.tick > after && shown.timed.tick <= until;
}

void EventLog::show(const TimedEvent& timed, bool late, const State& state, const Input& input,
                    const View& view) {
  if (timed.tick <= settled_) return;
  for (Shown& shown : shown_) {
    if (shown.in_doubt && shown.timed.tick == timed.tick &&
        identity(shown.timed) == identity(timed)) {
      shown.in_doubt = false;
      return;
    }
  }
  if (shown_.size() < most_unsettled) shown_.push_back({timed, false});
  out_.push(
      {.kind = timed.entity != EntityId{} ? ClientEvent::Kind::entity : ClientEvent::Kind::step,
       .character = character_,
       .tick = timed.tick,
       .id = timed.event.id,
       .late = late,
       .bytes = timed.event.payload.bytes(),
       .state = state,
       .input = input,
       .view = view,
       .entity = timed.entity,
       .entity_kind = timed.kind,
       .position = timed.position});
}

void EventLog::show_listed(Bytes list, Tick until, const State& state) {
  for (TimedEvent timed; read_event(list, timed, until);) show(timed, true, state);
}

void EventLog::cancel_doubted() {
  for (const Shown& shown : shown_) {
    if (!shown.in_doubt) continue;
    out_.push({.kind = ClientEvent::Kind::cancelled,
               .character = character_,
               .tick = shown.timed.tick,
               .id = shown.timed.event.id,
               .bytes = shown.timed.event.payload.bytes(),
               .entity = shown.timed.entity,
               .entity_kind = shown.timed.kind,
               .position = shown.timed.position});
  }
  std::erase_if(shown_, [](const Shown& shown) { return shown.in_doubt; });
}

void EventLog::settle(Tick tick) {
  settled_ = std::max(settled_, tick);
  std::erase_if(shown_, [&](const Shown& shown) { return shown.timed.tick <= tick; });
}

}  // namespace surefoot::detail
