// The events on their way to one client, numbered in order. Each is repeated in snapshots until the
// client acknowledges one that held it. When not all fit, new and lost ones go before those in
// flight. It keeps only their positions in a log that all clients share.
#pragma once

#include <vector>

#include "shared/src/protocol/shown_event_codec.hpp"
#include "shared/src/sim/timeline.hpp"

namespace surefoot::detail {

class EventWindow {
 public:
  /// Gives up on the oldest, if it is full.
  void add(std::uint64_t position) {
    if (end_ - first_ == shown_event_window) drop_oldest();
    at(end_++) = {position, {}, false};
  }
  /// Gives up on all.
  void clear();
  /// Forgets those that have arrived, and gives up on those from before the log's beginning.
  void retire(const Arrivals& held, std::uint64_t log_begin);

  /// Snapshots need no list.
  bool idle() const { return first_ == end_ && !dropped_; }
  /// No event with a lower number will be sent again.
  std::int64_t first() const { return first_; }
  std::size_t size() const { return static_cast<std::size_t>(end_ - first_); }
  /// How many are new or lost, counting no further than `most`.
  std::size_t due(const Arrivals& held, std::size_t most);

  /// Fills a snapshot's list, after `retire`. `write(number, position)` is false if there is no
  /// room.
  template <class Write>
  void send(std::int64_t snapshot, const Arrivals& held, const Write& write) {
    if (dropped_) told_of_drop_.add(snapshot);
    const auto send_those = [&](const auto& chosen) {
      for (std::int64_t number = first_; number < end_; ++number) {
        Queued& queued = at(number);
        if (queued.acknowledged || !chosen(queued.copies)) continue;
        if (!write(number, queued.position)) return;
        queued.copies.add(snapshot);
      }
    };
    send_those([&](const Arrivals& copies) { return is_due(copies, held); });
    send_those([&](const Arrivals& copies) { return !copies.has(snapshot); });
  }

 private:
  struct Queued {
    std::uint64_t position = 0;  // in the log
    Arrivals copies;             // the snapshots that held it
    bool acknowledged = false;
  };

  static bool is_due(const Arrivals& copies, const Arrivals& held) {
    const bool lost = held.mask != 0 && copies.newest < held.newest;
    return copies.mask == 0 || lost;
  }
  Queued& at(std::int64_t number) {
    return queue_[static_cast<std::size_t>(number) % shown_event_window];
  }
  void drop_oldest();

  std::vector<Queued> queue_ = std::vector<Queued>(shown_event_window);
  std::int64_t first_ = 0;  // the numbers of the queued events
  std::int64_t end_ = 0;
  // The client holds later events back for one that was dropped, until it learns of that.
  bool dropped_ = false;
  Arrivals told_of_drop_;
};

}  // namespace surefoot::detail
