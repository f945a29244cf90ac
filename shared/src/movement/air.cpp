// Falling.
#include <utility>

#include "shared/src/movement/flight.hpp"
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/velocity.hpp"

namespace surefoot::detail {

void run_falling(Step& step) { step.move_in_air(); }

void Mover::move_in_air() {
  const float h = unused_;
  if (context_ != Context::run || h < least_time) return;
  // The stick steers relative to the base that was left, as if that were the ground.
  const Vec3 drift = load_drift();
  const Drive drive{horizontal(stick_), tuned(field::acceleration) * tuned(field::air_control),
                    tuned(field::walk_speed)};
  Arc arc{
      .before = velocity() - drift, .time = h, .gravity = tuned(field::gravity), .frame = drift};
  arc.after = driven(horizontal(arc.before), drive, h);
  arc.after.y = std::max(arc.before.y - arc.gravity * h,
                         -tuned(field::terminal_speed) - std::max(drift.y, 0.0F));
  body_.heading = horizontal(arc.after + stick_);
  if (drift != Vec3{}) {
    if (fly_with_base(arc)) return;
    arc = {arc.before + drift, arc.after + drift, h, arc.gravity};
    forget_drift();
  }
  leave_frame();
  begin_motion();

  const Vec3 start = body_.capsule.feet;
  const Flight flight = fly(body_, arc);
  float surface = 0;
  const bool swimming = is_swimming_depth(body_.capsule.feet, surface);
  float unused = flight.floor.found() ? flight.unused : 0;
  set_velocity(flight.velocity);
  if (swimming && flight.clear) {
    unused = rewind_to_surface(start, true);
    set_velocity(arc.after + (arc.before - arc.after) * unused);
  }
  unused_ = h * unused;
  footing_ = {};
  if (!swimming && flight.floor.found()) return land(flight.floor, flight.velocity);
  end_motion();
  if (swimming) set_mode(mode::swimming);
}

/// Flies as seen from the base that was left. Platforms stand where the tick leaves them, so only
/// from there is the base met at the right time. Returns false, with the substep still to be flown,
/// if the capsule meets water or something that moves otherwise.
bool Mover::fly_with_base(const Arc& arc) {
  if (!join_frame(arc.frame)) return false;
  begin_motion();
  const Vec3 start = body_.capsule.feet;
  const Flight flight = fly(body_, arc);
  float surface = 0;
  if (flight.left_frame || is_swimming_depth(body_.capsule.feet, surface)) {
    body_.capsule.feet = start;
    return false;
  }
  footing_ = {};
  if (flight.floor.found()) {
    unused_ *= flight.unused;
    forget_drift();
    land(flight.floor, flight.velocity + arc.frame);
  } else {
    unused_ = 0;
    set_velocity(flight.velocity + arc.frame);
    store_drift(arc.frame);
    end_motion();
  }
  return true;
}

/// True if standing up in the air would catch the capsule in a gap that it falls through when low.
/// It would land, crouch as wished and fall again, on every other tick.
bool Mover::would_wedge(const Capsule& taller) {
  if (is_grounded() || !state_.get(field::crouch_wish)) return false;
  const Capsule present = std::exchange(body_.capsule, taller);
  const Probe probe = probe_floor(body_, touch_reach(body_));
  body_.capsule = present;
  return probe.grazed && probe.floor.found();
}

void Mover::land(const Floor& floor, Vec3 velocity) {
  footing_.floor = floor;
  stand_on(floor);
  const Vec3 base = base_velocity(body_.capsule.feet);
  // The base has made this tick's motion already, and would carry the capsule through the rest.
  const Vec3 owed = horizontal(base - frame_) * time_left();
  frame_ = base;
  if (!is_negligible(owed)) {
    body_.slide(owed, floor.body);
    footing_ = {};
  }
  set_velocity(horizontal(velocity - base));
  end_motion();
  emit(event::landed, bytes_of(std::max(0.0F, base.y - velocity.y)));
  set_mode(mode::walking);
}

}  // namespace surefoot::detail
