// The step events that the game has been shown but the server has not settled. When the truth about
// some ticks is learnt, those that still happen are not repeated, new ones come late, and the rest
// are cancelled.
#pragma once

#include <vector>

#include "shared/src/protocol/event_codec.hpp"
#include "shared/src/protocol/event_queue.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class EventLog {
 public:
  EventLog(EventQueue<ClientEvent>& out, CharacterId character);

  /// Events on these ticks are in doubt: each is shown again, or else `cancel_doubted` cancels it.
  void doubt(Tick after, Tick until);
  /// Delivers an event, unless it has been already. `view` and `input` may be left empty.
  void show(const TimedEvent& timed, bool late, const State& state, const Input& input = {},
            const View& view = {});
  /// Shows the server's list of its events up to `until`.
  void show_listed(Bytes list, Tick until, const State& state);
  void cancel_doubted();
  /// What has been shown up to this tick is final.
  void settle(Tick tick);

 private:
  struct Shown {
    TimedEvent timed;
    bool in_doubt;
  };
  EventQueue<ClientEvent>& out_;
  CharacterId character_;
  Tick settled_ = -1;
  std::vector<Shown> shown_;
};

}  // namespace surefoot::detail
