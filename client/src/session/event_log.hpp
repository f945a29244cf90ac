// The step events that the game has been shown but the server has not confirmed. After a
// correction, those that still happen are not repeated, new ones come late, and the rest are
// cancelled.
#pragma once

#include <vector>

#include "shared/src/protocol/event_codec.hpp"
#include "shared/src/protocol/event_queue.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class EventLog {
 public:
  explicit EventLog(EventQueue<ClientEvent>& out);

  /// Events on these ticks are in doubt: each is shown again, or else `settle` cancels it.
  void doubt(Tick after, Tick until);
  /// Delivers an event, unless it has been already. `context` has all but its tick, id and bytes.
  void show(const TimedEvent& timed, ClientEvent context);
  void settle(CharacterId character);
  void confirm(Tick tick);

 private:
  struct Shown {
    TimedEvent timed;
    bool in_doubt;
  };
  EventQueue<ClientEvent>& out_;
  std::vector<Shown> shown_;
};

}  // namespace surefoot::detail
