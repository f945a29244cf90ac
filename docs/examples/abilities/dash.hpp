// A dash: a burst of speed on request, then a cooldown.
#pragma once

#include <surefoot/step.hpp>

class Dash {
 public:
  explicit Dash(surefoot::Rules& rules) {
    using namespace surefoot;
    speed = rules.add<float, Scope::tuning>({.name = "dash_speed", .min = 0, .max = 100}, 16);
    cooldown = rules.add<float, Scope::tuning>({.name = "dash_cooldown", .min = 0, .max = 600}, 1);
    wait = rules.add<std::int32_t, Scope::state>({.name = "dash_wait"});
    dashed = rules.add_event("dashed");
    request = rules.add_request("dash", 0, hook<&Dash::start>(this));
    rules.add_hook(Phase::after_mode, hook<&Dash::cool>(this));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  Dash(const Dash&) = delete;
  Dash& operator=(const Dash&) = delete;

  surefoot::TuningField<float> speed;       ///< In m/s.
  surefoot::TuningField<float> cooldown;    ///< In seconds.
  surefoot::StateField<std::int32_t> wait;  ///< Ticks until the next dash.
  surefoot::EventId dashed{};               ///< For the sound and the streaks.
  surefoot::RequestId request{};            ///< Pass it to `Client::request`.

 private:
  void start(surefoot::Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    const bool able = step.mode() == mode::walking || step.mode() == mode::falling;
    if (!able || state.get(wait) > 0) return step.refuse();

    Vec3 way = normalized(step.stick());
    if (way == Vec3{}) way = look_direction(step.input().get(field::yaw));
    state.set(field::velocity, way * step.tuning().get(speed));

    const float ticks = step.tuning().get(cooldown) * static_cast<float>(step.tick_rate());
    state.set(wait, static_cast<std::int32_t>(std::round(ticks)));
    step.emit(dashed);
  }

  void cool(surefoot::Step& step) const {
    if (step.state().get(wait) > 0) step.state().set(wait, step.state().get(wait) - 1);
  }
};
