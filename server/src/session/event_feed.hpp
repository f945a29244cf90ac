// Chooses the shown events that one client gets, and writes them into its snapshots.
#pragma once

#include <span>
#include <vector>

#include "server/src/session/event_window.hpp"
#include "server/src/session/shown_event_log.hpp"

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
  struct HiddenChange {
    CharacterId character;
    std::uint64_t position;  // of the first event that it applies to
    bool hidden;
  };

  std::uint64_t first_new() const { return std::max(looked_until_, log_.begin()); }
  bool was_hidden(CharacterId character, std::uint64_t position) const;

  const ShownEventLog& log_;
  std::uint64_t looked_until_;
  std::vector<HiddenChange> hidden_changes_;  // since then
  EventWindow window_;
};

}  // namespace surefoot::detail
