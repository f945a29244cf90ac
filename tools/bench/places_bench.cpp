#include <algorithm>
#include <array>

#include "shared/src/core/random.hpp"
#include "shared/src/program/progress.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/step_race.hpp"

namespace surefoot::bench {
namespace {

constexpr int volume_count = 10'000;
constexpr int body_count = 5000;
// From the middle to the walls, and to the nearest and farthest of the things beyond them, m.
constexpr float yard = 20;
constexpr float nearest = 35;
constexpr float farthest = 400;

// A nearly empty floor is the cheapest to walk on, so any cost shows at its largest.
LevelDef walled_yard() {
  LevelDef def;
  add_box(def, {{0, -0.5F, 0}, {2 * yard, 1, 2 * yard}});
  for (const float side : {-yard, yard}) {
    add_box(def, {{side, 3, 0}, {1, 6, 2 * yard}});
    add_box(def, {{0, 3, side}, {2 * yard, 6, 1}});
  }
  return def;
}

// They lie all round the yard and at its height, so that no single box can rule them all out.
Box box_outside(detail::Random& random) {
  Vec3 center;
  while (std::max(std::abs(center.x), std::abs(center.z)) < nearest) {
    center = {random.between(-farthest, farthest), random.between(0, 4),
              random.between(-farthest, farthest)};
  }
  return {center, {random.between(0.5F, 5), random.between(0.5F, 5), random.between(0.5F, 5)}};
}

}  // namespace

Result<Figures> measure_places(const Settings& settings) {
  detail::Random random(settings.seed);
  LevelDef def = walled_yard();
  const Result<Level> plain = make_level(def);
  if (!plain) return plain.status();
  for (int i = 0; i < volume_count; ++i) {
    const Box box = box_outside(random);
    def.volumes.push_back({"zone", box.center, box.size, random.between(0, 360)});
  }
  const Result<Level> crowded = make_level(def);
  if (!crowded) return crowded.status();
  Bodies bodies;
  for (int i = 0; i < body_count; ++i) {
    const Box box = box_outside(random);
    const Result<BodyId> added = bodies.add({box.center, box.size, random.between(0, 360)}, 0);
    if (!added) return added.status();
  }

  World world = settings.world;
  world.level = &*plain;
  const Scene scene = scene_of(world, settings.characters);
  world.level = &*crowded;
  world.bodies = &bodies;
  const auto without = make_surefoot(scene);
  const auto with = make_surefoot({world, scene.spawns});
  cli::Progress progress("Stepping");
  const std::vector<StepFigures> results =
      race(std::array{without.get(), with.get()}, scene,
           static_cast<Tick>(settings.duration * world.tick_rate), settings.seed,
           [&](double share) { progress.update(share); });
  return Figures{{"volumes", volume_count, "round the yard, and never touched"},
                 {"bodies", body_count, "the same"},
                 {"plain_step_us", results[0].step_us, "CPU time for one tick without them"},
                 {"places_step_us", results[1].step_us, "with them"},
                 {"places_ratio", results[1].step_us / results[0].step_us, "with over without"}};
}

}  // namespace surefoot::bench
