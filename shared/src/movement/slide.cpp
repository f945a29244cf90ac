// Sliding. Like a game's own mode, it uses nothing but `Step`.
#include <algorithm>

#include "shared/src/movement/builtins.hpp"
#include "surefoot/step.hpp"

namespace surefoot::detail {
namespace {

// Without it, walking at exactly `slide_min_speed` would slide or not by rounding, m/s.
constexpr float speed_margin = 0.01F;

Vec3 ground_velocity(Step& step) { return horizontal(step.state().get(field::velocity)); }

bool is_fast_enough(Step& step) {
  return length(ground_velocity(step)) > step.tuning().get(field::slide_min_speed) + speed_margin;
}

void enter(Step& step) {
  const Tuning& tuning = step.tuning();
  const Vec3 velocity = ground_velocity(step);
  const float impulse = tuning.get(field::slide_impulse);
  // The limit keeps a run of taps from piling up speed.
  const float room = tuning.get(field::sprint_speed) + impulse - length(velocity);
  const float boost = std::max(std::min(room, impulse), 0.0F);
  step.state().set(field::crouch_wish, true);
  step.state().set(field::velocity, velocity + normalized(velocity) * boost);
}

void run(Step& step) {
  const Tuning& tuning = step.tuning();
  Vec3 velocity = ground_velocity(step) + horizontal(step.floor_normal()) *
                                              (tuning.get(field::slide_slope_pull) * step.dt());
  const Vec3 heading = normalized(velocity);
  const float limit = tuning.get(field::slide_max_speed);
  if (length(velocity) > limit) velocity = heading * limit;
  step.state().set(field::velocity, velocity);
  step.set_stick(step.stick() - heading * dot(step.stick(), heading));
  step.move_on_ground(tuning.get(field::slide_input_speed),
                      tuning.get(field::ground_friction) * tuning.get(field::slide_friction_scale),
                      tuning.get(field::slide_braking));
}

void leave(Step& step) { step.state().set(field::crouch_wish, false); }

void start_or_end_slide(Step& step) {
  const bool wish = step.state().get(field::crouch_wish);
  if (step.mode() == mode::walking) {
    if (!wish && step.pressed(flag::crouch) && is_fast_enough(step)) step.set_mode(mode::slide);
  } else if (step.mode() == mode::slide) {
    if (!wish || !is_fast_enough(step)) step.set_mode(mode::walking);
  }
}

}  // namespace

void add_slide(Rules& rules) {
  rules.add_mode({"slide", true, plain_hook<enter>(), plain_hook<run>(), plain_hook<leave>()});
  rules.add_hook(Phase::before_requests, plain_hook<start_or_end_slide>());
}

}  // namespace surefoot::detail
