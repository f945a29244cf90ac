#include <algorithm>

#include "shared/src/collision/body_table.hpp"
#include "shared/src/collision/bounds.hpp"
#include "shared/src/movement/level_ray.hpp"
#include "surefoot/pose.hpp"

namespace surefoot {
namespace {

using detail::infinity;

// No two points of a level are farther apart, m.
constexpr float longest_ray = 400'000;

/// Where a line from the origin enters a ball. `direction` may have any length.
float enter_ball(Vec3 center, float radius, Vec3 direction) {
  const float square = dot(direction, direction);
  if (square < 1e-12F) return infinity;
  const float nearest = dot(center, direction) / square;
  const Vec3 miss = center - direction * nearest;
  const float inside = radius * radius - dot(miss, miss);
  if (inside < 0 || nearest < 0) return infinity;
  return nearest - std::sqrt(inside / square);
}

bool cast_table_ray(const World& world, Tick tick, Vec3 origin, Vec3 delta, Hit& hit) {
  const Collision& collision = world.level->collision;
  const Moment moment{tick, world.tick_rate, world.state};
  if (collision.ray != nullptr) return collision.ray(collision.user, moment, origin, delta, hit);
  constexpr float thin = 0.005F;
  const Sweep sweep{{origin - detail::up * thin, thin, 2 * thin}, delta};
  return collision.sweep != nullptr && collision.sweep(collision.user, moment, sweep, hit);
}

}  // namespace

float detail::enter_capsule(const Capsule& capsule, Vec3 origin, Vec3 direction) {
  const float radius = capsule.radius;
  const Vec3 bottom = capsule.feet - origin + detail::up * radius;
  const Vec3 top = bottom + detail::up * std::max(capsule.height - 2 * radius, 0.0F);
  const Vec3 nearest{bottom.x, std::clamp(0.0F, bottom.y, top.y), bottom.z};
  if (dot(nearest, nearest) <= radius * radius) return 0;
  const float side = enter_ball(horizontal(bottom), radius, horizontal(direction));
  const float height = side * direction.y;
  if (side >= 0 && height >= bottom.y && height <= top.y) return side;
  return std::min(enter_ball(bottom, radius, direction), enter_ball(top, radius, direction));
}

bool detail::cast_level_ray(const World& world, Tick tick, Vec3 origin, Vec3 delta, Hit& hit) {
  if (!within(origin, longest_ray) || !within(delta, 2 * longest_ray) || delta == Vec3{}) {
    return false;
  }
  const bool found = cast_table_ray(world, tick, origin, delta, hit);
  const BodyTable* added = BodyTable::if_any(world.bodies);
  return added == nullptr ? found : added->sweep(tick, {{origin, 0, 0}, delta}, found, hit);
}

std::optional<RayHit> raycast(const World& world, Tick tick, const Ray& ray,
                              std::span<const Pose> poses) {
  const Ray unit{ray.origin, normalized(ray.direction), std::min(ray.range, longest_ray)};
  if (!(unit.range > 0) || !detail::within(unit.origin, longest_ray) ||
      !(dot(unit.direction, unit.direction) > 0.5F)) {
    return std::nullopt;
  }
  std::optional<RayHit> first;
  float reach = unit.range;
  for (const Pose& pose : poses) {
    if (pose.character == ray.ignore) continue;
    const float distance = detail::enter_capsule(pose.capsule, unit.origin, unit.direction);
    // The lower id wins a tie, so that the order of the poses cannot matter.
    if (distance < reach || (distance == reach && (!first || pose.character < first->character))) {
      reach = distance;
      first = RayHit{pose.character, distance};
    }
  }
  Hit hit;
  if (detail::cast_level_ray(world, tick, unit.origin, unit.direction * reach, hit)) {
    first = RayHit{{}, reach * hit.fraction, {}, hit.body, hit.surface};
  }
  if (first) first->point = unit.origin + unit.direction * first->distance;
  return first;
}

}  // namespace surefoot
