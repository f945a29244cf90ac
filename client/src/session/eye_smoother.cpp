#include "client/src/session/eye_smoother.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/movement/floor.hpp"

namespace surefoot::detail {
namespace {

// Of the critically damped spring, 1/s. On stairs the eye trails by 2 / stiffness seconds.
constexpr float stiffness = 25;
// The offset is at most this share of the standing height, however fast the stairs are taken.
constexpr float most_offset = 0.7F;

float eye_height(const Capsule& capsule) { return capsule.height - capsule.radius / 2; }

/// What a base did to its rider in one tick.
struct Ride {
  Vec3 delta;
  float turn = 0;
};

Ride ride_of(const World& world, Tick tick, const State& state) {
  const Collision& collision = world.level->collision;
  const BodyId base = state.get(field::base);
  Placement from;
  Placement to;
  const auto place = [&](Tick when, Placement& placement) {
    return collision.place(collision.user, {when, world.tick_rate, world.state}, base, placement);
  };
  if (base == BodyId{} || collision.place == nullptr || !place(tick - 1, from) ||
      !place(tick, to)) {
    return {};
  }
  return {carried(state.get(field::position), from, to), std::remainder(to.yaw - from.yaw, 360.0F)};
}

/// The rises that need no smoothing, m.
struct Range {
  float low = std::numeric_limits<float>::max();
  float high = std::numeric_limits<float>::lowest();

  void add(float rise, float slack = 0) {
    low = std::min(low, rise - slack);
    high = std::max(high, rise + slack);
  }
};

/// Adds the rise of a move by `delta`, had the character gone on throughout as it was in `state`.
void add_steady_rise(const World& world, Tick tick, const State& state, Capsule capsule, Vec3 delta,
                     Range& range) {
  const float dt = 1 / static_cast<float>(world.tick_rate);
  const ModeId now = state.get(field::mode);
  if (now == mode::falling) {
    const float sag = world.tuning->get(field::gravity) * dt * dt;
    return range.add(state.get(field::velocity).y * dt, sag);
  }
  const RuleTables::Mode* mode = RuleTables::of(*world.rules).find(now);
  if (mode == nullptr || !mode->grounded) return range.add(delta.y);

  const Ride ride = ride_of(world, tick, state);
  const Collision& collision = world.level->collision;
  // A base may already have risen into the place that the character had before the move.
  const float clearance = std::abs(ride.delta.y);
  capsule.feet = state.get(field::position) + up * clearance;
  const Sweep down{capsule, up * -(2 * clearance + 4 * floor_gap)};
  Hit hit;
  Vec3 slope = up;
  if (collision.sweep(collision.user, {tick, world.tick_rate, world.state}, down, hit)) {
    const Vec3 face = hit.face_normal == Vec3{} ? hit.normal : hit.face_normal;
    if (face.y > 0.999F * cos_degrees(world.tuning->get(field::max_slope))) slope = face;
  }
  range.add(ride.delta.y - dot(horizontal(delta - ride.delta), slope) / slope.y);
}

}  // namespace

void EyeSmoother::follow(const World& world, Tick tick, const State& before, const State& after,
                         const Capsule& capsule) {
  const float last_height = rest_height_ + offset_;
  const float growth = eye_height(capsule) - rest_height_;
  rest_height_ = eye_height(capsule);
  const bool riding = before.get(field::base) == after.get(field::base);
  base_turn_ = riding ? ride_of(world, tick, before).turn : 0;
  base_yaw_ = std::remainder(base_yaw_ + base_turn_, 360.0F);
  if (teleports_ != after.get(field::teleports)) {
    teleports_ = after.get(field::teleports);
    offset_ = offset_speed_ = height_change_ = 0;
    return;
  }

  const Vec3 delta = after.get(field::position) - before.get(field::position);
  Range steady;
  add_steady_rise(world, tick, before, capsule, delta, steady);
  add_steady_rise(world, tick, after, capsule, delta, steady);
  const float jolt = delta.y - std::clamp(delta.y, steady.low, steady.high) + growth;

  // The spring's exact motion over the tick.
  const float dt = 1 / static_cast<float>(world.tick_rate);
  const float start = offset_ - jolt;
  const float pull = (offset_speed_ + stiffness * start) * dt;
  const float decay = std::exp(-stiffness * dt);
  const float limit =
      most_offset * std::max(world.tuning->get(field::stand_height), capsule.height);
  offset_ = std::clamp((start + pull) * decay, -limit, limit);
  offset_speed_ = (offset_speed_ - stiffness * pull) * decay;
  height_change_ = rest_height_ + offset_ - last_height;
}

Eye EyeSmoother::eye(const Capsule& drawn, const State& newest, float behind) const {
  // A teleport may come with a correction, between two moves.
  const bool followed = teleports_ == newest.get(field::teleports);
  const float height =
      followed ? rest_height_ + offset_ - behind * height_change_ : eye_height(drawn);
  return {drawn.feet + up * height, std::remainder(base_yaw_ - behind * base_turn_, 360.0F)};
}

}  // namespace surefoot::detail
