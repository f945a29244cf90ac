// Push at a ledge while falling to hang from it. The stick shimmies, jump climbs and crouch drops.
#pragma once

#include <algorithm>
#include <optional>
#include <surefoot/step.hpp>

class LedgeHang {
 public:
  explicit LedgeHang(surefoot::Rules& rules) {
    using namespace surefoot;
    speed = rules.add<float, Scope::tuning>({.name = "ledge_speed", .min = 0.1, .max = 10}, 2);
    inward_ = rules.add<Vec3, Scope::state>({.name = "ledge_inward"});
    wait_ = rules.add<float, Scope::state>({.name = "ledge_wait"});
    hanging = rules.add_mode({.name = "ledge_hang", .run = hook<&LedgeHang::shimmy>(this)});
    climbing = rules.add_mode({.name = "ledge_climb", .run = hook<&LedgeHang::climb>(this)});
    rules.add_hook(Phase::before_buttons, hook<&LedgeHang::decide>(this));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  LedgeHang(const LedgeHang&) = delete;
  LedgeHang& operator=(const LedgeHang&) = delete;

  surefoot::TuningField<float> speed;  ///< Of a shimmy and a climb, m/s.
  surefoot::ModeId hanging{}, climbing{};

 private:
  using Step = surefoot::Step;
  using Vec3 = surefoot::Vec3;
  static constexpr float reach = 0.3F;  // of the hands, from the top and the side of the capsule, m

  // The height above the feet of level, fixed ground just ahead, if the hands can get over it.
  std::optional<float> ledge(Step& step, Vec3 shift = {}) const {
    const surefoot::Capsule body = step.capsule();
    const Vec3 hands = body.feet + shift + Vec3{0, body.height + reach, 0};
    const Vec3 ahead = step.state().get(inward_) * (body.radius + reach);
    surefoot::Hit hit;
    if (step.raycast(hands, ahead, hit)) return {};
    if (!step.raycast(hands + ahead, {0, -body.height - 2 * reach, 0}, hit)) return {};
    if (hit.normal.y < 0.9F || hit.body != surefoot::BodyId{}) return {};
    return body.height + reach + hit.point.y;
  }

  bool can_hang(Step& step, Vec3 shift = {}) const {
    return ledge(step, shift).value_or(0) > step.capsule().height - reach;
  }

  void decide(Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    state.set(wait_, std::max(state.get(wait_) - step.dt(), 0.0F));
    if (step.mode() == hanging && step.pressed(flag::crouch)) {
      step.ignore(flag::crouch);  // Otherwise the character would land crouched.
      state.set(wait_, 0.4F);     // Long enough to fall out of reach.
      step.set_mode(mode::falling);
    } else if (step.mode() == hanging && step.pressed(flag::jump)) {
      step.set_mode(climbing);
    } else if (step.mode() == mode::falling && state.get(field::velocity).y <= 0) {
      Hit wall;
      if (state.get(wait_) > 0 || !step.sweep({step.capsule(), step.stick() * 0.1F}, wall)) return;
      state.set(inward_, -normalized(horizontal(wall.normal)));
      if (dot(state.get(inward_), step.stick()) > 0.5F && can_hang(step)) step.set_mode(hanging);
    }
  }

  void shimmy(Step& step) const {
    using namespace surefoot;
    if (!can_hang(step)) return step.set_mode(mode::falling);
    const Vec3 side = cross(step.state().get(inward_), {0, 1, 0});
    Vec3 velocity = side * (dot(step.stick(), side) * step.tuning().get(speed));
    if (!can_hang(step, velocity * step.dt()) || !step.move_by(velocity * step.dt())) velocity = {};
    step.state().set(field::velocity, velocity);
  }

  // Up until the feet clear the ledge, then in until it is under them.
  void climb(Step& step) const {
    using namespace surefoot;
    Hit hit;
    const std::optional<float> height = ledge(step);
    const Vec3 way = height.value_or(0) > -0.02F ? Vec3{0, 1, 0} : step.state().get(inward_);
    const Vec3 velocity = way * step.tuning().get(speed);
    const bool on_top = way.y == 0 && step.raycast(step.capsule().feet, {0, -reach, 0}, hit);
    const bool moving = height && !on_top && step.move_by(velocity * step.dt());
    step.state().set(field::velocity, moving ? velocity : Vec3{});
    if (!moving) step.set_mode(mode::falling);
  }

  surefoot::StateField<Vec3> inward_;  // horizontal, into the wall
  surefoot::StateField<float> wait_;   // seconds until the hands can grip again
};
