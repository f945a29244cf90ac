// The substep that all grounded modes share, and walking.
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/stride.hpp"
#include "shared/src/movement/velocity.hpp"

namespace surefoot::detail {

void run_walking(Step& step) { Mover::of(step).walk(); }

void Mover::walk() {
  const bool low = state_.get(field::stance) != Stance::stand;
  const bool sprinting = is_held(flag::sprint);
  const auto speed = low         ? field::crouch_speed
                     : sprinting ? field::sprint_speed
                                 : field::walk_speed;
  move_on_ground(tuned(speed), tuned(field::ground_friction), tuned(field::walk_braking));
}

bool Mover::is_guarded() const {
  // One that would stand if it had room is not held back, or a low roof could trap it for good.
  const bool low = state_.get(field::stance) != Stance::stand && state_.get(field::crouch_wish);
  return !tuned(field::walk_off_ledges) || (low && !tuned(field::walk_off_ledges_low));
}

bool Mover::can_jump() {
  if (!is_grounded() || state_.get(field::crouch_wish)) return false;
  if (state_.get(field::stance) == Stance::stand) return true;
  // One with no room to stand jumps as it is, where only a jump may get it away.
  track_capsule();
  Capsule taller = body_.capsule;
  taller.height = bounded(tuned(field::stand_height), taller.height, max_height);
  if (body_.fits(taller)) return false;
  taller.height = body_.capsule.height + body_.step_height;
  return is_guarded() || body_.fits(taller) || probe_floor(body_, touch_reach(body_)).grazed;
}

bool Mover::find_floor() {
  if (footing_.floor.found()) return true;
  const Probe probe = probe_step_down(body_, {});
  if (!probe.floor.found()) return false;
  footing_.floor = settle(body_, probe);
  footing_.resting = false;
  stand_on(footing_.floor);
  return true;
}

Vec3 Mover::floor_normal() {
  track_capsule();
  if (footing_.floor.found()) return footing_.floor.normal;
  // Looking changes nothing, not even whether the capsule is pushed out.
  const bool touched = body_.touched;
  const Probe probe = probe_floor(body_, is_grounded() ? step_reach(body_) : 2 * floor_gap);
  body_.touched = touched;
  return probe.floor.normal;
}

void Mover::move_on_ground(float speed, float friction, float braking) {
  const float h = unused_;
  if (context_ != Context::run || h < least_time) return;
  begin_motion();
  forget_drift();
  body_.heading = horizontal(velocity() + stick_);
  if (!find_floor()) {
    end_motion();
    return set_mode(mode::falling);
  }
  const Drive drive{horizontal(stick_),
                    tuned(field::acceleration),
                    speed,
                    friction,
                    braking,
                    tuned(field::braking_friction)};
  Vec3 flat = driven(horizontal(velocity()), drive, h);
  const Vec3 delta = flat * h;
  const bool still = is_negligible(delta);
  unused_ = 0;

  bool moved = false;
  if (!still || !footing_.resting || !among_fixed_) {
    const Vec3 start = body_.capsule.feet;
    const Stride result = stride(body_, footing_.floor, delta, is_guarded());
    if (result.blocked) {
      flat = shortened(result.travelled / h, length(flat));
      if (!result.floor.found()) unused_ = h * (1 - length(flat * h) / length(delta));
    }
    moved = !is_negligible(result.travelled);
    footing_.floor = result.floor;
    footing_.resting = still && body_.capsule.feet == start;
    if (result.floor.found()) stand_on(result.floor);
  }
  const bool supported = footing_.floor.found();
  set_velocity(flat);
  end_motion();

  float surface = 0;
  if (is_swimming_depth(body_.capsule.feet, surface)) return set_mode(mode::swimming);
  if (!supported) return set_mode(mode::falling);
  if (!moved) motion_over_ = true;
}

bool Mover::move_by(Vec3 delta) {
  begin_motion();
  const bool clear = body_.slide(delta);
  if (delta != Vec3{}) footing_ = {};
  end_motion();
  if (context_ == Context::run) unused_ = 0;
  return clear;
}

}  // namespace surefoot::detail
