// The input of a tick whose move never came. Both ends must make it alike.
#pragma once

#include <algorithm>

#include "shared/src/core/words.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

/// The input of the `in_a_row`th filled tick. It holds the last for a quarter second, then lets go.
/// It never presses anything.
inline Input filler(Input last, Tick in_a_row, const World& world) {
  if (in_a_row <= world.tick_rate / 4) return last;
  last.set(field::forward, 0);
  last.set(field::right, 0);
  last.set(field::buttons, 0);
  const Input initial = world.rules->initial<Scope::input>();
  for (const FieldInfo& info : world.rules->fields(Scope::input)) {
    if (!info.release_when_filled) continue;
    std::copy_n(&Words::of(initial)[info.slot], words_in(info.type), &Words::of(last)[info.slot]);
  }
  return last;
}

/// What is taken for the input before a character's first move.
inline Input resting_input(const Rules& rules, const State& state) {
  Input input = rules.initial<Scope::input>();
  input.set(field::yaw, state.get(field::facing_yaw));
  return quantized(rules, input);
}

}  // namespace surefoot::detail
