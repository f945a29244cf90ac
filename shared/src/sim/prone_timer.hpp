// Turns a long crouch press into one prone request. It runs where moves are made, never in a step.
#pragma once

#include <algorithm>

#include "shared/src/core/axes.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

class ProneTimer {
 public:
  /// Call once for each new move. True if that move should carry the request.
  bool due(const Input& input, const World& world) {
    if (!held(input, flag::crouch)) {
      *this = {};
      return false;
    }
    const float seconds = world.tuning->get(field::prone_hold_time);
    const Tick needed = std::max(1, nearest(seconds * static_cast<float>(world.tick_rate)));
    if (asked_ || ticks_held_++ < needed) return false;
    asked_ = true;
    return true;
  }

 private:
  Tick ticks_held_ = 0;
  bool asked_ = false;
};

}  // namespace surefoot::detail
