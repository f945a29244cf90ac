#include "shared/src/protocol/pose_codec.hpp"

#include <algorithm>
#include <cstdlib>

#include "shared/src/sim/timeline.hpp"

namespace surefoot::detail {
namespace {

// The orders of the codes, chosen on the roaming bot's play at a baseline 200 ms old.
constexpr int velocity_order = 0;
constexpr int fall_order = 4;
constexpr int position_order = 1;
constexpr int yaw_order = 0;
constexpr int size_order = 10;

/// Where the mean of the two velocities would have taken the character along one axis.
std::int32_t expected(const PackedPose& pose, const Baseline& baseline, std::size_t axis) {
  constexpr std::int64_t centimetres_per_unit = 50;
  const std::int64_t ticks = baseline.age - pose.trail + baseline.pose.trail;
  const std::int64_t speeds = pose.velocity[axis] + baseline.pose.velocity[axis];
  const std::int64_t way = speeds * centimetres_per_unit * ticks;
  const std::int64_t length = floor_divide(std::abs(way), std::int64_t{2} * baseline.tick_rate);
  return static_cast<std::int32_t>(baseline.pose.position[axis] + (way < 0 ? -length : length));
}

/// `shown` is empty if none of its words has changed.
void write_look(PoseWriter& out, const PackedPose::Look& look, std::span<const std::uint32_t> shown,
                const Baseline& baseline) {
  const PackedPose::Look& old = baseline.pose.look;
  out.number(look.mode);
  out.number(look.stance);
  if (!out.flag(!look.same_size(old) || look.base != old.base || look.teleports != old.teleports ||
                !shown.empty())) {
    return;
  }
  if (out.flag(!look.same_size(old))) {
    for (const std::uint16_t length : look.size) out.number(length, size_order);
  }
  out.delta(look.base, old.base);
  out.delta(look.teleports, old.teleports);
  if (!out.flag(!shown.empty())) return;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    if (out.flag(shown[i] != baseline.shown[i])) out.bits(shown[i], 32);
  }
}

void read_look(BitReader& in, PackedPose::Look& look, std::span<std::uint32_t> shown) {
  look.mode = static_cast<std::uint8_t>(in.number());
  look.stance = static_cast<std::uint8_t>(in.number());
  if (look.stance > static_cast<std::uint8_t>(Stance::prone)) in.fail();
  if (!in.flag()) return;
  if (in.flag()) {
    for (std::uint16_t& length : look.size)
      length = static_cast<std::uint16_t>(in.number(size_order));
  }
  look.base = in.delta(look.base);
  look.teleports = static_cast<std::uint8_t>(in.delta(look.teleports));
  if (!in.flag()) return;
  for (std::uint32_t& word : shown) {
    if (in.flag()) word = static_cast<std::uint32_t>(in.bits(32));
  }
}

}  // namespace

// Inlining the whole path keeps the writer in registers.
[[gnu::flatten]] void write_pose(PoseWriter& out, const PackedPose& pose, const Baseline& baseline,
                                 std::span<const std::uint32_t> shown) {
  const PackedPose& old = baseline.pose;
  const auto differs = [&](std::size_t axis) {
    return pose.velocity[axis] != old.velocity[axis] || pose.position[axis] != old.position[axis];
  };
  const auto write_axis = [&](std::size_t axis, int order) {
    out.delta(pose.velocity[axis], old.velocity[axis], order);
    out.delta(pose.position[axis], expected(pose, baseline, axis), position_order);
  };
  if (std::equal(shown.begin(), shown.end(), baseline.shown)) shown = {};
  const bool look = pose.look != old.look || !shown.empty();
  const bool moved = differs(0) || differs(2) || pose.yaw != old.yaw;
  const bool more = pose.trail != 0 || look || differs(1) || pose.pitch != old.pitch;
  if (out.flag(more)) {
    out.number(pose.trail);
    if (out.flag(look)) write_look(out, pose.look, shown, baseline);
    if (out.flag(differs(1))) write_axis(1, fall_order);
    out.delta(pose.pitch, old.pitch);
  }
  if (out.flag(moved)) {
    write_axis(0, velocity_order);
    write_axis(2, velocity_order);
    out.delta(static_cast<std::int8_t>(pose.yaw - old.yaw), 0, yaw_order);
  }
}

PackedPose read_pose(BitReader& in, const Baseline& baseline, std::span<std::uint32_t> shown) {
  PackedPose pose = baseline.pose;
  std::copy_n(baseline.shown, shown.size(), shown.begin());
  const auto read_axis = [&](std::size_t axis, int order) {
    pose.velocity[axis] = static_cast<std::int16_t>(in.delta(pose.velocity[axis], order));
    pose.position[axis] = in.delta(expected(pose, baseline, axis), position_order);
  };
  pose.trail = 0;
  if (in.flag()) {
    pose.trail = static_cast<std::uint8_t>(in.number());
    if (in.flag()) read_look(in, pose.look, shown);
    if (in.flag()) read_axis(1, fall_order);
    pose.pitch = static_cast<std::int8_t>(in.delta(pose.pitch));
  }
  if (in.flag()) {
    read_axis(0, velocity_order);
    read_axis(2, velocity_order);
    pose.yaw = static_cast<std::int8_t>(in.delta(pose.yaw, yaw_order));
  }
  return pose;
}

}  // namespace surefoot::detail
