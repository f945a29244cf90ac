// A grappling hook: hold the button to wind up and throw, swing on the rope, and let go to fly on.
#pragma once

#include <algorithm>
#include <surefoot/step.hpp>

class Grapple {
 public:
  explicit Grapple(surefoot::Rules& rules) {
    using namespace surefoot;
    range = rules.add<float, Scope::tuning>({.name = "grapple_range", .min = 0, .max = 500}, 30);
    reel = rules.add<float, Scope::tuning>({.name = "grapple_reel", .min = 0, .max = 50}, 2);
    wind_up = rules.add<float, Scope::tuning>({.name = "grapple_wind_up", .min = 0}, 0.1F);
    // Shown, so that other players can draw the rope.
    anchor = rules.add<Vec3, Scope::state>({.name = "grapple_anchor", .shown = true});
    rope = rules.add<float, Scope::state>({.name = "grapple_rope"});
    button = rules.add_flag("grapple");
    swinging = rules.add_mode({.name = "swing", .run = hook<&Grapple::swing>(this)});
    rules.request_on_hold(button, wind_up,
                          rules.add_request("throw_hook", 0, hook<&Grapple::throw_hook>(this)));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  Grapple(const Grapple&) = delete;
  Grapple& operator=(const Grapple&) = delete;

  surefoot::TuningField<float> range;           ///< In metres.
  surefoot::TuningField<float> reel;            ///< How fast the rope shortens, m/s.
  surefoot::TuningField<float> wind_up;         ///< From the press to the throw, s.
  surefoot::StateField<surefoot::Vec3> anchor;  ///< Where the hook is, while swinging.
  surefoot::StateField<float> rope;             ///< Its length, m.
  surefoot::Flag button{};
  surefoot::ModeId swinging{};

 private:
  using Step = surefoot::Step;
  using Vec3 = surefoot::Vec3;
  static constexpr float shortest_rope = 2;  // m
  static constexpr float steering = 4;       // m/s²

  static Vec3 hands(const Step& step) {
    return step.capsule().feet + Vec3{0, 0.9F * step.capsule().height, 0};
  }

  void throw_hook(Step& step) const {
    using namespace surefoot;
    const bool able = step.held(button) && step.state().get(field::stance) == Stance::stand;
    const Vec3 aim = look_direction(step.input().get(field::yaw), step.input().get(field::pitch));
    Hit hit;
    if (!able || !step.raycast(hands(step), aim * step.tuning().get(range), hit) ||
        hit.body != BodyId{} || length(hit.point) < shortest_rope) {
      return step.refuse();
    }
    step.state().set(anchor, hands(step) + hit.point);
    step.state().set(rope, length(hit.point));
    step.set_mode(swinging);
  }

  void swing(Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    const Tuning& tuning = step.tuning();
    const Vec3 from = hands(step) - state.get(anchor);
    Hit hit;
    // A corner cuts the rope, and so does a teleport.
    if (!step.held(button) || length(from) > state.get(rope) + 1 ||
        step.raycast(hands(step), from * -0.95F, hit)) {
      return step.set_mode(mode::falling);
    }
    // Reeling starts from the real distance, so a character that is stuck stores up no pull.
    const float reeled = std::max(state.get(rope), length(from)) - tuning.get(reel) * step.dt();
    state.set(rope, std::max(reeled, shortest_rope));

    const Vec3 pull = step.stick() * steering - Vec3{0, tuning.get(field::gravity), 0};
    Vec3 to = from + (state.get(field::velocity) + pull * step.dt()) * step.dt();
    if (length(to) > state.get(rope)) to = normalized(to) * state.get(rope);
    Vec3 velocity = (to - from) / step.dt();
    if (!step.move_by(to - from, hit)) velocity -= hit.normal * dot(velocity, hit.normal);
    state.set(field::velocity, velocity);
  }
};
