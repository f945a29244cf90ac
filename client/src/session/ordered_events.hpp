// Events that the server numbers and repeats in snapshots. It puts them back in order, drops
// repeats, and holds each until the drawn time reaches its tick.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "shared/src/protocol/event_queue.hpp"
#include "shared/src/protocol/shown_event_codec.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

/// An `Event` has a `tick`, and `for_game(event)` gives the `ClientEvent` that stands for it.
template <class Event>
class OrderedEvents {
 public:
  /// If none is `expected`, it takes no memory until one comes.
  OrderedEvents(EventQueue<ClientEvent>& out, bool expected) : out_(out) {
    if (expected) make_room();
  }

  /// Takes the list of a snapshot on `tick`. False if it is malformed, or an event is not `valid`.
  template <class Reader, class Valid>
  bool take(Bytes list, Tick tick, const Valid& valid) {
    if (list.empty()) return true;
    Reader reader(list, tick, next_);
    if (!reader.ok()) return false;
    make_room();
    skip_to(reader.first());
    std::int64_t number = 0;
    for (Event event; reader.read(number, event);) {
      if (event.tick < 0 || !valid(event)) return false;
      if (number >= next_) place_of(number) = event;
    }
    while (take_next()) continue;
    return reader.ok();
  }
  /// Gives the game those for which `due(event)` is true.
  template <class Due>
  void release(const Due& due) {
    for (const auto& [event, late] : waiting_) {
      if (!due(event)) continue;
      ClientEvent given = for_game(event);
      given.late = late;
      out_.push(given);
    }
    std::erase_if(waiting_, [&](const Waiting& waiting) { return due(waiting.event); });
  }
  /// Gives the game those up to the tick that is being drawn.
  void release_until(Tick drawn) {
    drawn_ = drawn;
    release([&](const Event& event) { return event.tick <= drawn; });
  }
  /// Gives the game all that are in order, and forgets the rest.
  void clear() {
    release([](const Event&) { return true; });
    std::ranges::fill(arrived_, std::nullopt);
  }
  /// How many the server has given up on.
  std::uint64_t missed() const { return missed_; }

 private:
  struct Waiting {
    Event event;
    bool late = false;
  };

  std::optional<Event>& place_of(std::int64_t number) {
    return arrived_[static_cast<std::size_t>(number % shown_event_window)];
  }
  void make_room() {
    arrived_.resize(shown_event_window);
    waiting_.reserve(shown_event_window);
  }
  /// False if the event numbered `next_` has not arrived.
  bool take_next() {
    std::optional<Event>& event = place_of(next_);
    if (!event) return false;
    const Waiting next{*event, event->tick <= drawn_};
    event.reset();
    ++next_;
    // Early is better than never.
    if (waiting_.size() == shown_event_window) release([](const Event&) { return true; });
    waiting_.push_back(next);
    return true;
  }
  void skip_to(std::int64_t number) {
    for (const std::int64_t end = std::min(number, next_ + shown_event_window); next_ < end;) {
      if (take_next()) continue;
      ++missed_;
      ++next_;
    }
    if (next_ >= number) return;
    missed_ += static_cast<std::uint64_t>(number - next_);
    next_ = number;
  }

  EventQueue<ClientEvent>& out_;
  std::vector<std::optional<Event>> arrived_;  // from `next_` on; empty until it is needed
  std::int64_t next_ = 0;
  std::vector<Waiting> waiting_;  // in order
  Tick drawn_ = -1;
  std::uint64_t missed_ = 0;
};

}  // namespace surefoot::detail
