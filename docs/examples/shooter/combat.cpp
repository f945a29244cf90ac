#include "combat.hpp"

#include <algorithm>

using namespace surefoot;

Combat::Combat(Rules& rules) {
  fire = rules.add_flag("fire");
  fired = rules.add_event("fired");
  rules.show(fired);
  // No hook needs it, so only the server writes it, and damage costs no correction.
  health = rules.add<float, Scope::server>({.name = "health", .shown = true}, 100);
  shot_pause = rules.add<float, Scope::tuning>({.name = "shot_pause", .min = 0}, 0.5F);
  reload_ = rules.add<float, Scope::state>({.name = "reload"});
  frames_left_ = rules.add<float, Scope::state>({.name = "hit_stop_frames"});
  old_mode_ = rules.add<ModeId, Scope::state>({.name = "hit_stop_mode"});
  old_stance_ = rules.add<Stance, Scope::state>({.name = "hit_stop_stance"});
  hit_stop = rules.add_mode({.name = "hit_stop", .run = hook<&Combat::hold_still>(this)});
  freeze = rules.add_effect("freeze", sizeof(std::int32_t), hook<&Combat::start_freeze>(this));
  rules.add_hook(Phase::before_buttons, hook<&Combat::block_buttons>(this));
  rules.add_hook(Phase::after_mode, hook<&Combat::pull_trigger>(this));
}

void Combat::start_freeze(Step& step) const {
  const auto frames = from_bytes<std::int32_t>(step.payload());
  if (frames <= 0) return;
  State& state = step.state();
  if (state.get(field::mode) != hit_stop) {
    state.set(old_mode_, state.get(field::mode));
    state.set(old_stance_, state.get(field::stance));
  }
  state.set(field::mode, hit_stop);
  state.set(frames_left_, static_cast<float>(frames));
}

void Combat::block_buttons(Step& step) const {
  if (step.mode() != hit_stop) return;
  for (const Flag button : {flag::jump, flag::crouch, fire}) step.ignore(button);
}

void Combat::hold_still(Step& step) const {
  State& state = step.state();
  state.set(field::stance, state.get(old_stance_));
  step.move_by({});

  // Counted in substeps, so that the freeze is as long at 20 ticks a second as at 60 or 120.
  const float frames = step.dt() * 60;
  state.set(frames_left_, state.get(frames_left_) - frames);
  if (state.get(frames_left_) > frames / 2) return;
  state.set(frames_left_, 0);
  // `set_mode` would run the old mode's enter hook, and so give a slide a second push.
  state.set(field::mode, state.get(old_mode_));
}

// After the motion, so that the event's state is the one that the shot leaves from.
void Combat::pull_trigger(Step& step) const {
  State& state = step.state();
  state.set(reload_, std::max(state.get(reload_) - step.dt(), 0.0F));
  if (!step.held(fire) || state.get(reload_) > step.dt() / 2) return;
  state.set(reload_, step.tuning().get(shot_pause));
  step.emit(fired);
}

Ray line_of_fire(CharacterId shooter, const State& state, const Tuning& tuning) {
  const Capsule body = capsule_of(state, tuning);
  return {.origin = body.feet + Vec3{0, body.height - body.radius, 0},
          .direction = look_direction(state.get(field::facing_yaw), state.get(field::facing_pitch)),
          .ignore = shooter};
}
