#include "tools/testing/src/soak/script_check.hpp"

#include <algorithm>

namespace surefoot::detail {

void ScriptCheck::observe_server(const Change& change) {
  // The server reports as an edit that it carried a new character on its base, as the client did.
  if (change.kind == Change::Kind::edited && *change.state == offline_.state()) return;
  ended_ |= change.kind != Change::Kind::moved || change.result->pushed;
  if (ended_ || change.tick < first_tick_) return;
  // After an outage the server plays on past the offline run's end, where that one stays.
  if (!offline_.finished())
    offline_.run_move(pilot_, change.world, change.tick, {}, change.move->effects);
  ++ticks_compared_;
  if (offline_.state() == *change.state) return;
  if (!first_difference_) first_difference_ = change.tick;
  farthest_ = std::max(farthest_, length(offline_.state().get(field::position) -
                                         change.state->get(field::position)));
}

}  // namespace surefoot::detail
