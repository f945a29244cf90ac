// A ray against the level or a capsule, for shots and for hooks.
#pragma once

#include <algorithm>

#include "surefoot/move.hpp"

namespace surefoot::detail {

/// False if it hits nothing, has no length, or has a number that is out of any level's range.
bool cast_level_ray(const World& world, Tick tick, Vec3 origin, Vec3 delta, Hit& hit);

/// How far along a unit direction a ray enters a capsule: 0 from inside, and infinite if never.
float enter_capsule(const Capsule& capsule, Vec3 origin, Vec3 direction);

/// The point of the line between a capsule's two centres that is nearest to `point`.
inline Vec3 nearest_on_axis(const Capsule& capsule, Vec3 point) {
  const float bottom = capsule.feet.y + capsule.radius;
  const float top = bottom + std::max(capsule.height - 2 * capsule.radius, 0.0F);
  return {capsule.feet.x, std::clamp(point.y, bottom, top), capsule.feet.z};
}

}  // namespace surefoot::detail
