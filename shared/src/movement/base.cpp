// Riding a moving body, and keeping its motion after leaving it.
#include <bit>
#include <cstdint>

#include "shared/src/core/random.hpp"
#include "shared/src/movement/flight.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

/// Ties a drift to the flight that it belongs to. A teleport, or anything else that sets the
/// sideways velocity, gives another key and so ends the drift. Never zero.
std::int32_t drift_key(const State& state) {
  const Vec3 velocity = state.get(field::velocity);
  const Vec3 drift = state.get(drift_cache::velocity);
  std::uint64_t key = static_cast<std::uint32_t>(state.get(field::teleports));
  for (const float number : {velocity.x, velocity.z, drift.x, drift.y, drift.z}) {
    // Adding zero makes one number of +0 and -0.
    key = mix(key + std::bit_cast<std::uint32_t>(number + 0.0F));
  }
  return static_cast<std::int32_t>(key >> 32 | 1);
}

}  // namespace

void Mover::follow_base() {
  const BodyId base = state_.get(field::base);
  if (base == BodyId{}) return;
  Placement before;
  Placement now;
  if (!body_.place(base, 1, before) || !body_.place(base, 0, now)) {
    return stand_on({});
  }
  track_capsule();
  body_.expect(body_.capsule.radius, step_reach(body_));
  const Vec3 delta = carried(body_.capsule.feet, before, now);
  body_.slide(delta, base);
  frame_ = delta / tick_time_;
  state_.set(field::position, body_.capsule.feet);
  footing_ = {};
}

Vec3 Mover::base_velocity(Vec3 point) const {
  const Vec3 moving = body_.velocity_of(state_.get(field::base), point);
  return has_places_ ? moving + carry() : moving;
}

void Mover::leave_base() {
  if (state_.get(field::base) == BodyId{} && state_.get(place_fields::surface) == SurfaceId{})
    return;
  const Vec3 drift = base_velocity(state_.get(field::position));
  set_velocity(velocity() + drift);
  stand_on({});
  store_drift(drift);
}

Vec3 Mover::load_drift() {
  const std::int32_t key = state_.get(drift_cache::key);
  if (key == 0) return {};
  if (key != drift_key(state_)) forget_drift();
  return state_.get(drift_cache::velocity);
}

void Mover::store_drift(Vec3 drift) {
  state_.set(drift_cache::velocity, drift);
  state_.set(drift_cache::key, drift == Vec3{} ? 0 : drift_key(state_));
}

/// Carries the capsule through the rest of the tick at this velocity, as a base would. Returns
/// false, with nothing moved, if something that moves otherwise is in the way.
bool Mover::join_frame(Vec3 frame) {
  const Vec3 delta = (frame - frame_) * time_left();
  if (!is_negligible(delta)) {
    track_capsule();
    Hit hit;
    if (!body_.sweep({body_.capsule, delta}, hit)) {
      body_.capsule.feet += delta;
    } else if (moves_with(body_, hit, frame)) {
      body_.slide(delta, hit.body);
    } else {
      return false;
    }
    state_.set(field::position, body_.capsule.feet);
    footing_ = {};
  }
  frame_ = frame;
  return true;
}

/// Takes back what the capsule has been carried ahead of its own time.
void Mover::leave_frame() {
  if (frame_ == Vec3{}) return;
  track_capsule();
  body_.slide(frame_ * -time_left());
  frame_ = {};
  state_.set(field::position, body_.capsule.feet);
  footing_ = {};
}

}  // namespace surefoot::detail
