// Riding a moving body.
#include "shared/src/core/rotation.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

/// How far a point that is fixed to a body moves between two of its placements.
Vec3 carried(Vec3 point, const Placement& from, const Placement& to) {
  const Vec3 arm = point - from.origin;
  return (to.origin - from.origin) + (rotation(to.yaw - from.yaw).apply(arm) - arm);
}

}  // namespace

void Mover::follow_base() {
  const BodyId base = state_.get(field::base);
  if (base == BodyId{}) return;
  Placement before;
  Placement now;
  if (!body_.place(base, 1, before) || !body_.place(base, 0, now)) {
    return state_.set(field::base, {});
  }
  track_capsule();
  body_.expect(body_.capsule.radius, step_reach(body_));
  body_.slide(carried(body_.capsule.feet, before, now), base);
  state_.set(field::position, body_.capsule.feet);
  known_ = {};
}

Vec3 Mover::base_velocity() const {
  const BodyId base = state_.get(field::base);
  Placement before;
  Placement now;
  if (base == BodyId{} || !body_.place(base, 1, before) || !body_.place(base, 0, now)) return {};
  return carried(state_.get(field::position), before, now) / tick_time_;
}

void Mover::leave_base() {
  if (state_.get(field::base) == BodyId{}) return;
  set_velocity(velocity() + base_velocity());
  state_.set(field::base, {});
}

}  // namespace surefoot::detail
