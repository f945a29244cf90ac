// Air movement in the style of Quake: turning while strafing gains speed, and a ramp that is met at
// speed is a launch. It replaces the built-in fall, and leaves landing and water to it.
#pragma once

#include <algorithm>
#include <surefoot/step.hpp>

class AirStrafe {
 public:
  explicit AirStrafe(surefoot::Rules& rules) {
    using namespace surefoot;
    speed = rules.add<float, Scope::tuning>({.name = "strafe_speed", .min = 0, .max = 100}, 0.8F);
    push = rules.add<float, Scope::tuning>({.name = "strafe_push", .min = 0, .max = 1000}, 60);
    lift = rules.add<float, Scope::tuning>({.name = "ramp_lift", .min = 0, .max = 100}, 3);
    rules.replace_mode(mode::falling, {.run = hook<&AirStrafe::fly>(this)});
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  AirStrafe(const AirStrafe&) = delete;
  AirStrafe& operator=(const AirStrafe&) = delete;

  surefoot::TuningField<float> speed;  ///< The most that the stick gives along itself, m/s.
  surefoot::TuningField<float> push;   ///< In m/s².
  surefoot::TuningField<float> lift;   ///< A ramp that gives less upward speed is a floor, m/s.

 private:
  void fly(surefoot::Step& step) const {
    steer(step);
    step.set_stick({});  // The built-in fall would steer a second time.
    if (!skim_ramp(step)) step.run_builtin();
  }

  // Only the speed along the stick is limited, so a push across the motion always adds some.
  void steer(surefoot::Step& step) const {
    using namespace surefoot;
    const Tuning& tuning = step.tuning();
    const Vec3 velocity = step.state().get(field::velocity);
    const Vec3 way = normalized(step.stick());
    const float room = tuning.get(speed) * length(step.stick()) - dot(velocity, way);
    const float gain = std::clamp(room, 0.0F, tuning.get(push) * step.dt());
    step.state().set(field::velocity, velocity + way * gain);
  }

  // Flies along a slope that this substep would meet, if that leaves enough upward speed.
  bool skim_ramp(surefoot::Step& step) const {
    using namespace surefoot;
    const Vec3 before = step.state().get(field::velocity);
    const Vec3 after = before - Vec3{0, step.tuning().get(field::gravity) * step.dt(), 0};
    const Vec3 motion = (before + after) * (step.dt() / 2);
    Hit hit;
    if (!step.sweep({step.capsule(), motion}, hit)) return false;

    // The capsule's round bottom would make a ramp of every edge.
    const bool face = hit.normal.y > 0.1F && dot(hit.normal, hit.face_normal) > 0.999F;
    const Vec3 along = after - hit.normal * dot(after, hit.normal);
    if (!face || along.y < step.tuning().get(lift)) return false;
    step.state().set(field::velocity, along);
    step.move_by(motion);
    return true;
  }
};
