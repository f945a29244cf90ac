// What a capsule stands on.
#pragma once

#include "shared/src/movement/body.hpp"

namespace surefoot::detail {

/// A grounded capsule hovers this far above its floor, m, so that level motion touches nothing.
inline constexpr float floor_gap = 0.015F;
/// A contact is under the capsule if its normal rises at least this much.
inline constexpr float min_under_y = 0.1F;
/// Slack in comparing the heights of two contacts, m.
inline constexpr float height_slack = 0.001F;

struct Floor {
  Vec3 normal;                // of the face; zero if there is no floor
  float height = -floor_gap;  // of the contact, above the feet
  BodyId body{};
  SurfaceId surface{};

  bool found() const { return normal.y > 0; }
};

/// What a look downward found.
struct Probe {
  Floor floor;
  float drop = 0;  // how far the feet can sink until they touch the floor
  Vec3 normal;     // of the first contact, walkable or not; zero if there was none
  // If the first contact was steep, the capsule slid on down it to find the floor beside it.
  bool grazed = false;
  float free_drop = 0;  // straight down, before the graze
  Vec3 shift;           // sideways, after it

  /// True if the capsule would rest on the steep face, above the floor.
  bool is_perched() const { return grazed && drop - floor_gap > free_drop + height_slack; }
};

/// A walkable face, or an edge of one that is under the capsule, or the very top of a ridge.
/// Not every such edge holds the capsule up: see `is_floor`.
inline bool is_walkable(const Body& body, const Hit& hit) {
  return hit.normal.y >= body.min_floor_y ||
         (hit.face_normal.y >= body.min_floor_y && hit.normal.y >= min_under_y);
}

/// The slope to walk along at a walkable contact.
inline Vec3 floor_normal_of(const Body& body, const Hit& hit) {
  return hit.face_normal.y >= body.min_floor_y ? hit.face_normal : up;
}

/// The highest step up. What the capsule hovers over is never in its way.
inline float step_limit(const Body& body) {
  return std::max(body.step_height, floor_gap) + height_slack;
}

/// How far the feet can sink to a contact that is a step down.
inline float step_reach(const Body& body) {
  return body.step_height + floor_gap + 0.3F * body.capsule.radius;
}

/// How far below the feet a floor is looked for on landing.
inline float touch_reach(const Body& body) { return 2 * floor_gap + 10 * body.skin(); }

/// Looks past contacts that are above `highest`, unless they are steps.
Probe probe_floor(Body& body, float reach, float highest = infinity);
/// The same, but a floor counts only within a step of the contact of the last one.
Probe probe_step_down(Body& body, const Floor& last);
/// Brings the capsule to its gap above the floor that the probe found, and returns that floor.
Floor settle(Body& body, const Probe& probe);

}  // namespace surefoot::detail
