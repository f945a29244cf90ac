#include "shared/src/protocol/pose_codec.hpp"

#include "shared/src/movement/axes.hpp"

namespace surefoot::detail {
namespace {

constexpr int velocity_order = 3;
constexpr int position_order = 2;
constexpr int yaw_order = 2;
constexpr int size_order = 8;

template <class T>
T units(float value, float unit, float limit) {
  return static_cast<T>(nearest(std::clamp(value * (1 / unit), -limit, limit)));
}

std::int8_t angle_units(float degrees) {
  return static_cast<std::int8_t>((yaw_to_steps(degrees) + 128) >> 8);
}

/// Where the mean of the two velocities would have taken the character along one axis.
std::int32_t expected(const PackedPose& pose, const Baseline& baseline, std::size_t axis) {
  constexpr std::int64_t centimetres_per_unit = 25;
  const std::int64_t ticks = baseline.age - pose.trail + baseline.pose.trail;
  const std::int64_t speeds = pose.velocity[axis] + baseline.pose.velocity[axis];
  return static_cast<std::int32_t>(baseline.pose.position[axis] + speeds * centimetres_per_unit *
                                                                      ticks /
                                                                      (2 * baseline.tick_rate));
}

void write_look(BitWriter& out, const PackedPose::Look& look, const PackedPose::Look& old) {
  out.number(look.mode);
  out.number(look.stance);
  if (out.flag(look.height != old.height)) out.number(look.height, size_order + 3);
  if (!out.flag(look.radius != old.radius || look.base != old.base ||
                look.teleports != old.teleports || look.shown != old.shown)) {
    return;
  }
  if (out.flag(look.radius != old.radius)) out.number(look.radius, size_order);
  out.delta(look.base, old.base);
  out.delta(look.teleports, old.teleports);
  if (!out.flag(look.shown != old.shown)) return;
  for (std::size_t i = 0; i < max_shown_words; ++i) {
    if (out.flag(look.shown[i] != old.shown[i])) out.bits(look.shown[i], 32);
  }
}

void read_look(BitReader& in, PackedPose::Look& look) {
  look.mode = static_cast<std::uint8_t>(in.number());
  look.stance = static_cast<std::uint8_t>(in.number());
  if (in.flag()) look.height = static_cast<std::uint16_t>(in.number(size_order + 3));
  if (!in.flag()) return;
  if (in.flag()) look.radius = static_cast<std::uint16_t>(in.number(size_order));
  look.base = in.delta(look.base);
  look.teleports = static_cast<std::uint8_t>(in.delta(look.teleports));
  if (!in.flag()) return;
  for (std::uint32_t& word : look.shown) {
    if (in.flag()) word = static_cast<std::uint32_t>(in.bits(32));
  }
}

}  // namespace

ShownWords::ShownWords(const Rules& rules) {
  for (const FieldInfo& info : rules.fields(Scope::state)) {
    for (std::size_t i = 0; info.shown && i < words_in(info.type) && count < slots.size(); ++i) {
      slots[count++] = static_cast<std::uint16_t>(info.slot + i);
    }
  }
}

PackedPose pack_pose(const Stage& stage, const ShownWords& shown, CharacterId id,
                     const State& state, Tick tick, Tick trail, BodyId base) {
  const Capsule capsule = capsule_of(state, stage.tuning.at(tick).values);
  PackedPose pose{.id = id};
  Vec3 feet = capsule.feet;
  if (Placement body; stage.place(base, tick, body)) {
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
  pose.look.radius = units<std::uint16_t>(capsule.radius, size_unit, 65535);
  pose.look.height = units<std::uint16_t>(capsule.height, size_unit, 65535);
  pose.look.mode = static_cast<std::uint8_t>(state.get(field::mode));
  pose.look.stance = static_cast<std::uint8_t>(state.get(field::stance));
  pose.look.teleports = static_cast<std::uint8_t>(state.get(field::teleports));
  for (std::size_t i = 0; i < shown.count; ++i)
    pose.look.shown[i] = Words::of(state)[shown.slots[i]];
  return pose;
}

void write_pose(BitWriter& out, const PackedPose& pose, const Baseline& baseline) {
  const PackedPose& old = baseline.pose;
  const bool look = pose.look != old.look;
  const bool moved = pose.position != old.position || pose.velocity != old.velocity ||
                     pose.yaw != old.yaw || pose.pitch != old.pitch;
  if (!out.flag(look || moved || pose.trail != old.trail)) return;
  out.number(pose.trail);
  if (out.flag(look)) write_look(out, pose.look, old.look);
  if (!out.flag(moved)) return;
  const auto write_axis = [&](std::size_t axis) {
    out.delta(pose.velocity[axis], old.velocity[axis], velocity_order);
    out.delta(pose.position[axis], expected(pose, baseline, axis), position_order);
  };
  write_axis(0);
  write_axis(2);
  if (out.flag(pose.velocity[1] != old.velocity[1] || pose.position[1] != old.position[1]))
    write_axis(1);
  out.delta(static_cast<std::int8_t>(pose.yaw - old.yaw), 0, yaw_order);
  out.delta(pose.pitch, old.pitch);
}

PackedPose read_pose(BitReader& in, const Baseline& baseline) {
  PackedPose pose = baseline.pose;
  if (!in.flag()) return pose;
  pose.trail = static_cast<std::uint8_t>(in.number());
  if (in.flag()) read_look(in, pose.look);
  if (!in.flag()) return pose;
  const auto read_axis = [&](std::size_t axis) {
    pose.velocity[axis] = static_cast<std::int16_t>(in.delta(pose.velocity[axis], velocity_order));
    pose.position[axis] = in.delta(expected(pose, baseline, axis), position_order);
  };
  read_axis(0);
  read_axis(2);
  if (in.flag()) read_axis(1);
  pose.yaw = static_cast<std::int8_t>(in.delta(pose.yaw, yaw_order));
  pose.pitch = static_cast<std::int8_t>(in.delta(pose.pitch));
  return pose;
}

}  // namespace surefoot::detail
