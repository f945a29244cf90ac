// A game in which every player always has some projectiles in flight.
#pragma once

#include "surefoot/step.hpp"

namespace surefoot::bench {

/// Each is swept against the level and the other characters on every tick. It glances off what it
/// meets, or most would last only a few ticks in a crowd, and ends with an event after two seconds.
class Projectiles {
 public:
  /// It must outlive the rules.
  Projectiles(Rules& rules, int each)
      : each_(static_cast<std::size_t>(each)),
        kind_(rules.add_kind({.name = "projectile", .run = hook<&Projectiles::fly>(this)})),
        burst_(rules.add_event("burst")) {
    rules.add_hook(Phase::after_mode, hook<&Projectiles::fire>(this));
  }
  Projectiles(const Projectiles&) = delete;
  Projectiles& operator=(const Projectiles&) = delete;

 private:
  static constexpr float speed = 25;
  static constexpr float radius = 0.1F;
  static constexpr int seconds = 2;

  void fire(Step& step) const {
    if (step.entities().size() >= each_) return;
    const Capsule own = step.capsule();
    step.spawn(kind_, own.feet + Vec3{0, own.height - own.radius, 0},
               look_direction(step.input().get(field::yaw)) * speed);
  }

  void fly(EntityStep& it) const {
    if (const std::optional<Impact> impact = it.move(radius))
      it.set_velocity(it.velocity() - impact->normal * (2 * dot(it.velocity(), impact->normal)));
    if (it.entity().age < seconds * it.tick_rate()) return;
    it.emit(burst_);
    it.remove();
  }

  std::size_t each_;
  KindId kind_;
  EventId burst_;
};

}  // namespace surefoot::bench
