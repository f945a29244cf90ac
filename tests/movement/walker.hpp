// One character in one level, with no network.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "shared/src/sim/held_buttons.hpp"
#include "surefoot/step.hpp"
#include "tests/movement/shapes.hpp"

namespace surefoot::test {

class Walker {
 public:
  /// Starts at the level's first spawn, or at `at`.
  explicit Walker(const LevelDef& def = flat(), std::optional<Vec3> at = {},
                  const Rules& with = Rules());

  Rules rules;
  Level level;
  Tuning tuning;
  WorldState doors;
  Bodies bodies;
  int tick_rate = 60;
  Tick tick = 0;
  State state;
  Input input;
  std::vector<Request> requests;  // for the next move
  std::vector<Effect> effects;    // for the next move
  std::vector<Contact> contacts;
  StepResult result;
  std::vector<StepEvent> events;  // of all moves so far
  std::function<void()> after_each_move;

  World world() const { return {&rules, &level, &tuning, &doors, tick_rate, &bodies}; }
  void respawn(Vec3 at) { state = spawn_state(world(), {at}, tick); }

  Walker& move(float forward, float right = 0);
  Walker& look(float yaw, float pitch = 0);
  Walker& press(Flag button);
  Walker& release(Flag button);
  /// Runs one tick with the button down.
  Walker& tap(Flag button);
  Walker& run(int ticks);
  /// Takes a stance by the buttons, standing still.
  Walker& take(Stance stance);
  /// Runs until the mode is reached, for at most 10 s. Returns that tick, or 0.
  Tick run_until(ModeId wanted);

  Vec3 position() const { return state.get(field::position); }
  Vec3 velocity() const { return state.get(field::velocity); }
  float speed() const { return length(horizontal(velocity())); }
  ModeId mode() const { return state.get(field::mode); }
  Stance stance() const { return state.get(field::stance); }
  Capsule capsule() const { return capsule_of(state, tuning); }
  int count(EventId id) const;
  /// How deep the capsule is in the level, platforms included.
  float depth() const;

 private:
  detail::HeldButtons held_buttons_;
};

/// A hook from a lambda, which must outlive the rules.
template <class Lambda>
Hook hook_of(const Lambda& lambda) {
  return hook<&Lambda::operator()>(&lambda);
}

/// The level as a plain engine would offer it: only sweep and overlap, and no faces.
Level through_plain_table(const Level& level);

}  // namespace surefoot::test
