// What every weapon does: a blow that hurts and pushes, and an explosion that deals blows.
#pragma once

#include "trigger.hpp"

namespace arena {

/// The payload of `Combat::hurt`.
struct Blow {
  float damage = 0;  ///< The server takes it from the victim's health.
  Vec3 push = {};    ///< The victim's own prediction adds it to the velocity, m/s.
};

class Combat {
 public:
  static constexpr float blast_radius = 4;  // m
  static constexpr float blast_push = 9;    // m/s, at the centre

  explicit Combat(Rules& rules) {
    // No hook reads health, so only the server writes it, and damage costs no correction.
    health = rules.add<float, Scope::server>({.name = "health", .shown = true});
    full_health = rules.add<float, Scope::tuning>({.name = "full_health", .min = 1}, 100);
    knockback_ = rules.add<float, Scope::tuning>({.name = "knockback", .min = 0, .max = 10}, 1);
    hurt = rules.add_effect("hurt", sizeof(Blow), hook<&Combat::stagger>(this));
    exploded = rules.add_event("exploded");
  }

  /// Ends a projectile. Those near it are hurt where its shooter saw them.
  void explode(EntityStep& it, float damage) const {
    for (const Seen& other : it.others_within(blast_radius)) {
      if (const auto blow = splash(it, other.capsule, damage)) {
        it.apply(other.character, hurt, bytes_of(*blow));
      }
    }
    // The rocket jump. The shooter feels it on this very move, and loses no health.
    if (const State* shooter = it.owner()) {
      if (const auto blow = splash(it, capsule_of(*shooter, it.tuning()), 0)) {
        it.apply_to_owner(hurt, bytes_of(*blow));
      }
    }
    it.emit(exploded);
    it.remove();
  }

  ServerField<float> health;
  TuningField<float> full_health;
  EffectId hurt{};
  EventId exploded{};

 private:
  /// Weaker with distance, and nothing behind cover.
  static std::optional<Blow> splash(EntityStep& it, const Capsule& body, float damage) {
    const Vec3 blast = it.position();
    const Vec3 reach = nearest_point(body, blast) - blast;
    const float share = 1 - length(reach) / blast_radius;
    if (share <= 0 || it.trace({.origin = blast, .delta = reach, .against = Against::level})) {
      return std::nullopt;
    }
    return Blow{damage * share, normalized(middle(body) - blast) * (blast_push * share)};
  }

  void stagger(Step& step) const {
    const Vec3 push = from_bytes<Blow>(step.payload()).push * step.tuning().get(knockback_);
    if (push == Vec3{}) return;
    step.set_mode(mode::falling);
    step.state().set(field::velocity, step.state().get(field::velocity) + push);
  }

  TuningField<float> knockback_;
};

}  // namespace arena
