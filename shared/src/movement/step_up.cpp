#include "shared/src/movement/step_up.hpp"

#include "shared/src/movement/edges.hpp"
#include "shared/src/movement/planes.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_raised_bumps = 3;
// Moving this share of the radius past an edge that touches its side brings the edge under it.
constexpr float edge_bite = 0.012F;

/// Moves level, sliding along walls.
Stride cross_over(Body& body, Vec3 delta) {
  Stride result;
  Planes walls;
  Vec3 motion = delta;
  Vec3 lean;
  for (int i = 0; i < max_raised_bumps && !is_negligible(motion); ++i) {
    Bump bump;
    const bool clear = body.advance(motion + lean, bump);
    result.travelled += motion * (clear ? 1 : bump.share);
    if (clear) break;
    result.blocked = true;
    const Vec3 wall = normalized(horizontal(bump.hit.normal));
    lean = walls.meet(wall, bump.lack, body.skin());
    delta = delta * (1 - bump.share);
    motion = walls.clip(delta);
  }
  return result;
}

/// True if a steep face goes on above `limit`. One sweep thus spares most walls the whole attempt.
bool is_tall(Body& body, const Hit& face, float limit) {
  const float rise = limit - face.point.y + floor_gap;
  const Vec3 outward = horizontal(face.normal);

  Capsule raised = body.capsule;
  // It starts against the face's plane up there, and pushes in a little.
  raised.feet += up * rise - outward * (rise * face.normal.y / dot(outward, outward));
  Hit hit;

  return body.sweep({raised, face.normal * (-3 * body.skin())}, hit) &&
         dot(hit.normal, face.normal) > 0.99F && rise + hit.point.y > limit;
}

/// True if the steep face ends in a floor no higher than `limit`, as a bevelled kerb does.
/// The capsule is raised, and `contact` and `limit` are relative to its feet.
bool has_walkable_top(Body& body, Vec3 normal, float contact, float limit, float rise) {
  const float steepness = length(horizontal(normal));
  const float run = (limit - contact) * std::max(normal.y, 0.0F) / steepness;
  const Vec3 ahead = horizontal(normal) * (-(run + 0.5F * body.capsule.radius) / steepness);
  const Vec3 feet = body.capsule.feet;
  // One search of the level then serves this look ahead and all that follows it.
  body.expect(0.5F * body.capsule.radius, rise + step_reach(body));
  Bump bump;
  body.advance(ahead, bump);
  Hit top;
  const bool found = body.sweep({body.capsule, up * -(rise + 2 * floor_gap)}, top) &&
                     top.point.y <= limit && is_floor(body, body.capsule.feet, top);
  body.capsule.feet = feet;
  return found;
}

/// True if the floor that was found is the next of a flight of steps. A fast stride takes two.
bool is_next_step(Body& body, const Probe& probe) {
  const Vec3 contact = up * probe.floor.height - horizontal(probe.normal) * body.capsule.radius;
  return !probe.grazed && step_rise(body, body.capsule.feet + contact, probe.normal);
}

}  // namespace

bool step_up(Body& body, float highest, const Hit& obstacle, Vec3 delta, Stride& result) {
  const Vec3 inward = -normalized(horizontal(obstacle.normal));
  const float push = dot(delta, inward);
  if (obstacle.point.y > highest || push <= 0) return false;
  const bool sheer =
      obstacle.face_normal.y < 0.5F && obstacle.normal.y >= 0 && !is_walkable(body, obstacle);
  if (sheer && is_tall(body, obstacle, highest)) return false;

  const Vec3 start = body.capsule.feet;
  const auto give_up = [&] {
    body.capsule.feet = start;
    return false;
  };
  Bump ceiling;
  body.advance(up * body.step_height, ceiling);
  const float rise = body.capsule.feet.y - start.y;
  const float limit = highest - rise;
  const bool slope = obstacle.normal.y >= min_under_y && !is_walkable(body, obstacle);
  if (slope && !has_walkable_top(body, obstacle.normal, obstacle.point.y - rise, limit, rise)) {
    return give_up();
  }

  // From rest, one substep is too short to get an edge under the capsule.
  const bool beside = obstacle.normal.y < 2 * min_under_y;
  const float least_push = beside ? body.skin() + edge_bite * body.capsule.radius : 0;
  Stride over = cross_over(body, delta + inward * std::max(least_push - push, 0.0F));
  if (dot(over.travelled, inward) < 0.1F * std::max(push, least_push)) return give_up();
  if (!over.blocked) over.travelled = delta;

  Probe probe = probe_floor(body, rise + step_reach(body));
  if (!probe.floor.found() || probe.floor.height < limit - 2 * step_limit(body) ||
      (probe.floor.height > limit && !is_next_step(body, probe))) {
    return give_up();
  }
  if (probe.is_perched() && dot(probe.normal, inward) < 0) {
    if (!slope) {
      const float contact = body.capsule.radius * (1 - probe.normal.y) - probe.free_drop;
      if (contact > limit || !has_walkable_top(body, probe.normal, contact, limit, rise)) {
        return give_up();
      }
    }
    // Part of the way up a bevel. The floor is still the one below, and the capsule stays here.
    probe.drop = probe.free_drop + floor_gap;
  }
  over.floor = settle(body, probe);
  over.contact = probe.normal;
  result = over;
  return true;
}

}  // namespace surefoot::detail
