#include "shared/src/movement/body.hpp"

#include "shared/src/core/rotation.hpp"
#include "shared/src/movement/planes.hpp"

namespace surefoot::detail {
namespace {

// A shallower overlap is rounding, m.
constexpr float least_depth = 0.0005F;
constexpr int max_pushes = 8;

// When pushing fails, the nearest free place in these directions is taken instead.
constexpr float crushed_depth = 0.015F;
constexpr float buried_depth = 0.05F;
constexpr float escape_stride = 0.25F;
constexpr int max_escape_strides = 16;
constexpr std::array<Vec3, 10> ways_out = {{{0, 1, 0},
                                            {1, 0, 0},
                                            {-1, 0, 0},
                                            {0, 0, 1},
                                            {0, 0, -1},
                                            {0.7F, 0, 0.7F},
                                            {-0.7F, 0, -0.7F},
                                            {0.7F, 0, -0.7F},
                                            {-0.7F, 0, 0.7F},
                                            {0, -1, 0}}};
// The way out of a large platform is looked for this far, m, and found to this share of that.
constexpr float farthest_escape = 1024;
constexpr int escape_halvings = 15;

}  // namespace

Vec3 carried(Vec3 point, const Placement& from, const Placement& to) {
  const Vec3 arm = point - from.origin;
  return (to.origin - from.origin) + (rotation(to.yaw - from.yaw).apply(arm) - arm);
}

bool Body::sweep_table(const Sweep& sweep, Hit& hit) const {
  // A game's engine is spared numbers that it may not survive.
  constexpr float range = 1e7F;
  if (!within(sweep.capsule.feet, range) || !within(sweep.delta, range)) return false;
  if (collision_.sweep == nullptr || dot(sweep.delta, sweep.delta) < 1e-20F) return false;
  hit = {};
  if (!collision_.sweep(collision_.user, moment_, sweep, hit)) return false;
  hit.fraction = std::clamp(hit.fraction, 0.0F, 1.0F);
  if (hit.face_normal == Vec3{}) hit.face_normal = hit.normal;
  return true;
}

bool Body::look_for_added(const Bounds& bounds) {
  constexpr Vec3 margin{0.5F, 0.5F, 0.5F};
  const Bounds wider = bounds.grown(margin);
  near_added_ = added_->any_near(wider, moment_.tick);
  if (!near_added_) free_of_added_ = wider;
  return near_added_;
}

bool Body::sweep_with_added(const Sweep& sweep, Hit& hit) {
  const bool found = sweep_level(sweep, hit);
  if (!may_meet_added(bounds_of(sweep.capsule, sweep.delta))) return found;
  return added_->sweep(moment_.tick, sweep, found, hit);
}

bool Body::intrusion(const Capsule& other, Overlap& overlap) {
  bool found = mesh_ != nullptr ? view_.overlap(*mesh_, moment_, other, overlap)
                                : collision_.overlap != nullptr && within(other.feet, 1e7F) &&
                                      collision_.overlap(collision_.user, moment_, other, overlap);
  if (added_ != nullptr && may_meet_added(bounds_of(other))) {
    found = added_->overlap(moment_.tick, other, found, overlap);
  }
  return found && overlap.depth > least_depth;
}

bool Body::fits(const Capsule& other) {
  Overlap overlap;
  return !intrusion(other, overlap);
}

bool Body::place(BodyId body, int ticks_ago, Placement& placement) const {
  if (const AddedBody* added = added_ != nullptr ? added_->find(body) : nullptr) {
    placement = {added->def.center, added->def.yaw};
    return added->stands_at(moment_.tick);
  }
  Moment then = moment_;
  if (then.tick > std::numeric_limits<Tick>::min()) then.tick -= ticks_ago;
  return collision_.place != nullptr && collision_.place(collision_.user, then, body, placement);
}

Vec3 Body::velocity_of(BodyId body, Vec3 point) const {
  Placement before;
  Placement now;
  if (body == BodyId{} || !place(body, 1, before) || !place(body, 0, now)) return {};
  return carried(point, before, now) * static_cast<float>(moment_.tick_rate);
}

bool Body::among_fixed_things() {
  if (mesh_ == nullptr) return false;
  if (mesh_->platforms.empty() && added_ == nullptr) return true;
  const float reach = step_height + capsule.radius;
  const Bounds nearby = bounds_of(capsule).grown({reach, reach, reach});
  if (added_ != nullptr && may_meet_added(nearby)) return false;
  const auto is_near = [&](const auto& platform) { return platform.reach().meets(nearby); };
  if (std::ranges::any_of(mesh_->platforms, is_near)) return false;
  view_.note_no_platforms(nearby);
  return true;
}

Bump Body::stop_at(const Hit& hit, Vec3 delta) const {
  const float margin = skin();
  const float closing = -dot(delta, hit.normal);
  const float gap = std::max(closing * hit.fraction, 0.0F);
  Bump bump{hit};
  if (gap > margin) bump.share = (gap - margin) / closing;
  // Most of the skin may wear away first. Restoring all of it would make a gentle push shake.
  if (gap < 0.25F * margin) bump.lack = 0.5F * margin - gap;
  bump.hit.point -= delta * bump.share;
  return bump;
}

bool Body::advance(Vec3 delta, Bump& bump, BodyId ignore) {
  Hit hit;
  if (!sweep({capsule, delta, ignore}, hit)) {
    capsule.feet += delta;
    return true;
  }
  bump = stop_at(hit, delta);
  capsule.feet += delta * bump.share;
  touched = touched || hit.fraction == 0;
  return false;
}

bool Body::slide(Vec3 delta, BodyId ignore) {
  Planes planes;
  Vec3 motion = delta;
  for (int i = 0; i < max_bumps; ++i) {
    Bump bump;
    if (advance(motion, bump, ignore)) return i == 0;
    const Vec3 lean = planes.meet(bump.hit.normal, bump.lack, skin());
    delta = delta * (1 - bump.share);
    motion = planes.clip(delta);
    if (is_negligible(motion)) break;
    motion += lean;
  }
  return false;
}

bool Body::escape(const Overlap& overlap, bool through_faces) {
  // The way must be open to the whole capsule past a platform, and to its middle in fixed geometry.
  constexpr float thin = 0.01F;
  const Capsule middle{capsule.feet + up * (capsule.height / 2 - thin), thin, 2 * thin};
  const Capsule traveller = overlap.body == BodyId{} ? middle : capsule;
  for (int strides = 1; strides <= max_escape_strides; ++strides) {
    for (const Vec3 way : ways_out) {
      // Only a platform is left downward. Below the fixed geometry there is often nothing.
      if (way.y < 0 && overlap.body == BodyId{}) continue;
      const Vec3 delta = way * (escape_stride * static_cast<float>(strides));
      Hit hit;
      if (!fits({capsule.feet + delta, capsule.radius, capsule.height})) continue;
      if (!through_faces && sweep({traveller, delta, overlap.body}, hit)) continue;
      capsule.feet += delta;
      return true;
    }
  }
  return false;
}

/// Takes the shortest straight way out, however long, that passes through nothing else.
bool Body::leave_platform(BodyId platform) {
  const auto fits_at = [&](Vec3 delta) {
    return fits({capsule.feet + delta, capsule.radius, capsule.height});
  };
  float shortest = farthest_escape;
  Vec3 best;
  for (const Vec3 way : ways_out) {
    float outside = shortest;
    Hit hit;
    if (sweep({capsule, way * outside, platform}, hit)) outside = outside * hit.fraction - skin();
    if (outside <= 0 || !fits_at(way * outside)) continue;
    float inside = 0;
    for (int i = 0; i < escape_halvings; ++i) {
      const float middle = (inside + outside) / 2;
      (fits_at(way * middle) ? outside : inside) = middle;
    }
    shortest = outside;
    best = way * outside;
  }
  capsule.feet += best;
  return best != Vec3{};
}

void Body::push_out() {
  crushed = false;
  Overlap overlap;
  bool inside = intrusion(capsule, overlap);
  for (int i = 0; inside && i < max_pushes; ++i) {
    const Vec3 before = capsule.feet;
    slide(overlap.normal * (overlap.depth + skin()), overlap.body);
    inside = intrusion(capsule, overlap);
    if (capsule.feet == before) break;
  }
  const bool fixed = overlap.body == BodyId{};
  if (inside && overlap.depth > (fixed ? buried_depth : crushed_depth) && !escape(overlap, false)) {
    if (!fixed) {
      crushed = !leave_platform(overlap.body);
    } else if (overlap.depth > capsule.radius / 2) {
      // Only a spawn or an edit can put a capsule this deep, as between the two sides of a wall.
      escape(overlap, true);
    }
  }
  touched = false;
}

}  // namespace surefoot::detail
