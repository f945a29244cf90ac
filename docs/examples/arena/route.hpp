// Where a bot goes. The level's markers that share a name starting with "route" are one route.
#pragma once

#include <deque>
#include <random>
#include <surefoot/pose.hpp>

#include "trigger.hpp"

namespace arena {

inline bool in_sight(const World& world, Tick tick, Vec3 from, Vec3 to) {
  return !raycast(world, tick, {from, normalized(to - from), length(to - from)}, {});
}

class Route {
 public:
  explicit Route(std::uint64_t seed) : random_(seed) {}

  /// Call it once a move. It gives the way to run, as a horizontal unit vector.
  Vec3 follow(const World& world, Tick tick, const State& state) {
    const Vec3 feet = state.get(field::position);
    const bool teleported = length(feet - last_feet_) > 3;  // or respawned
    last_feet_ = feet;
    if (teleported || tick > give_up_at_) points_.clear();

    if (points_.empty() || length(horizontal(points_.front() - feet)) < 0.8F) {
      if (!points_.empty()) points_.pop_front();
      if (points_.empty()) choose(world, tick, feet);
      give_up_at_ = tick + patience * world.tick_rate;
    }
    return normalized(horizontal(points_.front() - feet));
  }

 private:
  static constexpr Tick patience = 6;  // seconds for each point

  /// Any route whose start can be seen from here, or else a spawn point to run to.
  void choose(const World& world, Tick tick, Vec3 feet) {
    const Level& level = *world.level;
    std::vector<Name> routes;
    Name previous;
    for (const Marker& marker : level.markers) {
      const bool starts = marker.name.starts_with("route") && marker.name != previous;
      if (starts && in_sight(world, tick, feet + up, marker.position + up)) {
        routes.emplace_back(marker.name);
      }
      previous = marker.name;
    }
    if (routes.empty()) {
      points_.push_back(level.spawns[random_() % level.spawns.size()].position);
      return;
    }
    const Name route = routes[random_() % routes.size()];
    for (const Marker& marker : level.markers) {
      if (marker.name == route) points_.push_back(marker.position);
    }
  }

  std::mt19937_64 random_;
  std::deque<Vec3> points_;
  Vec3 last_feet_;
  Tick give_up_at_ = 0;
};

}  // namespace arena
