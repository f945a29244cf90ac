#include "shared/src/movement/floor.hpp"

#include "shared/src/movement/edges.hpp"
#include "shared/src/movement/planes.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_grazes = 5;
// The square of the sine of a way down that is as good as level.
constexpr float level_descent = 0.001F;
// A capsule perched on a steep face slips towards the floor beside it this far in a substep, m.
constexpr float max_slip = 0.02F;

/// Goes on from a first contact that was no floor, as a dropped capsule would.
void look_beside(Body& body, float reach, float highest, Hit hit, Probe& probe) {
  const float walkable_descent = 1 - body.min_floor_y * body.min_floor_y;
  Planes planes;
  Vec3 moved;
  Vec3 delta = up * -reach;
  probe.grazed = true;
  for (int graze = 0; graze < max_grazes; ++graze) {
    const Bump bump = body.stop_at(hit, delta);
    moved += delta * bump.share;
    if (graze == 0) probe.free_drop = -moved.y;
    const Vec3 lean = planes.meet(hit.normal, bump.lack, body.skin());
    // Its vertical part is the square of the sine of the way down.
    const Vec3 downhill = planes.clip(-up);
    const float height = moved.y + bump.hit.point.y;
    const float gentle = height <= highest ? walkable_descent + 1e-6F : level_descent;
    if (-downhill.y <= gentle || graze + 1 == max_grazes) {
      // Steep faces that leave no steep way down hold the capsule up together.
      const Vec3 normal = normalized(up + downhill);
      probe.floor = {normal.y >= body.min_floor_y ? normal : up, height, hit.body, hit.surface};
      probe.drop = floor_gap - moved.y;
      probe.shift = horizontal(moved);
      return;
    }
    delta = downhill * ((reach + moved.y) / -downhill.y) + lean;
    const Capsule from{body.capsule.feet + moved, body.capsule.radius, body.capsule.height};
    if (!body.sweep({from, delta}, hit)) return;
    if (is_floor(body, from.feet, hit) && is_within_step(body, from.feet, hit, highest - moved.y)) {
      const Vec3 end = moved + delta * hit.fraction;
      probe.floor = {floor_normal_of(body, hit), moved.y + hit.point.y, hit.body, hit.surface};
      probe.drop = -end.y;
      probe.shift = horizontal(end);
      return;
    }
  }
}

}  // namespace

Probe probe_floor(Body& body, float reach, float highest) {
  Probe probe;
  Hit hit;
  if (!body.sweep({body.capsule, {0, -reach, 0}}, hit)) return probe;
  probe.normal = hit.normal;
  body.touched = body.touched || hit.fraction == 0;
  const Vec3 feet = body.capsule.feet;
  if (is_floor(body, feet, hit) && is_within_step(body, feet, hit, highest)) {
    probe.floor = {floor_normal_of(body, hit), hit.point.y, hit.body, hit.surface};
    probe.drop = reach * hit.fraction;
  } else {
    look_beside(body, reach, highest, hit, probe);
  }
  return probe;
}

Probe probe_step_down(Body& body, const Floor& last) {
  Probe probe = probe_floor(body, step_reach(body));
  const float highest = last.height + step_limit(body);
  if (probe.floor.height > highest && probe.floor.found()) {
    // The round foot leans over a kerb that stopped it. Standing on that would begin to climb it.
    const Probe below = probe_floor(body, step_reach(body), highest);
    if (below.floor.found()) probe = below;
    if (below.grazed && below.floor.height > highest) probe.floor.height = last.height;
  }
  // A floor that the capsule all but touches is one, however it got there.
  const bool touching = probe.drop < 2 * floor_gap;
  if (!touching && probe.floor.height < last.height - body.step_height - height_slack) {
    probe.floor = {};
  }
  // Whatever was good enough to land on is good enough to stay on.
  if (!probe.floor.found() && probe.grazed && probe.free_drop < touch_reach(body)) {
    const Probe close = probe_floor(body, touch_reach(body));
    if (close.floor.found()) return close;
  }
  return probe;
}

Floor settle(Body& body, const Probe& probe) {
  Vec3& feet = body.capsule.feet;
  const float start = feet.y;
  const float sink = probe.drop - floor_gap;
  if (probe.is_perched()) {
    feet.y -= probe.free_drop;
    const float share = max_slip / std::max(length(probe.shift), max_slip);
    body.slide((probe.shift - up * (sink - probe.free_drop)) * share);
    // Slipping off an edge would otherwise leave it resting on air.
    Bump bump;
    if (share < 1) body.advance(up * std::min(start - sink - feet.y, 0.0F), bump);
  } else if (sink > 0.25F * body.skin()) {
    feet.y -= probe.grazed ? std::min(sink, probe.free_drop) : sink;
  } else if (sink < -0.4F * floor_gap) {
    Bump bump;
    body.advance(up * -sink, bump);
  }
  Floor floor = probe.floor;
  floor.height -= feet.y - start;
  return floor;
}

}  // namespace surefoot::detail
