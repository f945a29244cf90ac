// Where a roaming bot heads: it wanders, avoids walls and voids, and visits water and platforms.
#pragma once

#include "shared/src/core/random.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

class BotCourse {
 public:
  explicit BotCourse(std::uint64_t seed) : random_(seed, 1) {}

  /// Advances by one move. `pushing` is true if the bot means to be moving.
  void update(const World& world, Tick tick, const State& state, bool pushing);

  float yaw() const { return yaw_; }
  /// True while it makes for water or a platform.
  bool has_goal() const { return goal_time_ > 0; }
  /// True for a moment when a jump might get it further.
  bool wants_jump() const { return wants_jump_; }
  /// True while it turns back from a drop.
  bool at_edge() const { return at_edge_; }

 private:
  void think(const World& world, Tick tick, const State& state, bool pushing);
  void choose_goal(const World& world, const Moment& moment, Vec3 feet);
  void turn_away(float least, float most);

  Random random_;
  bool started_ = false;
  float yaw_ = 0;
  float heading_ = 0;    // what the yaw eases towards
  float turn_rate_ = 0;  // degrees a second
  float think_time_ = 0;
  float goal_time_ = 0;
  int goal_ = 0;  // counts through the level's water, then its platforms
  int thoughts_blocked_ = 0;
  bool wants_jump_ = false;
  bool at_edge_ = false;
};

}  // namespace surefoot::detail
