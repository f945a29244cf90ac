// Other players' events. It puts them back in order, drops repeats, and holds each until the drawn
// time reaches its tick.
#pragma once

#include <optional>
#include <vector>

#include "shared/src/protocol/event_queue.hpp"
#include "shared/src/protocol/shown_event_codec.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class ShownEvents {
 public:
  ShownEvents(const Rules& rules, EventQueue<ClientEvent>& events);

  /// Takes the list of a snapshot on `tick`. False if it is malformed.
  bool take(Bytes list, Tick tick);
  /// Gives the game those up to the tick that is being drawn.
  void release_until(Tick drawn);
  /// Gives the game those of a character that is about to leave view.
  void release_from(CharacterId character);
  /// Gives the game all that are in order, and forgets the rest.
  void clear();
  /// How many the server has given up on.
  std::uint64_t missed() const { return missed_; }

 private:
  struct Waiting {
    ShownEvent event;
    bool late = false;
  };

  std::optional<ShownEvent>& place_of(std::int64_t number) {
    return arrived_[static_cast<std::size_t>(number % shown_event_window)];
  }
  void make_room();
  /// False if the event numbered `next_` has not arrived.
  bool take_next();
  void skip_to(std::int64_t number);
  template <class Due>
  void release(const Due& due);

  const Rules& rules_;
  EventQueue<ClientEvent>& events_;
  std::vector<std::optional<ShownEvent>> arrived_;  // from `next_` on; empty until it is needed
  std::int64_t next_ = 0;
  std::vector<Waiting> waiting_;  // in order
  Tick drawn_ = -1;
  std::uint64_t missed_ = 0;
};

}  // namespace surefoot::detail
