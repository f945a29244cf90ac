// Sprinting drains stamina. A player who runs out must get half of it back to sprint again.
#pragma once

#include <algorithm>
#include <surefoot/step.hpp>

class Stamina {
 public:
  explicit Stamina(surefoot::Rules& rules)
      : amount(
            rules.add<float, surefoot::Scope::state>({.name = "stamina", .min = 0, .max = 1}, 1)),
        winded(rules.add<bool, surefoot::Scope::state>({.name = "winded"})),
        drain(
            rules.add<float, surefoot::Scope::tuning>({.name = "stamina_drain", .min = 0}, 0.25F)),
        regain(
            rules.add<float, surefoot::Scope::tuning>({.name = "stamina_regain", .min = 0}, 0.5F)) {
    rules.add_hook(surefoot::Phase::before_mode, surefoot::hook<&Stamina::update>(this));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  Stamina(const Stamina&) = delete;
  Stamina& operator=(const Stamina&) = delete;

  const surefoot::StateField<float> amount;   ///< 0 to 1.
  const surefoot::StateField<bool> winded;    ///< Too tired to sprint.
  const surefoot::TuningField<float> drain;   ///< For each second of sprinting.
  const surefoot::TuningField<float> regain;  ///< For each other second on the ground.

 private:
  void update(surefoot::Step& step) const {
    using namespace surefoot;
    if (!step.grounded()) return;
    State& state = step.state();
    Tuning& tuning = step.tuning();
    const bool upright = step.mode() == mode::walking && state.get(field::stance) == Stance::stand;
    const bool sprinting =
        upright && step.held(flag::sprint) && step.stick() != Vec3{} && !state.get(winded);

    const float rate = sprinting ? -tuning.get(drain) : tuning.get(regain);
    const float left = std::clamp(state.get(amount) + rate * step.dt(), 0.0F, 1.0F);
    state.set(amount, left);
    if (left == 0) state.set(winded, true);
    if (left >= 0.5F) state.set(winded, false);

    // The tuning is this move's own copy, so there is nothing to put back.
    if (state.get(winded)) tuning.set(field::sprint_speed, tuning.get(field::walk_speed));
  }
};
