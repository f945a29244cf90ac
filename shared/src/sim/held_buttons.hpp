// Turns a long press of a button into one request. It runs where moves are made, never in a step.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "shared/src/core/axes.hpp"
#include "shared/src/core/rule_tables.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

class HeldButtons {
 public:
  /// Call once for each new move. It calls `ask(request)` for each request that the move should
  /// carry.
  template <class Ask>
  void update(const Input& input, const World& world, const Ask& ask) {
    const RuleTables& rules = RuleTables::of(*world.rules);
    for (std::size_t i = 0; i < rules.holds.size(); ++i) {
      const RuleTables::Hold& hold = rules.holds[i];
      std::int16_t& ticks = ticks_held_[i];
      if (!held(input, hold.button)) {
        ticks = 0;
      } else if (ticks != already_asked && ticks++ >= ticks_needed(hold, world)) {
        ticks = already_asked;
        if (rules.find(hold.request) != nullptr)
          ask(Request{.kind = hold.request, .by_hold = true});
      }
    }
  }

 private:
  static constexpr std::int16_t already_asked = -1;
  static constexpr float longest_hold = 60;  // s

  static int ticks_needed(const RuleTables::Hold& hold, const World& world) {
    const float seconds = std::clamp(world.tuning->get(hold.seconds), 0.0F, longest_hold);
    return std::max(1, nearest(seconds * static_cast<float>(world.tick_rate)));
  }

  std::array<std::int16_t, max_builtin_holds + max_game_holds> ticks_held_{};
};

}  // namespace surefoot::detail
