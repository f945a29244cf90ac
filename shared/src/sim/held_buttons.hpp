// Turns a long press of a button into one request. It runs where moves are made, never in a step.
#pragma once

#include <algorithm>

#include "shared/src/core/axes.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

class HeldButtons {
 public:
  /// Call once for each new move. It calls `ask(request)` for each request that the move should
  /// carry.
  template <class Ask>
  void update(const Input& input, const World& world, const Ask& ask) {
    if (!held(input, flag::crouch)) {
      *this = {};
      return;
    }
    const float seconds = world.tuning->get(field::prone_hold_time);
    const Tick needed = std::max(1, nearest(seconds * static_cast<float>(world.tick_rate)));
    if (asked_ || ticks_held_++ < needed) return;
    asked_ = true;
    ask(Request{request::prone});
  }

 private:
  Tick ticks_held_ = 0;
  bool asked_ = false;
};

}  // namespace surefoot::detail
