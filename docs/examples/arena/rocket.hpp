// A rocket flies straight, and explodes on the first thing that it meets.
#pragma once

#include "combat.hpp"

namespace arena {

class Rocket {
 public:
  static constexpr float speed = 25;     // m/s
  static constexpr float radius = 0.1F;  // m
  static constexpr float fuel = 2.5F;    // s
  static constexpr float damage = 60;

  Rocket(Rules& rules, const Combat& combat) : trigger(rules, "rocket", 0.8F), combat_(combat) {
    kind = rules.add_kind({.name = "rocket", .run = hook<&Rocket::fly>(this)});
    rules.add_hook(Phase::after_mode, hook<&Rocket::fire>(this));
  }

  Trigger trigger;
  KindId kind{};

 private:
  void fire(Step& step) const {
    if (trigger.fires(step)) step.spawn(kind, eye(step.capsule()), aim(step) * speed);
  }

  void fly(EntityStep& it) const {
    if (it.move(radius) || age(it) >= fuel) combat_.explode(it, damage);
  }

  const Combat& combat_;
};

}  // namespace arena
