#include "shared/src/sim/packed_pose.hpp"

#include "shared/src/core/axes.hpp"

namespace surefoot::detail {
namespace {

template <class T>
T units(float value, float unit, float limit) {
  return static_cast<T>(nearest(std::clamp(value * (1 / unit), -limit, limit)));
}

std::int8_t angle_units(float degrees) {
  return static_cast<std::int8_t>((yaw_to_steps(degrees) + 128) >> 8);
}

}  // namespace

PackedPose pack_pose(const WorldHistory& history, CharacterId id, const State& state,
                     const Capsule& capsule, Tick tick, Tick trail, BodyId base) {
  const Tuning& tuning = *history.at(tick).tuning;
  PackedPose pose{.id = id};
  Vec3 feet = state.get(field::position);
  if (Placement body; history.place(base, tick, body)) {
    feet = turned(feet - body.origin, -body.yaw);
    pose.look.base = static_cast<std::int32_t>(base);
  }
  const auto place = [](float metres) { return units<std::int32_t>(metres, position_unit, 1e9F); };
  const auto speed = [](float rate) { return units<std::int16_t>(rate, velocity_unit, 32000); };
  const Vec3 velocity = state.get(field::velocity);
  pose.position = {place(feet.x), place(feet.y), place(feet.z)};
  pose.velocity = {speed(velocity.x), speed(velocity.y), speed(velocity.z)};
  pose.yaw = angle_units(state.get(field::facing_yaw));
  pose.pitch = angle_units(state.get(field::facing_pitch));
  pose.trail = static_cast<std::uint8_t>(std::clamp<Tick>(trail, 0, 255));
  const auto size = [&](TuningField<float> length) {
    return units<std::uint16_t>(tuning.get(length), size_unit, 65535);
  };
  pose.look.size = {size(field::stand_height), size(field::crouch_height),
                    size(field::prone_height),
                    units<std::uint16_t>(capsule.radius, size_unit, 65535)};
  pose.look.mode = static_cast<std::uint8_t>(state.get(field::mode));
  const Stance stance = state.get(field::stance);
  pose.look.stance = static_cast<std::uint8_t>(
      stance == Stance::crouch || stance == Stance::prone ? stance : Stance::stand);
  // The other stances' heights only spare bits when the stance changes.
  pose.look.size[pose.look.stance] = units<std::uint16_t>(capsule.height, size_unit, 65535);
  pose.look.teleports = static_cast<std::uint8_t>(state.get(field::teleports));
  return pose;
}

}  // namespace surefoot::detail
