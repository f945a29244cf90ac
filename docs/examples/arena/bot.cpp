#include "bot.hpp"

#include <numbers>

#include "route.hpp"

namespace arena {
namespace {

class Bot {
 public:
  Bot(const Arena& arena, std::uint64_t seed, const Client& client)
      : arena_(arena), client_(client), random_(seed), route_(random_()) {}

  void operator()(const World& world, Tick tick, const State& state, Command& command) {
    Input& input = command.input;
    input.set(field::buttons, 0);
    const Vec3 eyes = eye(capsule_of(state, *world.tuning));
    const Vec3 way = route_.follow(world, tick, state);

    // True about this often, and never much sooner or later.
    const auto every = [&](float seconds, Tick& due) {
      if (tick < due) return false;
      const bool first = due == 0;
      due = tick + std::lround(seconds * static_cast<float>(world.tick_rate) *
                               (first ? between(0, 1) : between(0.7F, 1.3F)));
      return !first;
    };
    if (every(0.25F, next_look_)) target_ = find_target(world, tick, eyes);
    look_along(target_ ? *target_ - eyes : way, input);

    if (every(2, next_projectile_)) {
      fire_projectile(world, tick, eyes, input);
    } else if (target_ && every(3, next_shot_)) {
      target_ = find_target(world, tick, eyes, 0);
      if (target_) look_along(*target_ - eyes, input);
      hold(input, arena_.rifle.trigger.button);
    }
    if (every(20, next_wall_)) hold(input, arena_.walls.trigger.button);
    if (every(40, next_class_)) command.request(arena_.deathmatch.change_class);
    run_along(way, input);
  }

 private:
  void fire_projectile(const World& world, Tick tick, Vec3 eyes, Input& input) {
    const float choice = between(0, 1);
    if (choice < 0.1F) {  // a rocket jump
      input.set(field::pitch, -90);
      hold(input, flag::jump);
    } else if (const auto target = find_target(world, tick, eyes, 1 / Rocket::speed)) {
      look_along(*target - up * 0.7F - eyes, input);  // at the legs, so that a miss still splashes
    }
    hold(input, choice < 0.7F ? arena_.rocket.trigger.button : arena_.grenade.trigger.button);
  }

  /// Roughly where the nearest enemy in sight will be once a shot gets there, at so many seconds a
  /// metre; or else a wall to knock down.
  std::optional<Vec3> find_target(const World& world, Tick tick, Vec3 eyes, float slowness = 0) {
    std::optional<Vec3> nearest;
    const auto nearer = [&](Vec3 place) {
      return !nearest || length(place - eyes) < length(*nearest - eyes);
    };
    for (const Pose& pose : std::span(poses_).first(client_.poses(poses_))) {
      const Vec3 place = middle(pose.capsule);
      if (pose.character == client_.character() || !nearer(place)) continue;
      if (!in_sight(world, tick, eyes, place)) continue;
      nearest = place + horizontal(pose.velocity) * (length(place - eyes) * slowness);
    }
    if (nearest) return *nearest + Vec3{between(-1, 1), between(-1, 1), between(-1, 1)} * shake;
    for (const AddedBody& wall : world.bodies->all()) {
      if (wall.stands_at(tick) && nearer(wall.def.center)) nearest = wall.def.center;
    }
    return nearest;
  }

  // Input is rounded before any step sees it, so a bot may use std::atan2 though a hook may not.
  static void look_along(Vec3 way, Input& input) {
    constexpr float degrees = 180 / std::numbers::pi_v<float>;
    input.set(field::yaw, std::atan2(-way.x, -way.z) * degrees);
    input.set(field::pitch, std::atan2(way.y, length(horizontal(way))) * degrees);
  }

  /// The stick is relative to the view, so a bot runs one way while it aims another.
  static void run_along(Vec3 way, Input& input) {
    const Vec3 stick = turned(way, -input.get(field::yaw));
    input.set(field::forward, -stick.z);
    input.set(field::right, stick.x);
    hold(input, flag::sprint);
  }

  float between(float low, float high) {
    return std::lerp(low, high, static_cast<float>(random_() % 1000) / 1000);
  }

  static constexpr float shake = 0.7F;  // how far its aim is off, m

  const Arena& arena_;
  const Client& client_;
  std::mt19937_64 random_;
  Route route_;
  std::vector<Pose> poses_ = std::vector<Pose>(128);
  std::optional<Vec3> target_;
  Tick next_look_ = 0, next_projectile_ = 0, next_shot_ = 0, next_wall_ = 0, next_class_ = 0;
};

}  // namespace

BotMaker bots(const Arena& arena) {
  return [&arena](std::uint64_t seed, Client& client) -> Pilot { return Bot(arena, seed, client); };
}

}  // namespace arena
