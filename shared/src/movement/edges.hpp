// Telling steps, ledges and slivers apart, where a capsule touches an edge.
#pragma once

#include <optional>

#include "shared/src/movement/floor.hpp"

namespace surefoot::detail {

/// An edge is well under the capsule if its normal rises at least this much: 45 degrees.
inline constexpr float well_under_y = 0.707F;

/// How far a contact stands above the ground just in front of it, if that is a step or less. It is
/// near zero on a ramp. `point` is in world space, and `normal` points towards the capsule.
std::optional<float> step_rise(Body& body, Vec3 point, Vec3 normal);

/// True if the ground in front of a contact comes down to the height `level` by slopes and steps.
bool descends_in_steps(Body& body, Vec3 point, Vec3 normal, float level);

/// The rest of `is_floor`, for an edge of a walkable face that is not well under the capsule.
bool rim_holds(Body& body, Vec3 point, Vec3 normal);

/// True if the capsule can stand on what a sweep from `feet` has hit.
inline bool is_floor(Body& body, Vec3 feet, const Hit& hit) {
  if (hit.normal.y >= body.min_floor_y) return true;
  return is_walkable(body, hit) &&
         (hit.normal.y >= well_under_y || rim_holds(body, feet + hit.point, hit.normal));
}

/// True if a contact is no higher than `highest`, or else tops a ramp or a flight of steps. A wide
/// capsule meets those far above their foot. Heights are relative to `feet`.
inline bool is_within_step(Body& body, Vec3 feet, const Hit& hit, float highest) {
  if (hit.point.y <= highest) return true;
  return is_walkable(body, hit) &&
         descends_in_steps(body, feet + hit.point, hit.normal, feet.y + highest);
}

}  // namespace surefoot::detail
