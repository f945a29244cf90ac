#include "shared/src/movement/edges.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

/// True if the capsule could move in over the edge until that is well under it. On a sliver, the
/// wall behind is in the way.
bool has_room(Body& body, Vec3 point, Vec3 normal) {
  const float radius = body.capsule.radius;
  const Vec3 outward = normalized(horizontal(normal));
  Capsule above = body.capsule;
  above.feet = point + horizontal(normal) * radius + up * ((well_under_y - 1) * radius + floor_gap);
  Vec3 delta = outward * (radius * (well_under_y - length(horizontal(normal))));
  for (int walls = 0; walls < 2; ++walls) {
    Hit hit;
    if (!body.sweep({above, delta}, hit)) return true;
    if (hit.normal.y >= std::min(well_under_y, body.min_floor_y)) return true;
    const Vec3 wall = normalized(horizontal(hit.normal));
    if (dot(wall, outward) > well_under_y) return false;
    // A wall at the side, as of a winding stair, only turns the way in.
    delta += wall * (body.skin() - dot(delta, wall));
  }
  return false;
}

}  // namespace

std::optional<float> step_rise(Body& body, Vec3 point, Vec3 normal) {
  const Vec3 outward = normalized(horizontal(normal));
  if (outward == Vec3{}) return std::nullopt;
  const float nearest = std::min(0.04F, 0.2F * body.capsule.radius) + body.skin();
  const float thin = 0.25F * nearest;
  const float steepest = std::sqrt(1 - body.min_floor_y * body.min_floor_y) / body.min_floor_y;
  // The farther looks are for the foot of a bevel.
  for (const float out : {nearest, 3 * nearest, 9 * nearest}) {
    const Vec3 offset = outward * out + up * floor_gap;
    const float reach = floor_gap + step_limit(body) + out * steepest;
    Hit ground;
    if (!body.sweep({{point + offset, thin, 2 * thin}, up * -reach}, ground)) break;
    if (!is_walkable(body, ground)) continue;
    const Vec3 slope = floor_normal_of(body, ground);
    const float rise = -dot(slope, offset + ground.point) / slope.y;
    if (rise > step_limit(body)) break;
    return rise;
  }
  return std::nullopt;
}

bool rim_holds(Body& body, Vec3 point, Vec3 normal) {
  constexpr float least_approach = 0.1F;
  const bool mounting = dot(body.heading, normal) < -least_approach * length(body.heading);
  return (mounting || step_rise(body, point, normal)) && has_room(body, point, normal);
}

}  // namespace surefoot::detail
