#include "shared/src/pilot/bot_course.hpp"

#include <algorithm>
#include <optional>

#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {
namespace {

// Looking round only a few times a second keeps a thousand bots cheap, and is as slow as a person.
constexpr float think_interval = 0.25F;
constexpr float max_turn_rate = 300;
constexpr float goal_range = 60;
constexpr float goal_patience = 12;
constexpr float deepest_drop = 30;

float wrapped(float degrees) {
  if (degrees > 180) return degrees - 360;
  return degrees < -180 ? degrees + 360 : degrees;
}

// The yaw that looks along a direction, to within 5 degrees, from exact arithmetic alone.
float yaw_towards(Vec3 direction) {
  const float size = std::abs(direction.x) + std::abs(direction.z);
  if (!(size > 1e-6F)) return 0;
  const float from_ahead = 90 * (1 + direction.z / size);
  return direction.x > 0 ? -from_ahead : from_ahead;
}

bool ray(const World& world, const Moment& moment, Vec3 origin, Vec3 delta, Hit& hit) {
  const Collision& collision = world.level->collision;
  if (collision.ray != nullptr) return collision.ray(collision.user, moment, origin, delta, hit);
  return collision.sweep(collision.user, moment, {{origin, 0.01F, 0.02F}, delta}, hit);
}

std::optional<Vec3> goal_place(const World& world, const Moment& moment, int goal) {
  const LevelDef* def = world.level->mesh.get();
  if (def == nullptr) return std::nullopt;
  const int pools = static_cast<int>(def->water.size());
  if (goal < pools) return def->water[static_cast<std::size_t>(goal)].center;
  const auto index = static_cast<std::size_t>(goal - pools);
  if (index >= def->platforms.size()) {
    const std::size_t volume = index - def->platforms.size();
    if (volume >= def->volumes.size() || def->volumes[volume].kill) return std::nullopt;
    const Volume& aim = def->volumes[volume];
    return aim.points.empty() ? aim.center : aim.center + turned(aim.points.front(), aim.yaw);
  }
  const Collision& collision = world.level->collision;
  Placement placement;
  if (collision.place == nullptr ||
      !collision.place(collision.user, moment, BodyId{goal - pools + 1}, placement)) {
    return std::nullopt;
  }
  return placement.origin;
}

}  // namespace

void BotCourse::update(const World& world, Tick tick, const State& state, bool pushing) {
  if (!started_) {
    started_ = true;
    yaw_ = wrapped(std::fmod(state.get(field::facing_yaw), 360.0F));
    heading_ = random_.between(-180, 180);
    think_time_ = random_.between(0, think_interval);
  }
  const float dt = 1 / static_cast<float>(world.tick_rate);
  wants_jump_ = false;
  goal_time_ = std::max(0.0F, goal_time_ - dt);
  think_time_ -= dt;
  if (think_time_ <= 0) {
    think_time_ += think_interval;
    think(world, tick, state, pushing);
  }
  const float error = wrapped(heading_ - yaw_);
  if (std::abs(error) < 0.5F && std::abs(turn_rate_) < 5) {
    turn_rate_ = 0;  // a hand comes to rest
    return;
  }
  const float wanted_rate = std::clamp(4 * error, -max_turn_rate, max_turn_rate);
  turn_rate_ += (wanted_rate - turn_rate_) * std::min(1.0F, 15 * dt);
  yaw_ = wrapped(yaw_ + turn_rate_ * dt);
}

void BotCourse::think(const World& world, Tick tick, const State& state, bool pushing) {
  const Moment moment{tick, world.tick_rate, world.state};
  const Vec3 feet = state.get(field::position);
  const float speed = length(horizontal(state.get(field::velocity)));
  const bool swimming = state.get(field::mode) == mode::swimming;
  const bool in_volume = volumes_of(state).count > 0;
  if (swimming || state.get(field::base) != BodyId{} || state.get(field::mode) == mode::ladder) {
    goal_time_ = 0;
  } else if (!has_goal() && random_.chance(0.015)) {
    choose_goal(world, moment, feet);
  }
  if (!pushing || std::abs(wrapped(heading_ - yaw_)) > (at_edge_ ? 30 : 60)) return;
  at_edge_ = false;

  // Mud or ice can keep it slow, and a climb is not sideways. Turning round would only trap it.
  const bool climbing = state.get(field::mode) == mode::ladder;
  const float least_speed = in_volume || surface_of(state) != SurfaceId{} ? 0.1F : 1;
  const float progress = climbing ? std::abs(state.get(field::velocity).y) : speed;
  thoughts_blocked_ = progress < least_speed ? thoughts_blocked_ + 1 : 0;
  wants_jump_ = thoughts_blocked_ == 2;
  if (thoughts_blocked_ > (has_goal() || swimming ? 3 : 2)) {
    thoughts_blocked_ = 0;
    goal_time_ = 0;
    return turn_away(80, 180);
  }
  if (const std::optional<Vec3> goal =
          has_goal() ? goal_place(world, moment, goal_) : std::nullopt) {
    heading_ = yaw_towards(*goal - feet);
    return;
  }
  if (swimming || climbing) return;  // straight on leads to a bank, or to the top

  // It overlooks some walls and edges, since those are where movement is put to the test.
  const Vec3 eye = feet + Vec3{0, 0.6F, 0};
  const Vec3 ahead = look_direction(yaw_) * (1 + 0.6F * speed);
  Hit hit;
  if (ray(world, moment, eye, ahead, hit)) {
    if (std::abs(hit.normal.y) < 0.7F && random_.chance(0.5)) {
      const Vec3 normal = normalized(horizontal(hit.normal));
      heading_ = yaw_towards(ahead - normal * (1.5F * dot(ahead, normal)));
    }
  } else if (!ray(world, moment, eye + ahead, {0, -deepest_drop, 0}, hit)) {
    at_edge_ = random_.chance(0.9);
    if (at_edge_) turn_away(120, 180);
  } else if (random_.chance(0.15)) {
    turn_away(5, 70);
  }
}

void BotCourse::choose_goal(const World& world, const Moment& moment, Vec3 feet) {
  const LevelDef* def = world.level->mesh.get();
  if (def == nullptr) return;
  const std::size_t goals = def->water.size() + def->platforms.size() + def->volumes.size();
  if (goals == 0) return;
  goal_ = random_.below(static_cast<int>(goals));
  const std::optional<Vec3> place = goal_place(world, moment, goal_);
  if (place && length(*place - feet) < goal_range) goal_time_ = goal_patience;
}

void BotCourse::turn_away(float least, float most) {
  const float angle = random_.between(least, most);
  heading_ = wrapped(yaw_ + (random_.chance(0.5) ? angle : -angle));
}

}  // namespace surefoot::detail
