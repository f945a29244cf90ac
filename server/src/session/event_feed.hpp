// The shown events on their way to one client. Each is repeated in snapshots until the client
// acknowledges one that held it. When not all fit, new and lost ones go before those in flight.
#pragma once

#include <span>
#include <vector>

#include "server/src/session/shown_event_log.hpp"
#include "shared/src/sim/timeline.hpp"

namespace surefoot::detail {

class EventFeed {
 public:
  /// Working memory. One for each thread.
  struct Scratch {
    std::vector<CharacterId> in_view;  // by character slot; all zero between uses
    std::vector<std::uint8_t> wanted;  // for each new event of the log; likewise
    BitWriter list;
  };

  explicit EventFeed(const ShownEventLog& log);

  /// Call it when the character has just been hidden, or has stopped being hidden.
  void note_hidden(CharacterId character, bool hidden);
  bool has_new_events() const { return looked_until_ < log_.end(); }
  /// Marks the log's new events whose characters are in `scratch.in_view`.
  void mark_new_events(Scratch& scratch) const;
  /// Queues those that were marked, unless their character was hidden when it emitted them.
  void queue_marked(Scratch& scratch);
  /// Passes over the log's new events.
  void skip_new_events();
  /// Gives up on all that are queued.
  void clear();

  /// Writes a snapshot's list, of at most `room` bytes, to `out`; nothing if it needs none.
  void write(std::int64_t snapshot, Tick tick, const Arrivals& held, std::size_t room,
             BitWriter& out);

 private:
  struct Queued {
    std::uint64_t position = 0;  // in the log
    Arrivals copies;             // the snapshots that held it
    bool acknowledged = false;
  };
  struct HiddenChange {
    CharacterId character;
    std::uint64_t position;  // of the first event that it applies to
    bool hidden;
  };

  Queued& at(std::int64_t number) {
    return queue_[static_cast<std::size_t>(number % shown_event_window)];
  }
  std::uint64_t first_new() const { return std::max(looked_until_, log_.begin()); }
  bool was_hidden(CharacterId character, std::uint64_t position) const;
  void drop_oldest();
  void retire(const Arrivals& held);

  const ShownEventLog& log_;
  std::uint64_t looked_until_;
  std::vector<HiddenChange> hidden_changes_;  // since then
  std::vector<Queued> queue_;
  std::int64_t first_ = 0;  // the numbers of the queued events
  std::int64_t end_ = 0;
  // The client holds later events back for one that was dropped, until it learns of that.
  bool dropped_ = false;
  Arrivals told_of_drop_;
};

}  // namespace surefoot::detail
