// What surfaces and volumes do for as long as a character is on or in them.
#include "shared/src/movement/places.hpp"

#include <cmath>
#include <limits>

#include "shared/src/core/rotation.hpp"
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/stride.hpp"

namespace surefoot::detail {
namespace {

/// `largest` is the most that the field's type can hold.
double scaled(double value, float by, const FieldInfo& info, double largest) {
  return std::clamp(std::clamp(value * by, info.min, info.max), -largest, largest);
}

template <class T>
void scale_whole(Tuning& tuning, const FieldInfo& info, float by, double largest) {
  const TuningField<T> field{info.slot};
  const auto value = static_cast<double>(tuning.get(field));
  tuning.set(field, static_cast<T>(std::llround(scaled(value, by, info, largest))));
}

void scale(Tuning& tuning, const FieldInfo& info, float by) {
  switch (info.type) {
    case FieldType::boolean:
      if (by == 0) tuning.set(TuningField<bool>{info.slot}, false);
      return;
    case FieldType::int32:
      return scale_whole<std::int32_t>(tuning, info, by, std::numeric_limits<std::int32_t>::max());
    case FieldType::int64:
      return scale_whole<std::int64_t>(tuning, info, by, 9e18);
    case FieldType::real:
    case FieldType::vec3:
      for (int i = 0; i < (info.type == FieldType::vec3 ? 3 : 1); ++i) {
        const TuningField<float> field{static_cast<std::uint16_t>(info.slot + i)};
        const double value = scaled(tuning.get(field), by, info, std::numeric_limits<float>::max());
        tuning.set(field, static_cast<float>(value));
      }
  }
}

}  // namespace

void add_places(Rules& rules) {
  rules.add<SurfaceId, Scope::state>({"surface"});
  rules.add<std::int64_t, Scope::state>({"first_volumes"});
  rules.add<std::int64_t, Scope::state>({"last_volumes"});
  rules.add<std::int32_t, Scope::state>({"ladder"});
  rules.add<float, Scope::tuning>({"ladder_speed", false, 0, 1000}, 3);
  rules.add<float, Scope::tuning>({"ladder_jump_speed", false, 0, 1000}, 4);
  rules.add_mode({.name = "ladder", .run = plain_hook<run_ladder>()});
  rules.add_event("entered_volume");
  rules.add_event("left_volume");
}

void Mover::begin_among_places() {
  path_ = path_end();
  if (edited_) {
    if (world_.level->collision.surface != nullptr && is_grounded()) {
      // Only a look: the motion finds the floor again, once the capsule is out of any geometry.
      const bool touched = body_.touched;
      state_.set(place_fields::surface, probe_floor(body_, step_reach(body_)).floor.surface);
      body_.touched = touched;
    }
    follow_path();
  }
  if (const SurfaceId id = surface_of(state_); id != SurfaceId{}) {
    if (const SurfaceInfo* info = surface_info(*world_.level, id)) scale_tuning(info->factors);
  }
  if (!is_in_a_volume()) return;
  for (const VolumeId id : volumes_of(state_)) {
    if (const VolumeInfo* info = volume_info(*world_.level, id)) scale_tuning(info->factors);
  }
}

void Mover::scale_tuning(std::span<const Factor> factors) {
  const std::span fields = world_.rules->fields(Scope::tuning);
  for (const Factor& factor : factors) {
    const auto info = std::ranges::lower_bound(fields, factor.slot, {}, &FieldInfo::slot);
    if (info != fields.end() && info->slot == factor.slot && std::isfinite(factor.by)) {
      scale(step_.tuning(), *info, factor.by);
    }
  }
}

Vec3 Mover::carry() const {
  const SurfaceId id = surface_of(state_);
  const SurfaceInfo* info = id == SurfaceId{} ? nullptr : surface_info(*world_.level, id);
  if (info == nullptr || info->carry == Vec3{}) return {};
  const BodyId base = state_.get(field::base);
  Placement placement;
  const bool turns = base != BodyId{} && body_.place(base, 0, placement);
  return horizontal(turns ? rotation(placement.yaw).apply(info->carry) : info->carry);
}

/// A belt is a base that is always in one place. It carries by a stride, to follow its slope.
void Mover::ride_belt() {
  const Vec3 velocity = carry();
  if (velocity == Vec3{}) return;
  begin_motion();
  body_.heading = velocity;
  if (find_floor()) {
    const Stride result = stride(body_, footing_.floor, velocity * tick_time_, is_guarded());
    footing_ = {result.floor};
    frame_ += result.travelled / tick_time_;
    if (result.floor.found()) stand_on(result.floor);
  }
  end_motion();
}

}  // namespace surefoot::detail

namespace surefoot {

SurfaceId surface_of(const State& state) { return state.get(detail::place_fields::surface); }

SurfaceId Step::surface() const { return surface_of(mover_.state_); }

VolumeList Step::volumes() const { return volumes_of(mover_.state_); }

const SurfaceInfo* Step::info(SurfaceId id) const { return surface_info(*mover_.world_.level, id); }

const VolumeInfo* Step::info(VolumeId id) const { return volume_info(*mover_.world_.level, id); }

std::span<const Marker> Step::markers() const { return mover_.world_.level->markers; }

}  // namespace surefoot
