#include "client/src/session/shown_events.hpp"

#include <algorithm>

namespace surefoot::detail {

ShownEvents::ShownEvents(const Rules& rules, EventQueue<ClientEvent>& events)
    : rules_(rules), events_(events) {
  if (!RuleTables::of(rules).shown_events.empty()) make_room();
}

void ShownEvents::make_room() {
  arrived_.resize(shown_event_window);
  waiting_.reserve(shown_event_window);
}

template <class Due>
void ShownEvents::release(const Due& due) {
  for (const auto& [event, late] : waiting_) {
    if (!due(event)) continue;
    events_.push({.kind = ClientEvent::Kind::shown,
                  .character = event.character,
                  .tick = event.tick,
                  .id = event.id,
                  .late = late,
                  .bytes = event.payload.bytes()});
  }
  std::erase_if(waiting_, [&](const Waiting& waiting) { return due(waiting.event); });
}

bool ShownEvents::take(Bytes list, Tick tick) {
  if (list.empty()) return true;
  ShownEventReader reader(list, tick, next_);
  if (!reader.ok()) return false;
  make_room();  // the server may show events that our rules do not
  skip_to(reader.first());
  std::int64_t number = 0;
  for (ShownEvent event; reader.read(number, event);) {
    if (rules_.name(event.id).empty() || event.tick < 0 || event.character == CharacterId{}) {
      return false;
    }
    if (number >= next_) place_of(number) = event;
  }
  while (take_next()) continue;
  return reader.ok();
}

bool ShownEvents::take_next() {
  std::optional<ShownEvent>& event = place_of(next_);
  if (!event) return false;
  const Waiting next{*event, event->tick <= drawn_};
  event.reset();
  ++next_;
  // Early is better than never.
  if (waiting_.size() == shown_event_window) release([](const ShownEvent&) { return true; });
  waiting_.push_back(next);
  return true;
}

void ShownEvents::skip_to(std::int64_t number) {
  for (const std::int64_t end = std::min(number, next_ + shown_event_window); next_ < end;) {
    if (take_next()) continue;
    ++missed_;
    ++next_;
  }
  if (next_ >= number) return;
  missed_ += static_cast<std::uint64_t>(number - next_);
  next_ = number;
}

void ShownEvents::release_until(Tick drawn) {
  drawn_ = drawn;
  release([&](const ShownEvent& event) { return event.tick <= drawn; });
}

void ShownEvents::release_from(CharacterId character) {
  release([&](const ShownEvent& event) { return event.character == character; });
}

void ShownEvents::clear() {
  release([](const ShownEvent&) { return true; });
  std::ranges::fill(arrived_, std::nullopt);
}

}  // namespace surefoot::detail
