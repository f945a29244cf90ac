// Falling.
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/planes.hpp"
#include "shared/src/movement/velocity.hpp"

namespace surefoot::detail {
namespace {

/// What is left of a motion in the air after meeting a surface. It never gains height by it.
Vec3 deflected(Vec3 motion, Vec3 normal, const Planes& planes) {
  const float rise = std::max(motion.y, 0.0F);
  const Vec3 outward = horizontal(normal);
  const float excess = -dot(motion, outward) - rise * normal.y;
  // A steep face is a wall to all of the push that the present rise does not clear.
  if (normal.y > 0 && excess > 0) motion += outward * (excess / dot(outward, outward));
  motion = planes.clip(motion);
  if (motion.y <= rise) return motion;
  return motion.y < rise + 1e-5F * length(motion) ? horizontal(motion) + up * rise
                                                  : motion * (rise / motion.y);
}

struct Flight {
  Vec3 velocity;
  float unused = 1;  // the share of the substep
  bool clear = true;
  Floor floor;  // found if it landed
};

/// Settles on a floor that the capsule has just touched, if there is one.
Floor touch_down(Body& body) {
  const Probe probe = probe_floor(body, touch_reach(body));
  return probe.floor.found() ? settle(body, probe) : Floor{};
}

Flight fly(Body& body, Vec3 before, Vec3 after, float h) {
  Flight flight{after};
  Planes planes;
  Vec3 motion = (before + after) * (0.5F * h);
  Vec3 lean;
  body.expect(0.5F * length(motion) + 0.01F, 4 * floor_gap);
  for (int i = 0; i < max_bumps; ++i) {
    Bump bump;
    if (body.advance(motion + lean, bump)) break;
    const Hit& hit = bump.hit;
    flight.unused *= 1 - bump.share;
    flight.clear = false;
    const bool descending = after.y <= 0 || motion.y <= 0;
    lean = planes.meet(hit.normal, bump.lack, body.skin());
    // An edge does not catch a jump on its way up. Two steep faces may be a floor together.
    const bool walkable = is_walkable(body, hit);
    if (hit.normal.y >= body.min_floor_y || (descending && (walkable || i > 0))) {
      flight.floor = touch_down(body);
      if (!flight.floor.found() && hit.normal.y >= body.min_floor_y) {
        flight.floor = {hit.normal, hit.point.y, hit.body};
      }
      if (flight.floor.found()) {
        if (i == 0) flight.velocity = after + (before - after) * flight.unused;
        return flight;
      }
    }
    flight.velocity = deflected(flight.velocity, hit.normal, planes);
    motion = deflected(motion * (1 - bump.share), hit.normal, planes);
    if (is_negligible(motion)) {
      if (descending) flight.floor = touch_down(body);
      break;
    }
  }
  return flight;
}

}  // namespace

void run_falling(Step& step) { step.move_in_air(); }

void Mover::move_in_air() {
  const float h = unused_;
  if (context_ != Context::run || h < least_time) return;
  begin_motion();
  const Vec3 before = velocity();
  const Drive drive{horizontal(stick_), tuned(field::acceleration) * tuned(field::air_control),
                    tuned(field::walk_speed)};
  Vec3 after = driven(horizontal(before), drive, h);
  after.y = std::max(before.y - tuned(field::gravity) * h, -tuned(field::terminal_speed));

  const Vec3 start = body_.capsule.feet;
  const Flight flight = fly(body_, before, after, h);
  float surface = 0;
  const bool swimming = is_swimming_depth(body_.capsule.feet, surface);
  float unused = flight.floor.found() ? flight.unused : 0;
  set_velocity(flight.velocity);
  if (swimming && flight.clear) {
    unused = rewind_to_surface(start, true);
    set_velocity(after + (before - after) * unused);
  }
  unused_ = h * unused;
  known_ = {};
  if (!swimming && flight.floor.found()) return land(flight.floor, flight.velocity);
  end_motion();
  if (swimming) set_mode(mode::swimming);
}

void Mover::land(const Floor& floor, Vec3 velocity) {
  known_.floor = floor;
  state_.set(field::position, body_.capsule.feet);
  state_.set(field::base, floor.body);
  const Vec3 base = horizontal(base_velocity());
  if (base != Vec3{}) {
    // The base has made this tick's motion already, and would carry the capsule through the rest.
    body_.slide(base * unused_, floor.body);
    known_ = {};
  }
  set_velocity(horizontal(velocity) - base);
  end_motion();
  emit(event::landed, bytes_of(std::max(0.0F, -velocity.y)));
  set_mode(mode::walking);
}

}  // namespace surefoot::detail
