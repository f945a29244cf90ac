#include "shared/src/core/random.hpp"
#include "shared/src/program/progress.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/step_race.hpp"
#include "tools/bench/timing.hpp"

namespace surefoot::bench {
namespace {

constexpr int small_triangles = 5000;
constexpr float cell_size = 1;

// Every wave repeats within the small terrain, so both terrains have the same slopes.
Vec3 terrain_corner(int column, int row) {
  const float x = cell_size * static_cast<float>(column);
  const float z = cell_size * static_cast<float>(row);
  const float hills = 1.2F * sin_degrees(14.4F * x) * cos_degrees(14.4F * z);
  const float bumps = 0.12F * sin_degrees(72 * x + 36 * z);
  return {x, hills + bumps, z};
}

// Characters start all over it, so that the large terrain does not fit in the cache.
LevelDef terrain(int triangles, const Settings& settings) {
  const int cells = static_cast<int>(std::ceil(std::sqrt(triangles / 2.0)));
  LevelDef def;
  for (int row = 0; row < cells; ++row) {
    for (int column = 0; column < cells; ++column) {
      const Vec3 near = terrain_corner(column, row);
      const Vec3 far = terrain_corner(column + 1, row + 1);
      def.triangles.push_back({near, terrain_corner(column, row + 1), far});
      def.triangles.push_back({near, far, terrain_corner(column + 1, row)});
    }
  }
  const float side = cell_size * static_cast<float>(cells);
  for (const float edge : {0.0F, side}) {
    add_box(def, {{edge, 0, side / 2}, {1, 20, side}});
    add_box(def, {{side / 2, 0, edge}, {side, 20, 1}});
  }
  detail::Random random(settings.seed);
  for (int i = 0; i < settings.characters; ++i) {
    const int column = 2 + random.below(cells - 4);
    const int row = 2 + random.below(cells - 4);
    def.spawns.push_back({terrain_corner(column, row) + Vec3{0, 0.2F, 0}});
  }
  return def;
}

}  // namespace

Result<Figures> measure_terrain(const Settings& settings) {
  const Result<Level> small = make_level(terrain(small_triangles, settings));
  if (!small) return small.status();
  LevelDef large_def = terrain(settings.terrain_triangles, settings);
  const double start = thread_seconds();
  const Result<Level> large = make_level(std::move(large_def));
  const double load_seconds = thread_seconds() - start;
  if (!large) return large.status();

  World world = settings.world;
  world.level = &*small;
  const Scene small_scene = scene_of(world, settings.characters);
  world.level = &*large;
  const Scene large_scene = scene_of(world, settings.characters);
  const std::unique_ptr<Controller> on_small = make_surefoot(small_scene);
  const std::unique_ptr<Controller> on_large = make_surefoot(large_scene);
  cli::Progress progress("Stepping");
  const std::vector<StepFigures> results =
      race(std::array{on_small.get(), on_large.get()}, large_scene,
           static_cast<Tick>(settings.duration * world.tick_rate), settings.seed,
           [&](double share) { progress.update(share); });

  return Figures{{"triangles", large_scene.triangles().size(), "in the large terrain"},
                 {"load_s", load_seconds, "CPU time to build its collision from triangles"},
                 {"step_us", results[1].step_us, "CPU time for one character's tick on it"},
                 {"distance_m_per_s", results[1].distance_m, "ground covered"},
                 {"grounded_share", results[1].grounded, "steps that ended on a floor"},
                 {"small_triangles", small_scene.triangles().size(), "in the small terrain"},
                 {"small_step_us", results[0].step_us, "CPU time for one character's tick on it"},
                 {"small_distance_m_per_s", results[0].distance_m, "ground covered"},
                 {"small_grounded_share", results[0].grounded, "steps that ended on a floor"},
                 {"step_ratio", results[1].step_us / results[0].step_us, "large over small"}};
}

}  // namespace surefoot::bench
