// The entities that we do not predict, and their events. Only a game that declares a kind has one.
#pragma once

#include "client/src/session/handed_over.hpp"
#include "client/src/session/ordered_events.hpp"
#include "proto/wire.pb.h"

namespace surefoot::detail {

ClientEvent for_game(const ShownEntityEvent& event);

class RemoteEntities {
 public:
  RemoteEntities(const WorldHistory& history, const Timeline& timeline,
                 EventQueue<ClientEvent>& events);

  /// False if it is malformed.
  bool take_snapshot(std::int64_t number, const wire::Snapshot& snapshot);
  /// The server has ended our character, after this tick, but its message has not come. What the
  /// entities do on the server from then on must wait, since we still show our own prediction of
  /// it.
  void await_end(CharacterId own, Tick confirmed) { ending_ = {own, confirmed}; }
  void stop_waiting() { ending_.reset(); }
  /// As `HandedOver::add`.
  void hand_over(const Entities& predicted, Tick tick, std::span<const std::uint32_t> numbers) {
    handed_over_.add(predicted, tick, numbers);
  }
  /// Moves on to the drawn time, in subticks, and gives the game the events up to then. `newest`
  /// is the number of the newest snapshot.
  void advance(std::int64_t drawn, std::int64_t newest);
  /// Forgets them all, for a new level.
  void clear();

  /// Leaves out those of `own`, the character that we predict. Returns how many were written.
  std::size_t draw(CharacterId own, std::span<Entity> entities) const;
  std::uint64_t events_missed() const { return events_.missed(); }

 private:
  struct Ending {
    CharacterId character;
    Tick confirmed;
  };

  const Rules& rules_;
  const Timeline& timeline_;
  EntityBuffer buffer_;
  HandedOver handed_over_;
  OrderedEvents<ShownEntityEvent> events_;
  std::optional<Ending> ending_;
};

}  // namespace surefoot::detail
