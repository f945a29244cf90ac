#include "tools/bench/step_race.hpp"

#include "shared/src/core/random.hpp"
#include "tools/bench/timing.hpp"

namespace surefoot::bench {
namespace {

// Longer than any step, so it was a return to the spawn.
constexpr float teleport_distance = 5;

// Walks, sprints, turns and jumps: what all three controllers can do. It is blind, so that each
// gets the very same inputs, and it never rests, so that no step is free.
class Runner {
 public:
  Runner(std::uint64_t seed, std::size_t character) : random_(seed, character) {}

  Intent next(const Scene& scene) {
    if (--ticks_left_ < 0) {
      ticks_left_ = static_cast<int>(random_.between(1, 2) / scene.dt());
      yaw_ = random_.between(-180, 180);
      turn_ = random_.between(-40, 40);
      sprint_ = random_.chance(0.6);
    }
    yaw_ += turn_ * scene.dt();
    Intent intent{.jump = random_.chance(0.15 * scene.dt())};
    intent.input.set(field::forward, 1);
    intent.input.set(field::yaw, yaw_);
    hold(intent.input, flag::sprint, sprint_);
    hold(intent.input, flag::jump, intent.jump);
    intent.input = quantized(*scene.world.rules, intent.input);
    intent.wanted_velocity = look_direction(intent.input.get(field::yaw)) *
                             scene.get(sprint_ ? field::sprint_speed : field::walk_speed);
    return intent;
  }

 private:
  detail::Random random_;
  int ticks_left_ = 0;
  float yaw_ = 0;
  float turn_ = 0;
  bool sprint_ = false;
};

struct Lane {
  Controller* controller = nullptr;
  std::vector<Vec3> feet;
  double seconds = 0;
  double metres = 0;
  double grounded = 0;

  // Every character makes one step before any makes the next, as on a server.
  void run(Tick first_tick, const std::vector<Intent>& intents, std::vector<Footing>& footings) {
    const std::size_t count = feet.size();
    const double start = thread_seconds();
    Tick tick = first_tick;
    for (std::size_t row = 0; row < intents.size(); row += count, ++tick) {
      for (std::size_t i = 0; i < count; ++i) {
        footings[row + i] = controller->step(i, tick, intents[row + i]);
      }
    }
    seconds += thread_seconds() - start;

    for (std::size_t i = 0; i < footings.size(); ++i) {
      const Vec3 moved = footings[i].feet - feet[i % count];
      if (length(moved) < teleport_distance) metres += length(horizontal(moved));
      feet[i % count] = footings[i].feet;
      grounded += footings[i].grounded ? 1 : 0;
    }
  }
};

}  // namespace

std::vector<StepFigures> race(std::span<Controller* const> controllers, const Scene& scene,
                              Tick ticks, std::uint64_t seed,
                              const std::function<void(double)>& progress) {
  const std::size_t count = scene.spawns.size();
  std::vector<Runner> runners;
  for (std::size_t i = 0; i < count; ++i) runners.emplace_back(seed, i);
  std::vector<Lane> lanes;
  for (Controller* controller : controllers) lanes.push_back({controller, scene.spawns});

  const Tick turn_ticks = scene.world.tick_rate / 2;
  std::vector<Intent> intents(count * static_cast<std::size_t>(turn_ticks));
  std::vector<Footing> footings(intents.size());
  Tick done = 0;
  for (std::size_t round = 0; done < ticks; ++round, done += turn_ticks) {
    for (std::size_t i = 0; i < intents.size(); ++i) intents[i] = runners[i % count].next(scene);
    // Whoever goes first finds the inputs in the cache, so that falls to each in turn.
    for (std::size_t i = 0; i < lanes.size(); ++i) {
      lanes[(round + i) % lanes.size()].run(done + 1, intents, footings);
    }
    progress(static_cast<double>(done) / static_cast<double>(ticks));
  }

  const double steps = static_cast<double>(done) * static_cast<double>(count);
  std::vector<StepFigures> figures;
  figures.reserve(lanes.size());
  for (const Lane& lane : lanes) {
    figures.push_back({1e6 * lane.seconds / steps, lane.metres / steps * scene.world.tick_rate,
                       lane.grounded / steps});
  }
  return figures;
}

Scene scene_of(const World& world, int characters) {
  const std::vector<Spawn>& spawns = world.level->spawns;
  Scene scene{world};
  for (std::size_t i = 0; i < static_cast<std::size_t>(characters); ++i) {
    const State settled = spawn_state(world, spawns[i % spawns.size()]);
    scene.spawns.push_back(settled.get(field::position));
  }
  return scene;
}

}  // namespace surefoot::bench
