// Runs controllers side by side on the same inputs.
#pragma once

#include <functional>
#include <span>

#include "tools/bench/controller.hpp"

namespace surefoot::bench {

struct StepFigures {
  double step_us = 0;     // CPU time for one character and tick
  double distance_m = 0;  // horizontal, for one character in a second
  double grounded = 0;    // the share of steps that ended on a floor
};

/// The controllers take turns, half a second of play at a time. Each has `scene`'s characters.
std::vector<StepFigures> race(std::span<Controller* const> controllers, const Scene& scene,
                              Tick ticks, std::uint64_t seed,
                              const std::function<void(double share)>& progress);

/// A scene whose characters take the level's spawns in turn.
Scene scene_of(const World& world, int characters);

}  // namespace surefoot::bench
