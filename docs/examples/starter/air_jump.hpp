// The game's own ability: one more jump while in the air. It has no networking code, because its
// only state is a declared field, which Surefoot predicts, checks and corrects with the rest.
#pragma once

#include <surefoot/step.hpp>

class AirJump {
 public:
  /// Both ends must add the same things in the same order. The ability must outlive the rules.
  explicit AirJump(surefoot::Rules& rules)
      : event(rules.add_event("air_jumped")),
        speed_(rules.add<float, surefoot::Scope::tuning>({.name = "air_jump_speed", .min = 0}, 6)),
        ready_(rules.add<bool, surefoot::Scope::state>({.name = "air_jump_ready"})) {
    rules.add_hook(surefoot::Phase::before_mode, surefoot::hook<&AirJump::update>(this));
  }
  AirJump(const AirJump&) = delete;
  AirJump& operator=(const AirJump&) = delete;

  const surefoot::EventId event;

 private:
  void update(surefoot::Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    if (step.grounded()) state.set(ready_, true);

    // While rising faster than this, as on the move that left the ground, a press would be wasted.
    Vec3 velocity = state.get(field::velocity);
    const float speed = step.tuning().get(speed_);
    if (step.mode() == mode::falling && step.pressed(flag::jump) && state.get(ready_) &&
        velocity.y < speed) {
      velocity.y = speed;
      state.set(field::velocity, velocity);
      state.set(ready_, false);
      step.emit(event);
    }
  }

  surefoot::TuningField<float> speed_;
  surefoot::StateField<bool> ready_;
};
