// Finds walls that can be climbed, by jumping from one narrow foothold to the next.
#pragma once

#include <limits>
#include <vector>

#include "surefoot/pilot.hpp"
#include "tools/command/level_gauge.hpp"

namespace surefoot::cli {

/// Watches one character for footholds that no jump from open floor could reach.
class ClimbWatch {
 public:
  ClimbWatch(const LevelGauge& gauge, Vec3 start) : gauge_(gauge), floor_height_(start.y) {}

  /// Call it after every move. Returns true if the character stands on such a foothold.
  bool update(const Tuning& tuning, const State& state, bool grounded);
  /// Accepts the next foothold at any height, because the level itself lifted the character.
  void excuse() { floor_height_ = std::numeric_limits<float>::infinity(); }

 private:
  const LevelGauge& gauge_;
  float floor_height_;  // of the last place that was not a foothold on a wall
};

/// The headings, in degrees, of the walls within a few steps of a character that stands at `feet`.
std::vector<float> walls_near(const LevelGauge& gauge, const Tuning& tuning, Vec3 feet);

/// Pushes along this heading and jumps whenever it can, until its jumps stop gaining height.
Pilot climbing_bot(float yaw);

}  // namespace surefoot::cli
