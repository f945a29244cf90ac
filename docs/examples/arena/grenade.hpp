// A grenade falls and bounces. It explodes on a player, or when its fuse runs out.
#pragma once

#include "combat.hpp"

namespace arena {

class Grenade {
 public:
  static constexpr float speed = 16;      // m/s
  static constexpr float lift = 4;        // m/s
  static constexpr float radius = 0.12F;  // m
  static constexpr float bounce = 0.55F;  // the share of its speed that it keeps
  static constexpr float fuse = 2;        // s
  static constexpr float damage = 80;

  Grenade(Rules& rules, const Combat& combat) : trigger(rules, "grenade", 1.2F), combat_(combat) {
    kind = rules.add_kind({.name = "grenade", .run = hook<&Grenade::fly>(this)});
    rules.add_hook(Phase::after_mode, hook<&Grenade::lob>(this));
  }

  Trigger trigger;
  KindId kind{};

 private:
  void lob(Step& step) const {
    if (trigger.fires(step)) step.spawn(kind, eye(step.capsule()), aim(step) * speed + up * lift);
  }

  void fly(EntityStep& it) const {
    const Vec3 velocity = it.velocity() - up * (it.tuning().get(field::gravity) * it.dt());
    it.set_velocity(velocity);
    const std::optional<Impact> impact = it.move(radius);
    if ((impact && impact->other != nullptr) || age(it) >= fuse) {
      combat_.explode(it, damage);
    } else if (impact) {
      const Vec3 mirrored = velocity - impact->normal * (2 * dot(velocity, impact->normal));
      it.set_velocity(mirrored * bounce);
    }
  }

  const Combat& combat_;
};

}  // namespace arena
