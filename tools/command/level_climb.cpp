#include "tools/command/level_climb.hpp"

#include <algorithm>
#include <limits>

namespace surefoot::cli {
namespace {

constexpr int wall_headings = 8;
constexpr float wall_distance = 2.5F;
// Added to the reach of a jump, and to the depth of a floor, m.
constexpr float climb_margin = 0.1F;
constexpr int most_jumps_without_gain = 2;

/// The highest that a jump can put the feet, on a ledge whose rim the round foot catches.
float jump_reach(const Tuning& tuning) {
  const float speed = tuning.get(field::jump_speed);
  const float gravity = std::max(tuning.get(field::gravity), 0.001F);
  return speed * speed / (2 * gravity) + tuning.get(field::radius) + climb_margin;
}

float heading(int index) { return 360.0F * static_cast<float>(index) / wall_headings - 180; }

/// The headings in which a level line of this length meets a surface.
std::vector<float> blocked_headings(const LevelGauge& gauge, Vec3 from, float distance) {
  std::vector<float> headings;
  for (int i = 0; i < wall_headings; ++i) {
    const float yaw = heading(i);
    if (gauge.crosses(from, from + look_direction(yaw) * distance)) headings.push_back(yaw);
  }
  return headings;
}

/// True if the capsule is by a wall, with no ground under its axis and no room to move onto any.
bool is_on_wall(const LevelGauge& gauge, const Tuning& tuning, Vec3 feet) {
  const float radius = tuning.get(field::radius);
  const float step = tuning.get(field::step_height) + climb_margin;
  // On a slope or on stairs, the round foot holds the axis above the ground.
  const float depth = step + radius / cos_degrees(tuning.get(field::max_slope));
  const Vec3 center = feet + Vec3{0, radius, 0};
  if (gauge.crosses(center, center - Vec3{0, depth, 0})) return false;

  const Vec3 raised = center + Vec3{0, step, 0};
  for (int i = 0; i < wall_headings; ++i) {
    const Vec3 beside = raised + look_direction(heading(i)) * (1.2F * radius);
    const bool has_ground = gauge.crosses(beside, {beside.x, feet.y - climb_margin, beside.z});
    if (has_ground && gauge.clearance({beside, 0.9F * radius, 2 * radius}, climb_margin) > 0)
      return false;
  }
  return !blocked_headings(gauge, raised, 2 * radius).empty();
}

}  // namespace

bool ClimbWatch::update(const Tuning& tuning, const State& state, bool grounded) {
  const Vec3 feet = state.get(field::position);
  const bool carried =
      state.get(field::mode) == mode::swimming || state.get(field::base) != BodyId{};
  if (!grounded && !carried) return false;
  if (carried || feet.y < floor_height_ || !is_on_wall(gauge_, tuning, feet))
    floor_height_ = feet.y;
  return feet.y - floor_height_ > jump_reach(tuning);
}

std::vector<float> walls_near(const LevelGauge& gauge, const Tuning& tuning, Vec3 feet) {
  return blocked_headings(gauge, feet + Vec3{0, jump_reach(tuning), 0},
                          wall_distance + tuning.get(field::radius));
}

Pilot climbing_bot(float yaw) {
  return [yaw, best = std::numeric_limits<float>::lowest(), jumps_without_gain = 0](
             const World&, Tick, const State& state, surefoot::Command& command) mutable {
    Input& input = command.input;
    const bool jump = state.get(field::mode) == mode::walking && !held(input, flag::jump);
    input.set(field::forward, 1);
    input.set(field::yaw, yaw);
    hold(input, flag::jump, jump);
    if (!jump) return;
    const float height = state.get(field::position).y;
    jumps_without_gain = height > best + climb_margin ? 0 : jumps_without_gain + 1;
    best = std::max(best, height);
    command.last = jumps_without_gain > most_jumps_without_gain;
  };
}

}  // namespace surefoot::cli
