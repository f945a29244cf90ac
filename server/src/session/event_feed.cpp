#include "server/src/session/event_feed.hpp"

#include <optional>
#include <utility>

namespace surefoot::detail {

EventFeed::EventFeed(const ShownEventLog& log) : log_(log), looked_until_(log.end()) {}

void EventFeed::note_hidden(CharacterId character, bool hidden) {
  hidden_changes_.push_back({character, log_.end(), hidden});
}

// One with no change cannot have been hidden, since it was in view.
bool EventFeed::was_hidden(CharacterId character, std::uint64_t position) const {
  std::optional<bool> hidden;
  for (const HiddenChange& change : hidden_changes_) {
    if (change.character != character) continue;
    if (change.position > position) return hidden.value_or(!change.hidden);
    hidden = change.hidden;
  }
  return hidden.value_or(false);
}

void EventFeed::mark_new_events(Scratch& scratch) const {
  scratch.wanted.resize(log_.capacity());
  const std::uint64_t first = first_new();
  for (std::uint64_t position = first; position < log_.end(); ++position) {
    const LoggedShownEvent& entry = log_[position];
    if (scratch.in_view[entry.slot] == entry.event.character) scratch.wanted[position - first] = 1;
  }
}

void EventFeed::queue_marked(Scratch& scratch) {
  const std::uint64_t first = first_new();
  for (std::uint64_t position = first; position < log_.end(); ++position) {
    if (std::exchange(scratch.wanted[position - first], 0) == 0 ||
        was_hidden(log_[position].event.character, position)) {
      continue;
    }
    window_.add(position);
  }
  skip_new_events();
}

void EventFeed::skip_new_events() {
  looked_until_ = log_.end();
  hidden_changes_.clear();
}

void EventFeed::clear() {
  window_.clear();
  skip_new_events();
}

void EventFeed::write(std::int64_t snapshot, Tick tick, const Arrivals& held, std::size_t room,
                      BitWriter& out) {
  window_.retire(held, log_.begin());
  out.clear();
  if (window_.idle() || room < least_event_list_bytes) return;
  ShownEventWriter writer(out, room, tick, window_.first());
  window_.send(snapshot, held, [&](std::int64_t number, std::uint64_t position) {
    return writer.write(number, log_[position].event);
  });
  writer.finish();
}

}  // namespace surefoot::detail
