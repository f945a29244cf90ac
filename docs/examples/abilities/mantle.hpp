// A mantle: in the air, hold jump and push at a ledge to climb onto it.
#pragma once

#include <surefoot/step.hpp>

class Mantle {
 public:
  explicit Mantle(surefoot::Rules& rules) {
    using namespace surefoot;
    reach = rules.add<float, Scope::tuning>({.name = "mantle_reach", .min = 0, .max = 10}, 1.5F);
    speed = rules.add<float, Scope::tuning>({.name = "mantle_speed", .min = 0.1, .max = 50}, 4);
    goal_ = rules.add<Vec3, Scope::state>({.name = "mantle_goal"});
    climbing = rules.add_mode({.name = "mantle", .run = hook<&Mantle::climb>(this)});
    rules.add_hook(Phase::before_mode, hook<&Mantle::grab>(this));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  Mantle(const Mantle&) = delete;
  Mantle& operator=(const Mantle&) = delete;

  surefoot::TuningField<float> reach;  ///< The highest ledge, in metres above the feet.
  surefoot::TuningField<float> speed;  ///< In m/s.
  surefoot::ModeId climbing{};

 private:
  static constexpr float arm = 0.2F;         // how near the wall must be, m
  static constexpr float clearance = 0.02F;  // above the ledge, m

  // Tries the whole path first: up, over and down onto a floor.
  void grab(surefoot::Step& step) const {
    using namespace surefoot;
    if (step.mode() != mode::falling || !step.held(flag::jump)) return;
    const Vec3 ahead = normalized(step.stick());
    Capsule body = step.capsule();
    Hit hit;
    if (!step.sweep({body, ahead * arm}, hit) || dot(hit.normal, ahead) > -0.7F) return;

    Vec3 up{0, step.tuning().get(reach), 0};
    if (step.sweep({body, up}, hit)) up.y = up.y * hit.fraction - clearance;
    body.feet += up;
    const Vec3 over = ahead * (2 * body.radius + arm);
    if (up.y <= 0 || step.sweep({body, over}, hit)) return;
    body.feet += over;
    if (!step.sweep({body, -up}, hit) || hit.body != BodyId{}) return;
    if (hit.normal.y < cos_degrees(step.tuning().get(field::max_slope))) return;

    step.state().set(goal_, body.feet - up * hit.fraction + Vec3{0, clearance, 0});
    step.set_mode(climbing);
  }

  void climb(surefoot::Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    const Vec3 left = state.get(goal_) - state.get(field::position);
    const bool rising = left.y > clearance / 2;
    const Vec3 leg = rising ? Vec3{0, left.y, 0} : horizontal(left);
    const Vec3 velocity = normalized(leg) * step.tuning().get(speed);
    const bool last = length(leg) <= step.tuning().get(speed) * step.dt();
    // The server may have teleported the character away from its ledge.
    const bool lost = length(left) > step.tuning().get(reach) + 4 * step.capsule().radius + arm;

    state.set(field::velocity, lost ? Vec3{} : velocity);
    if (lost || !step.move_by(last ? leg : velocity * step.dt()) || (last && !rising)) {
      step.set_mode(mode::falling);
    }
  }

  surefoot::StateField<surefoot::Vec3> goal_;
};
