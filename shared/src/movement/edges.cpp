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

/// The gap between a contact and the first look at the ground in front of it, m.
float look_distance(const Body& body) {
  return std::min(0.04F, 0.2F * body.capsule.radius) + body.skin();
}

struct Ground {
  Vec3 point;
  Vec3 slope;
  float rise = 0;  // from its plane up to the point that was looked from
};

/// The walkable ground in front of `point`, if it lies no deeper than a slope and a step together.
std::optional<Ground> ground_before(Body& body, Vec3 point, Vec3 outward, float distance) {
  const float thin = 0.25F * look_distance(body);
  const float steepest = std::sqrt(1 - body.min_floor_y * body.min_floor_y) / body.min_floor_y;
  // The farther looks are for the foot of a bevel, or the far side of a gap between treads.
  for (const float out : {distance, 3 * distance, 9 * distance}) {
    const Vec3 offset = outward * out + up * floor_gap;
    const float reach = floor_gap + step_limit(body) + out * steepest;
    Hit hit;
    const bool found = body.sweep({{point + offset, thin, 2 * thin}, up * -reach}, hit);
    if (!found || !is_walkable(body, hit)) continue;
    const Vec3 slope = floor_normal_of(body, hit);
    return Ground{point + offset + hit.point, slope, -dot(slope, offset + hit.point) / slope.y};
  }
  return std::nullopt;
}

}  // namespace

std::optional<float> step_rise(Body& body, Vec3 point, Vec3 normal) {
  const Vec3 outward = normalized(horizontal(normal));
  if (outward == Vec3{}) return std::nullopt;
  const auto ground = ground_before(body, point, outward, look_distance(body));
  if (!ground || ground->rise > step_limit(body)) return std::nullopt;
  return ground->rise;
}

bool descends_in_steps(Body& body, Vec3 point, Vec3 normal, float level) {
  constexpr int most_looks = 24;
  const Vec3 outward = normalized(horizontal(normal));
  if (outward == Vec3{}) return false;
  const float to_axis = body.capsule.radius * length(horizontal(normal));
  const float distance = std::max(look_distance(body), to_axis / most_looks);
  float slope_drop = 0;  // what the last face would have fallen by anyway
  for (int look = 0; look < most_looks && point.y > level; ++look) {
    const auto ground = ground_before(body, point, outward, distance);
    if (!ground || ground->rise > step_limit(body) + slope_drop) return false;
    slope_drop = distance * std::max(dot(ground->slope, outward), 0.0F) / ground->slope.y;
    point = ground->point;
  }
  return true;
}

bool rim_holds(Body& body, Vec3 point, Vec3 normal) {
  constexpr float least_approach = 0.1F;
  const bool mounting = dot(body.heading, normal) < -least_approach * length(body.heading);
  return (mounting || step_rise(body, point, normal)) && has_room(body, point, normal);
}

}  // namespace surefoot::detail
