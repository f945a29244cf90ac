#include "shared/src/sim/keyframe.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

template <class Axis>
Vec3 by_axis(const Axis& axis) {
  return {static_cast<float>(axis(0)), static_cast<float>(axis(1)), static_cast<float>(axis(2))};
}

}  // namespace

Rounded rounded(Vec3 value, double unit) {
  const auto units = [unit](float axis) {
    constexpr double most = 1 << 29;
    return static_cast<std::int32_t>(std::lround(std::clamp(axis / unit, -most, most)));
  };
  return {units(value.x), units(value.y), units(value.z)};
}

Vec3 unrounded(const Rounded& value, double unit) {
  return by_axis([&](std::size_t i) { return value[i] * unit; });
}

// On whole ticks this is what a hook gets by adding the acceleration and then moving.
Vec3 position_after(const Keyframe& key, double ticks, int tick_rate) {
  const double dt = 1.0 / tick_rate;
  const double time = ticks * dt;
  const double coasted = time * entity_velocity_unit;
  const double gained = time * (time + dt) * (entity_acceleration_unit / 2);
  return by_axis([&](std::size_t i) {
    return key.position[i] * entity_position_unit +
           (static_cast<double>(key.velocity[i]) + key.drift[i]) * coasted +
           key.acceleration[i] * gained;
  });
}

Vec3 velocity_after(const Keyframe& key, double ticks, int tick_rate) {
  const double gained = ticks / tick_rate * entity_acceleration_unit;
  return by_axis([&](std::size_t i) {
    return key.velocity[i] * entity_velocity_unit + key.acceleration[i] * gained;
  });
}

bool is_at_rest(const Keyframe& key) {
  for (std::size_t i = 0; i < 3; ++i) {
    if (key.acceleration[i] != 0 || std::int64_t{key.velocity[i]} + key.drift[i] != 0) return false;
  }
  return true;
}

ShownKinds::ShownKinds(const Rules& rules) {
  for (const RuleTables::EntityKind& kind : RuleTables::of(rules).kinds) {
    std::vector<ShownWord>& words = kinds_.emplace_back();
    for (const FieldInfo& info : kind.fields) {
      for (std::size_t i = info.slot; info.shown && i < info.slot + words_in(info.type); ++i)
        words.push_back({static_cast<std::uint16_t>(i), info.blended, kind.initial[i]});
    }
  }
}

}  // namespace surefoot::detail
