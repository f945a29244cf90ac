// Surfaces, volumes, markers and platforms' meshes in level assets.
#include <gtest/gtest.h>

#include "shared/src/assets/kinds.hpp"
#include "surefoot/assets.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

const std::string ground = "boxes { size: [9, 1, 9] }\n";

fs::path frozen_level(const char* name) {
  return fs::path(SUREFOOT_TEST_DIR) / "assets/frozen" / name;
}

std::uint64_t hash_of(const fs::path& file, const MeshLoader& loader = {}) {
  const auto def = load_level(file, loader);
  EXPECT_EQ(def.status().message(), "");
  const auto level = make_level(*def);
  EXPECT_EQ(level.status().message(), "");
  return level->hash;
}

// Two triangles, of which the second is icy. A yard also has a gate and its exit.
Result<std::vector<Triangle>> load_scene(const fs::path& path, const MeshOptions& options) {
  options.parts->materials = {{"paint", 0, 1}, {"ice", 1, 1}};
  if (path.stem() == "yard") {
    options.parts->volumes = {{.name = "gate", .size = {1, 2, 3}, .teleport_to = "out"}};
    options.parts->markers = {{"out", {4, 0, 0}}};
    options.parts->spawns = {{{1, 0, 1}, 90}};
    options.parts->water = {{{0, -3, 0}, {2, 2, 2}}};
  }
  return std::vector<Triangle>{{{}, {1, 0, 0}, {0, 0, 1}}, {{}, {-1, 0, 0}, {0, 0, 1}}};
}

TEST(FrozenAssets, ALevelOfVersion1Opens) {
  for (const char* name : {"v1.level.txtpb", "v1.level.binpb"}) {
    const auto def = load_level(frozen_level(name));
    ASSERT_TRUE(def) << def.status().message();
    EXPECT_EQ(def->surfaces.at(0).scales.at(0).by, 0.125);
    EXPECT_EQ(def->surfaces.at(1).carry, (Vec3{2, 0, -1}));
    EXPECT_EQ(def->surface_runs.at(0).first, 1U);
    EXPECT_EQ(def->surface_runs.at(1).surface, "ice");
    EXPECT_EQ(def->surface_runs.at(1).first, 2U);
    EXPECT_EQ(def->platforms.at(0).surface, "belt");
    EXPECT_EQ(def->platforms.at(1).triangles.at(0).c, (Vec3{0, 0, 2}));
    EXPECT_EQ(def->platforms.at(1).surface_runs.at(0).surface, "ice");
    const Volume& gate = def->volumes.at(0);
    EXPECT_EQ(gate.center + gate.size, (Vec3{5, 7, 9}));
    EXPECT_EQ((Vec3{gate.yaw, gate.pitch, gate.roll}), (Vec3{10, 20, 30}));
    EXPECT_EQ(gate.launch, (Vec3{0, 14, -5}));
    EXPECT_EQ(gate.teleport_to + gate.scales.at(0).field, "exitgravity");
    EXPECT_EQ(gate.properties.at(0), (Property{"sound", "hum"}));
    EXPECT_EQ(def->volumes.at(1).points.at(3), (Vec3{0, 0, 1}));
    EXPECT_TRUE(def->volumes.at(1).kill && def->volumes.at(2).ladder);
    EXPECT_EQ(def->markers.at(0).yaw, 180);
    EXPECT_EQ(def->markers.at(0).properties.at(0), (Property{"team", "red"}));
  }
}

TEST(LevelAsset, EveryPlaceSurvivesSaving) {
  const Scratch scratch;
  for (const char* name : {"a.level.txtpb", "a.level.binpb"}) {
    ASSERT_TRUE(save_level(scratch.path(name), *load_level(frozen_level("v1.level.txtpb"))));
    EXPECT_EQ(hash_of(scratch.path(name)), hash_of(frozen_level("v1.level.txtpb")));
  }
}

TEST(LevelAsset, AnUpgradeChangesOnlyTheStamp) {
  const Scratch scratch;
  const std::string stamp =
      R"(versions { guid: "c3e87f21-6d0a4b95-b17e2a48-0f59d3c6" name: "Level")";
  const std::string body = ground + "volumes { size: [1, 1, 1] kill: true }  # lava\n";
  const auto path = scratch.write("a.level.txtpb", stamp + " version: 0 }\n" + body);
  ASSERT_TRUE(*detail::upgrade_builtin_asset(path, false));
  EXPECT_EQ(scratch.read("a.level.txtpb"), stamp + " version: 1 }\n" + body);
}

TEST(LevelAsset, ScenesAndMaterialsSurviveCooking) {
  const Scratch scratch;
  const auto source = scratch.write("maps/a.level.txtpb", R"(
      surfaces { name: "ice" } surfaces { name: "mud" }
      meshes { path: "shed.obj" } meshes { path: "yard.glb" }
      triangles: [0, 1, 0, 1, 1, 0, 0, 2, 3] surface_runs { surface: "mud" count: 1 }
      boxes { size: [9, 1, 9] surface: "mud" }
      volumes { name: "own" size: [1, 1, 1] teleport_to: "out" }
      platforms { mesh { path: "boat.obj" } path { at: [0, 2, 0] } })");
  const auto def = load_level(source, load_scene);
  ASSERT_TRUE(def) << def.status().message();
  std::string runs;
  for (const SurfaceRun& run : def->surface_runs) runs += run.surface + std::to_string(run.first);
  EXPECT_EQ(runs, "ice1ice3mud4mud5");
  EXPECT_EQ(def->volumes.at(0).name + def->volumes.at(1).name, "owngate");
  EXPECT_EQ(def->platforms.at(0).surface_runs.at(0).first, 1U);

  ASSERT_TRUE(detail::cook_builtin_asset(source, scratch.path("a.level.binpb"), load_scene));
  EXPECT_EQ(hash_of(scratch.path("a.level.binpb")), hash_of(source, load_scene));
  EXPECT_EQ(load_level(scratch.path("a.level.binpb"))->spawns.at(0).yaw, 90);
  ASSERT_TRUE(detail::cook_builtin_asset(source, scratch.path("a.level.txtpb"), load_scene));
  EXPECT_PRED2(mentions, scratch.read("a.level.txtpb"), "maps/boat.obj");
}

TEST(LevelAsset, AMistakeInAPlaceGetsItsLineAndName) {
  const Scratch scratch;
  for (const auto& [text, said] : std::vector<std::pair<std::string, std::string>>{
           {"boxes { size: [1, 1, 1]\n surface: 'glass' }", "\"glass\""},
           {"volumes { size: [1, 1, 1]\n teleport_to: 'nowhere' }", "\"nowhere\""},
           {"surfaces { name: 'a' }\nsurfaces { name: 'a' }", "an earlier surface"},
           {"surfaces { name: 'a'\n scale { field: 'gravity' } }", "a field and a factor"},
           {"volumes { size: [1, 1, 1]\n launch: 14 }", "launch needs three numbers"},
           {"volumes {\n points: [1, 2] }", "three numbers for each point"},
           {"markers {\n position: [1, 2] }", "position needs three numbers"},
           {"surfaces { name: 'a' }\nsurface_runs { surface: 'a' count: 1 }", "reaches past"},
           {"platforms { mesh { path: 'a' }\n size: [1, 1, 1] }", "one or the other"},
           {"platforms { path { at: [0, 0, 0] }\n mesh { path: 'yard.glb' } }", "cannot move"}}) {
    const auto def = load_level(scratch.write("a.level.txtpb", ground + text), load_scene);
    EXPECT_PRED2(mentions, def.status().message(), "a.level.txtpb:3: ");
    EXPECT_PRED2(mentions, def.status().message(), said);
  }
}

TEST(LevelAsset, OnlyTheRulesCanJudgeTheFieldOfAScale) {
  const Scratch scratch;
  const auto path = scratch.write("a.level.txtpb", ground + R"(surfaces { name: "mud"
      scale { field: "gravity" by: 2 }
      scale { field: "dash_speed" by: 0.5 } })");
  EXPECT_TRUE(detail::check_builtin_asset(path, {}));
  Rules rules;
  rules.add<float, Scope::tuning>({"dash_speed"});
  EXPECT_TRUE(make_level(*load_level(path), rules));
  const Status refused = detail::locate_level_fault(path, make_level(*load_level(path)).status());
  EXPECT_PRED2(mentions, refused.message(), "a.level.txtpb:4: surfaces[0].scale[1]");
  EXPECT_PRED2(mentions, refused.message(), "\"dash_speed\"");
}

TEST(LevelAsset, TheSurfacePastTheLimitIsNamed) {
  const Scratch scratch;
  std::string text = ground;
  for (std::size_t i = 0; i < max_surfaces; ++i) {
    text += "surfaces { name: '" + std::to_string(i) + "' }\n";
  }
  EXPECT_TRUE(load_level(scratch.write("a.level.txtpb", text)));
  const auto def = load_level(scratch.write("a.level.txtpb", text + "surfaces { name: 'x' }"));
  EXPECT_PRED2(mentions, def.status().message(), ":1026: surfaces[1024] is past the limit of 1024");
}

}  // namespace
}  // namespace surefoot
