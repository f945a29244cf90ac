// The speed pickup's gift: a few seconds of faster running.
#pragma once

#include "trigger.hpp"

namespace arena {

class Haste {
 public:
  static constexpr float duration = 6;  // s
  static constexpr float factor = 1.5F;

  explicit Haste(Rules& rules) {
    left_ = rules.add<float, Scope::state>({.name = "haste_left"});
    effect = rules.add_effect("haste", 0, hook<&Haste::start>(this));
    rules.add_hook(Phase::before_mode, hook<&Haste::hurry>(this));
  }

  EffectId effect{};

 private:
  void start(Step& step) const { step.state().set(left_, duration); }

  void hurry(Step& step) const {
    const float left = step.state().get(left_);
    if (left <= 0) return;
    step.state().set(left_, left - step.dt());
    // The tuning is this move's own copy, so there is nothing to undo.
    for (const auto speed : {field::walk_speed, field::sprint_speed}) {
      step.tuning().set(speed, step.tuning().get(speed) * factor);
    }
  }

  StateField<float> left_;
};

}  // namespace arena
