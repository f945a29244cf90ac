#include "shared/src/movement/flight.hpp"

#include <algorithm>
#include <cmath>

#include "shared/src/movement/edges.hpp"
#include "shared/src/movement/planes.hpp"
#include "shared/src/movement/step_up.hpp"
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

/// Settles on a floor that the capsule has just touched, if there is one.
Floor touch_down(Body& body) {
  const Probe probe = probe_floor(body, touch_reach(body));
  return probe.floor.found() ? settle(body, probe) : Floor{};
}

/// Makes the rest of the motion over a step that a walk would climb too, so that stairs cost a jump
/// no more speed than a ramp does. Returns false, with nothing moved, if the obstacle is no step.
bool fly_over_step(Body& body, const Hit& hit, Vec3 motion, float gravity, Flight& flight) {
  if (hit.point.y > std::max(step_limit(body), body.capsule.radius)) return false;
  const Vec3 start = body.capsule.feet;
  const auto rise = step_rise(body, start + hit.point, hit.normal);
  const Vec3 forward = horizontal(motion);
  Stride over;
  if (!rise || !step_up(body, hit.point.y - *rise + step_limit(body), hit, forward, over)) {
    return false;
  }
  Vec3 flat = horizontal(flight.velocity);
  if (over.blocked && !is_negligible(forward)) {
    flat = shortened(over.travelled * (length(flat) / length(forward)), length(flat));
  }
  // The lift comes out of the upward speed, so the top of the jump is no higher for it.
  const float lift = body.capsule.feet.y - (start.y + motion.y);
  const float upward = flight.velocity.y;
  const float square = upward * upward - 2 * gravity * std::max(lift, 0.0F);
  flight.unused = 0;
  if (upward > 0 && square > 0) {
    Bump bump;
    if (lift < 0) body.advance(up * -lift, bump);
    flight.velocity = flat + up * std::sqrt(square);
  } else {
    flight.velocity = flat + up * std::min(upward, 0.0F);
    flight.floor = over.floor;
  }
  return true;
}

}  // namespace

bool moves_with(const Body& body, const Hit& hit, Vec3 frame) {
  // It allows for rounding in the places of a body far from the origin, m/s.
  constexpr float slack = 0.1F;
  const Vec3 surface = body.velocity_of(hit.body, body.capsule.feet);
  return std::abs(dot(surface - frame, hit.normal)) < slack;
}

Flight fly(Body& body, const Arc& arc) {
  Flight flight{arc.after};
  Planes planes;
  Vec3 motion = (arc.before + arc.after) * (0.5F * arc.time);
  Vec3 lean;
  body.expect(0.5F * length(motion) + 0.01F, 4 * floor_gap);
  for (int i = 0; i < max_bumps; ++i) {
    Bump bump;
    if (body.advance(motion + lean, bump)) break;
    const Hit& hit = bump.hit;
    flight.unused *= 1 - bump.share;
    flight.clear = false;
    flight.left_frame = arc.frame != Vec3{} && !moves_with(body, hit, arc.frame);
    if (flight.left_frame) break;
    const bool descending = arc.after.y <= 0 || motion.y <= 0;
    lean = planes.meet(hit.normal, bump.lack, body.skin());
    // An edge does not catch a jump on its way up. Two steep faces may be a floor together.
    const bool walkable = is_walkable(body, hit);
    if (hit.normal.y >= body.min_floor_y || (descending && (walkable || i > 0))) {
      flight.floor = touch_down(body);
      if (!flight.floor.found() && hit.normal.y >= body.min_floor_y) {
        flight.floor = {hit.normal, hit.point.y, hit.body, hit.surface};
      }
      if (flight.floor.found()) {
        if (i == 0) flight.velocity = arc.after + (arc.before - arc.after) * flight.unused;
        break;
      }
    }
    motion = motion * (1 - bump.share);
    if (fly_over_step(body, hit, motion, arc.gravity, flight)) break;
    flight.velocity = deflected(flight.velocity, hit.normal, planes);
    motion = deflected(motion, hit.normal, planes);
    if (is_negligible(motion)) {
      if (descending) flight.floor = touch_down(body);
      break;
    }
  }
  return flight;
}

}  // namespace surefoot::detail
