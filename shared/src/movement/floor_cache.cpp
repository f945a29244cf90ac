// Keeps the capsule in step with the state, and caches its floor from one move to the next.
#include <bit>

#include "shared/src/core/random.hpp"
#include "shared/src/core/rotation.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

constexpr std::uint32_t resting_bit = 1;
constexpr std::uint32_t valid_bit = 2;

std::uint64_t pair(float a, float b) {
  return std::uint64_t{std::bit_cast<std::uint32_t>(a)} << 32 | std::bit_cast<std::uint32_t>(b);
}

bool same(const Capsule& a, const Capsule& b) {
  return a.feet == b.feet && a.radius == b.radius && a.height == b.height;
}

}  // namespace

Capsule Mover::capsule() const {
  const Capsule wanted = capsule_of(state_, *tuning_);
  const float radius = bounded(wanted.radius, min_radius, max_radius);
  return {wanted.feet, radius, bounded(wanted.height, 2 * radius, max_height)};
}

void Mover::read_limits() {
  // A slope of exactly `max_slope` is a floor, however its normal was rounded.
  constexpr float slope_slack = 1e-5F;
  body_.step_height = bounded(tuned(field::step_height), 0, max_step_height);
  body_.min_floor_y =
      rotation(bounded(tuned(field::max_slope), 0, steepest_floor)).cos - slope_slack;
}

std::uint32_t Mover::floor_cache_key() const {
  const Capsule& at = body_.capsule;
  const std::uint64_t shape = mix(pair(at.radius, body_.step_height) ^ world_.level->hash) +
                              pair(at.height, tuned(field::max_slope));
  const std::uint64_t place = mix(pair(at.feet.x, at.feet.z)) + pair(0, at.feet.y);
  const auto hash = static_cast<std::uint32_t>(mix(shape * 0x9e3779b97f4a7c15 + place) >> 32);
  return (hash | valid_bit) & ~resting_bit;
}

void Mover::load_floor_cache() {
  read_limits();
  body_.capsule = capsule();
  const auto stored = static_cast<std::uint32_t>(state_.get(floor_cache::key));
  edited_ = (stored & ~resting_bit) != floor_cache_key();
  if (edited_) return;
  among_fixed_ = body_.among_fixed_things();
  footing_.clear = among_fixed_;
  const Vec3 normal = state_.get(floor_cache::normal);
  if (is_grounded() && state_.get(field::base) == BodyId{} && normal.y >= body_.min_floor_y) {
    footing_.floor = {
        normal, state_.get(floor_cache::height), {}, state_.get(place_fields::surface)};
    footing_.resting = (stored & resting_bit) != 0;
  }
}

void Mover::store_floor_cache() {
  track_capsule();
  const bool on_fixed_floor = footing_.floor.found() && footing_.floor.body == BodyId{};
  const Floor floor = footing_.clear && on_fixed_floor ? footing_.floor : Floor{{}, 0};
  const std::uint32_t resting = floor.found() && footing_.resting ? resting_bit : 0;
  state_.set(floor_cache::key,
             footing_.clear ? static_cast<std::int32_t>(floor_cache_key() | resting) : 0);
  state_.set(floor_cache::normal, floor.normal);
  state_.set(floor_cache::height, floor.height);
}

void Mover::track_capsule() {
  if (own_tuning_) {
    const Vec3 limits{body_.step_height, body_.min_floor_y, 0};
    read_limits();
    if (limits != Vec3{body_.step_height, body_.min_floor_y, 0}) footing_ = {};
  }
  const Capsule now = capsule();
  if (same(now, body_.capsule)) return;
  body_.capsule = now;
  footing_ = {};
}

void Mover::begin_motion() {
  track_capsule();
  if (footing_.clear) return;
  body_.expect(body_.capsule.radius, step_reach(body_));
  body_.touched = true;
  end_motion();
}

void Mover::end_motion() {
  if (body_.touched) {
    const Vec3 before = body_.capsule.feet;
    body_.push_out();
    if (body_.capsule.feet != before) footing_ = {};
  }
  footing_.clear = true;
  state_.set(field::position, body_.capsule.feet);
}

}  // namespace surefoot::detail
