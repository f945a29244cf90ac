#include "shared/src/movement/stride.hpp"

#include <utility>

#include "shared/src/movement/edges.hpp"
#include "shared/src/movement/planes.hpp"
#include "shared/src/movement/step_up.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_step_attempts = 2;
constexpr int max_edge_searches = 4;
// How far the guard lets the axis go past an edge, in radii.
constexpr float most_overhang = 0.5F;

/// A horizontal motion, tilted to follow a slope.
Vec3 along(Vec3 motion, Vec3 slope) {
  return {motion.x, -(motion.x * slope.x + motion.z * slope.z) / slope.y, motion.z};
}

/// Returns with no floor unless a step up found one.
Stride follow_ground(Body& body, Floor& floor, Vec3 delta) {
  Stride result;
  Planes walls;
  Vec3 slope = floor.normal;
  Vec3 motion = delta;
  Vec3 lean;
  int step_attempts = 0;
  for (int i = 0; i < max_bumps; ++i) {
    if (is_negligible(motion)) return result;
    Bump bump;
    if (body.advance(along(motion + lean, slope) + up * lean.y, bump)) {
      result.travelled += motion;
      return result;
    }
    const Hit& hit = bump.hit;
    result.travelled += motion * bump.share;
    motion = motion * (1 - bump.share);
    delta = delta * (1 - bump.share);
    const float highest = floor.height + step_limit(body);
    const bool low = is_within_step(body, body.capsule.feet, hit, highest);
    if (low && hit.normal.y >= body.min_floor_y) {
      lean = hit.normal * (dot(slope, hit.normal) > 0.99999F ? body.skin() : bump.lack);
      slope = hit.normal;
      floor.height = hit.point.y;
      walls = {};
      continue;
    }
    Stride over;
    if (low && step_attempts++ < max_step_attempts &&
        step_up(body, std::max(highest, hit.point.y + height_slack), hit, motion, over)) {
      return {result.travelled + over.travelled, result.blocked || over.blocked, over.floor,
              over.contact};
    }
    // The wall as it cuts the slope, so that sliding follows the crease between them.
    const Vec3 wall = normalized(horizontal(hit.normal - slope * (hit.normal.y / slope.y)));
    result.blocked = true;
    lean = walls.meet(wall, bump.lack, body.skin());
    motion = walls.clip(delta);
  }
  result.blocked = true;
  return result;
}

Stride walk(Body& body, Floor floor, Vec3 delta) {
  Stride result = follow_ground(body, floor, delta);
  if (result.floor.found()) return result;
  const Probe probe = probe_step_down(body, floor);
  result.contact = probe.normal;
  if (probe.floor.found()) result.floor = settle(body, probe);
  return result;
}

/// The guard's stricter floor: a contact far from the axis needs ground under the axis too.
bool is_safe(Body& body, const Stride& stride) {
  const Floor& floor = stride.floor;
  const Vec3 contact = stride.contact;
  if (!floor.found()) return false;
  if (length(horizontal(contact)) <= most_overhang || dot(contact, floor.normal) > 0.999F)
    return true;
  constexpr float thin = 0.02F;
  const float reach = std::max(body.step_height - floor.height, 0.0F) + height_slack;
  Hit hit;
  return body.sweep({{body.capsule.feet, thin, 2 * thin}, up * -reach}, hit);
}

/// The way out over the ledge, for a stride that cleared it altogether.
Vec3 find_ledge(Body& body, Vec3 delta) {
  const Vec3 start = body.capsule.feet;
  Vec3 outward;
  float share = 0.5F;
  float change = 0.25F;
  for (int i = 0; i < max_edge_searches && is_negligible(outward); ++i, change /= 2) {
    const Capsule there{start + delta * share, body.capsule.radius, body.capsule.height};
    Hit hit;
    const bool found = body.sweep({there, up * -body.capsule.radius}, hit);
    if (found && dot(hit.normal, hit.face_normal) < 0.999F) outward = horizontal(hit.normal);
    share += found ? change : -change;
  }
  return outward;
}

Stride walk_guarded(Body& body, const Floor& floor, Vec3 delta) {
  const Vec3 start = body.capsule.feet;
  Stride result = walk(body, floor, delta);
  if (is_safe(body, result)) return result;

  const Vec3 end = std::exchange(body.capsule.feet, start);
  const Probe here = probe_step_down(body, floor);
  // One that already hangs over, as after crouching there, may come back. Far over, it may not go
  // higher: that way lies a moulding on a wall, with no way down.
  const auto hangs_less = [&](Vec3 feet) {
    const float climb = (feet.y - start.y) + (result.floor.height - here.floor.height);
    const bool far_over = length(horizontal(here.normal)) > 1.1F * most_overhang;
    return result.floor.found() && result.contact.y >= here.normal.y &&
           !(far_over && climb > 0.25F * body.skin());
  };
  if (!here.floor.found() || hangs_less(end)) {
    body.capsule.feet = end;
    return result;
  }
  Vec3 outward = result.floor.found() ? horizontal(result.contact) : horizontal(here.normal);
  if (dot(outward, outward) < 1e-4F) outward = find_ledge(body, delta);
  outward = normalized(outward);
  const Vec3 sideways = delta - outward * dot(delta, outward);
  if (dot(delta, outward) > 0 && !is_negligible(sideways)) {
    // Leaning in a little keeps rounding from ending the walk along the edge.
    const Vec3 lean = outward * -std::min(0.5F * body.skin(), 0.2F * length(sideways));
    result = walk(body, floor, sideways + lean);
    result.travelled -= lean;
    result.blocked = true;
    if (is_safe(body, result) || hangs_less(body.capsule.feet)) return result;
    body.capsule.feet = start;
  }
  return {{}, true, here.floor};
}

}  // namespace

Stride stride(Body& body, const Floor& floor, Vec3 delta, bool guarded) {
  // Sliding along a wall can swing out by half the stride.
  body.expect(0.5F * length(delta) + 0.01F, step_reach(body) + length(delta),
              body.step_height + 4 * floor_gap);
  if (guarded && !is_negligible(delta)) return walk_guarded(body, floor, delta);
  return walk(body, floor, delta);
}

}  // namespace surefoot::detail
