#include <algorithm>

#include "shared/src/program/progress.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/step_race.hpp"

namespace surefoot::bench {
namespace {

struct Entrant {
  std::string prefix;
  std::string name;
  std::unique_ptr<Controller> controller;
};

// A long fall through empty space is nearly free for any controller, and would thin out the work.
float just_under(const Level& level) {
  float lowest = level.spawns.front().position.y;
  for (const Triangle& t : level.mesh->triangles) lowest = std::min({lowest, t.a.y, t.b.y, t.c.y});
  return std::max(lowest - 1, level.kill_height);
}

std::vector<Entrant> make_entrants(const Scene& scene, [[maybe_unused]] bool peers) {
  std::vector<Entrant> entrants(3);
  entrants[0] = {"", "Surefoot", make_surefoot(scene)};
  entrants[1] = {"jolt_", "Jolt"};
  entrants[2] = {"bullet_", "Bullet"};
#ifdef SUREFOOT_HAS_JOLT
  if (peers && __builtin_cpu_supports("avx2")) entrants[1].controller = make_jolt(scene);
#endif
#ifdef SUREFOOT_HAS_BULLET
  if (peers) entrants[2].controller = make_bullet(scene);
#endif
  return entrants;
}

}  // namespace

Result<Figures> measure_step(const Settings& settings) {
  // The peers have no water or platforms, so nobody gets any.
  const Level& given = *settings.world.level;
  const Result<Level> level = make_level({.name = given.name,
                                          .triangles = given.mesh->triangles,
                                          .spawns = given.spawns,
                                          .kill_height = just_under(given)});
  if (!level) return level.status();
  World world = settings.world;
  world.level = &*level;
  const Scene scene = scene_of(world, settings.characters);

  const std::vector<Entrant> entrants = make_entrants(scene, settings.peers);
  std::vector<Controller*> controllers;
  for (const Entrant& entrant : entrants) {
    if (entrant.controller) controllers.push_back(entrant.controller.get());
  }
  cli::Progress progress("Stepping");
  const std::vector<StepFigures> results =
      race(controllers, scene, static_cast<Tick>(settings.duration * world.tick_rate),
           settings.seed, [&](double share) { progress.update(share); });

  Figures figures = {{"triangles", scene.triangles().size(), "in the level"},
                     {"characters", settings.characters, "for each controller"}};
  std::size_t next = 0;
  for (const Entrant& entrant : entrants) {
    const StepFigures result = entrant.controller ? results[next++] : StepFigures{};
    const auto add = [&](const std::string& key, double value, const std::string& meaning) {
      figures.push_back({entrant.prefix + key,
                         entrant.controller ? std::optional(value) : std::nullopt,
                         entrant.name + ": " + meaning});
    };
    add("step_us", result.step_us, "CPU time for one character's tick");
    add("distance_m_per_s", result.distance_m, "ground covered");
    add("grounded_share", result.grounded, "steps that ended on a floor");
    if (!entrant.prefix.empty()) {
      add("step_ratio", result.step_us / results[0].step_us, "its time over ours");
    }
  }
  return figures;
}

}  // namespace surefoot::bench
