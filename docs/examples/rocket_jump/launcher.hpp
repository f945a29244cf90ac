// A rocket launcher. Its blasts throw everyone who is near, the shooter too.
#pragma once

#include <surefoot/step.hpp>

using namespace surefoot;

class Launcher {
 public:
  explicit Launcher(Rules& rules) {
    fire = rules.add_flag("fire");
    exploded = rules.add_event("exploded");
    rocket_ = rules.add_kind({.name = "rocket", .run = hook<&Launcher::fly>(this)});
    blast_ = rules.add_effect("blast", sizeof(Vec3), hook<&Launcher::push>(this));
    rules.add_hook(Phase::after_mode, hook<&Launcher::shoot>(this));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;

  Flag fire{};
  EventId exploded{};

 private:
  static constexpr float reach = 4;  // of a blast, m

  static Vec3 middle(const Capsule& body) { return body.feet + Vec3{0, body.height / 2, 0}; }

  /// The velocity that a blast adds to a body: away from it, and less with distance.
  static Vec3 kick(Vec3 blast, const Capsule& body) {
    const float distance = length(nearest_point(body, blast) - blast);
    return normalized(middle(body) - blast) * (10 * (1 - distance / reach));
  }

  void shoot(Step& step) const {
    if (!step.pressed(fire)) return;
    const Vec3 aim = look_direction(step.input().get(field::yaw), step.input().get(field::pitch));
    step.spawn(rocket_, middle(step.capsule()), aim * 25);
  }

  void fly(EntityStep& it) const {
    if (!it.move(0.1F) && it.entity().age < 3 * it.tick_rate()) return;

    for (const Seen& other : it.others_within(reach)) {
      it.apply(other.character, blast_, bytes_of(kick(it.position(), other.capsule)));
    }
    if (const State* shooter = it.owner()) {
      const Capsule body = capsule_of(*shooter, it.tuning());
      if (length(nearest_point(body, it.position()) - it.position()) < reach) {
        it.apply_to_owner(blast_, bytes_of(kick(it.position(), body)));
      }
    }
    it.emit(exploded);
    it.remove();
  }

  void push(Step& step) const {
    step.set_mode(mode::falling);
    State& state = step.state();
    state.set(field::velocity, state.get(field::velocity) + from_bytes<Vec3>(step.payload()));
  }

  KindId rocket_{};
  EffectId blast_{};
};
