#include "server/src/session/event_feed.hpp"

#include <optional>
#include <utility>

namespace surefoot::detail {
namespace {

bool overlap(Arrivals a, Arrivals b) {
  if (a.newest < b.newest) std::swap(a, b);
  const std::int64_t gap = a.newest - b.newest;
  return gap < 32 && (a.mask >> gap & b.mask) != 0;
}

}  // namespace

EventFeed::EventFeed(const ShownEventLog& log)
    : log_(log), looked_until_(log.end()), queue_(shown_event_window) {}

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
    const ShownEventLog::Entry& entry = log_[position];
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
    if (end_ - first_ == shown_event_window) drop_oldest();
    at(end_++) = {position, {}, false};
  }
  skip_new_events();
}

void EventFeed::skip_new_events() {
  looked_until_ = log_.end();
  hidden_changes_.clear();
}

void EventFeed::drop_oldest() {
  ++first_;
  dropped_ = true;
  told_of_drop_ = {};
}

void EventFeed::clear() {
  while (first_ < end_) drop_oldest();
  skip_new_events();
}

void EventFeed::retire(const Arrivals& held) {
  if (overlap(told_of_drop_, held)) dropped_ = false;
  for (std::int64_t number = first_; number < end_; ++number) {
    Queued& queued = at(number);
    queued.acknowledged = queued.acknowledged || overlap(queued.copies, held);
    if (number != first_) continue;
    if (queued.acknowledged) {
      ++first_;
    } else if (queued.position < log_.begin()) {
      drop_oldest();
    }
  }
}

void EventFeed::write(std::int64_t snapshot, Tick tick, const Arrivals& held, std::size_t room,
                      BitWriter& out) {
  retire(held);
  out.clear();
  if ((first_ == end_ && !dropped_) || room < least_event_list_bytes) return;
  if (dropped_) told_of_drop_.add(snapshot);

  ShownEventWriter writer(out, room, tick, first_);
  const auto write_those = [&](const auto& chosen) {
    for (std::int64_t number = first_; number < end_; ++number) {
      Queued& queued = at(number);
      if (queued.acknowledged || !chosen(queued.copies)) continue;
      if (!writer.write(number, log_[queued.position].event)) return;
      queued.copies.add(snapshot);
    }
  };
  write_those([&](const Arrivals& copies) {
    const bool lost = held.mask != 0 && copies.newest < held.newest;
    return copies.mask == 0 || lost;
  });
  write_those([&](const Arrivals& copies) { return !copies.has(snapshot); });
  writer.finish();
}

}  // namespace surefoot::detail
