// The other characters, drawn a little in the past, and the times at which a frame shows things.
#pragma once

#include <memory>

#include "client/src/session/clocks.hpp"
#include "client/src/session/input_queue.hpp"
#include "client/src/session/remote_entities.hpp"
#include "client/src/session/snapshot_buffer.hpp"

namespace surefoot::detail {

class RemoteView {
 public:
  RemoteView(const WorldHistory& history, const Timeline& timeline,
             EventQueue<ClientEvent>& events);

  const SnapshotBuffer& snapshots() const { return snapshots_; }
  /// False if it is malformed.
  bool take_snapshot(std::int64_t number, const wire::Snapshot& snapshot, Time now);
  /// Forgets everyone, for a new level.
  void clear();
  std::uint64_t events_missed() const {
    return shown_events_.missed() + (entities_ ? entities_->events_missed() : 0);
  }
  /// Null if the rules have no kinds of entity.
  RemoteEntities* entities() const { return entities_.get(); }

  /// Chooses the snapshots and the time at which this frame shows the others, and gives the game
  /// their events up to then.
  void update_others(Time now, const MoveClock& clock);
  /// Chooses the time at which it shows moving bodies and our own character, up to `newest`.
  void update_bodies(Time now, const MoveClock& clock, Tick newest);
  const Sight& sight() const { return sight_; }
  Instant body_time() const;
  Instant remote_time() const;
  Time jitter() const { return draw_clock_.jitter(); }

  /// A frame's sight as a move on `tick` names it.
  View view_of(const Sight& seen, ClientId client, Tick tick) const;
  /// True if `draw` gives what the server will for this view.
  bool can_rewind(const View& view) const;
  /// Returns how many poses were written.
  std::size_t draw(const View& view, std::span<Pose> poses) const;

 private:
  const WorldHistory& history_;
  const Timeline& timeline_;
  EventQueue<ClientEvent>& events_;
  ShownFields shown_;
  ShownEvents shown_events_;
  SnapshotBuffer snapshots_;
  std::unique_ptr<RemoteEntities> entities_;
  DrawClock draw_clock_;
  Sight sight_;
  std::uint64_t announced_change_ = 0;  // the serial of the newest world change that was sent
};

}  // namespace surefoot::detail
