// Coyote time and a buffered jump: a press just after the edge, or just before landing, still
// jumps.
#pragma once

#include <algorithm>
#include <surefoot/step.hpp>

class ForgivingJump {
 public:
  explicit ForgivingJump(surefoot::Rules& rules) {
    using namespace surefoot;
    late = rules.add<float, Scope::tuning>({.name = "coyote_time", .min = 0, .max = 5}, 0.1F);
    early = rules.add<float, Scope::tuning>({.name = "jump_buffer", .min = 0, .max = 5}, 0.15F);
    coyote_ticks_ = rules.add<std::int32_t, Scope::state>({.name = "coyote_ticks"});
    buffer_ticks_ = rules.add<std::int32_t, Scope::state>({.name = "jump_buffer_ticks"});
    // Hooks run in the order of adding, so add one that ignores the jump button before this.
    rules.add_hook(Phase::before_buttons, hook<&ForgivingJump::jump>(this));
    rules.add_hook(Phase::after_mode, hook<&ForgivingJump::count>(this));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  ForgivingJump(const ForgivingJump&) = delete;
  ForgivingJump& operator=(const ForgivingJump&) = delete;

  surefoot::TuningField<float> late;   ///< How long after leaving the floor a press counts, s.
  surefoot::TuningField<float> early;  ///< How long before landing, s.

 private:
  static bool has_jumped(const surefoot::Step& step) {
    return std::ranges::any_of(step.events(), [](const surefoot::StepEvent& each) {
      return each.id == surefoot::event::jumped;
    });
  }

  static std::int32_t ticks(surefoot::Step& step, surefoot::TuningField<float> seconds) {
    const auto rate = static_cast<float>(step.tick_rate());
    return static_cast<std::int32_t>(std::round(step.tuning().get(seconds) * rate));
  }

  void jump(surefoot::Step& step) const {
    using namespace surefoot;
    const State& state = step.state();
    const bool wanted = step.pressed(flag::jump) || state.get(buffer_ticks_) > 0;
    const bool upright =
        state.get(field::stance) == Stance::stand && !state.get(field::crouch_wish);
    // One who was thrown upward has not run off an edge.
    const bool just_left = step.mode() == mode::falling && state.get(coyote_ticks_) > 0 &&
                           state.get(field::velocity).y <= 0;
    if (wanted && upright && (step.grounded() || just_left)) {
      step.jump(step.tuning().get(field::jump_speed));
    }
  }

  void count(surefoot::Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    const bool jumped = has_jumped(step);
    for (const auto timer : {coyote_ticks_, buffer_ticks_}) {
      state.set(timer, jumped ? 0 : std::max(state.get(timer) - 1, 0));
    }
    if (jumped) return;
    // The move that leaves the floor takes one tick off.
    if (step.grounded()) state.set(coyote_ticks_, ticks(step, late) + 1);
    if (step.pressed(flag::jump)) state.set(buffer_ticks_, ticks(step, early));
  }

  surefoot::StateField<std::int32_t> coyote_ticks_;
  surefoot::StateField<std::int32_t> buffer_ticks_;
};
