// A rifle hits at once (hitscan), and hardest in the head.
#pragma once

#include "combat.hpp"

namespace arena {

/// The payload of `Rifle::fired`.
struct Shot {
  Vec3 from;
  Vec3 to;
  float damage = 0;  ///< Zero for a miss. The shooter knows at once, so it can mark a hit.
};

class Rifle {
 public:
  static constexpr float range = 100;  // m
  static constexpr float body_damage = 20;
  static constexpr float head_damage = 50;

  Rifle(Rules& rules, const Combat& combat) : trigger(rules, "rifle", 0.5F), combat_(combat) {
    fired = rules.add_event("fired");
    rules.show(fired);  // everyone draws the tracer
    rules.add_hook(Phase::after_mode, hook<&Rifle::fire>(this));
  }

  Trigger trigger;
  EventId fired{};

 private:
  // The trace meets the others where the shooter saw them, so lag compensation needs no code.
  void fire(Step& step) const {
    if (!trigger.fires(step)) return;
    const Vec3 from = eye(step.capsule());
    const Vec3 delta = aim(step) * range;
    const std::optional<Impact> impact = step.trace({.origin = from, .delta = delta});

    Shot shot{from, impact ? impact->point : from + delta};
    if (impact && impact->other != nullptr) {
      const Capsule& body = impact->other->capsule;
      const float neck = body.feet.y + body.height - body.radius;
      shot.damage = shot.to.y > neck ? head_damage : body_damage;
      step.apply(impact->other->character, combat_.hurt, bytes_of(Blow{shot.damage}));
    }
    step.emit(fired, bytes_of(shot));
  }

  const Combat& combat_;
};

}  // namespace arena
