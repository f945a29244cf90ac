#include <gtest/gtest.h>

#include "surefoot/move.hpp"
#include "tests/movement/shapes.hpp"

namespace surefoot::test {
namespace {

template <class Change>
Result<Level> changed_course(Change change) {
  LevelDef def = builtin_course();
  change(def);
  return make_level(def);
}

TEST(MakeLevel, TheHashCoversWhatMovesACharacterAndNothingElse) {
  const std::uint64_t hash = make_level(builtin_course())->hash;
  const auto differs = [&](auto change) { return changed_course(change)->hash != hash; };
  EXPECT_FALSE(differs([](LevelDef& def) { def.name = "other"; }));
  EXPECT_FALSE(differs([](LevelDef& def) { def.spawns.resize(1); }));
  EXPECT_FALSE(differs([](LevelDef& def) { def.water[0].center.x = -0.0F; }));
  EXPECT_FALSE(differs([](LevelDef& def) { def.kill_height = -54; }));
  EXPECT_TRUE(differs([](LevelDef& def) { def.kill_height = -55; }));
  EXPECT_TRUE(differs([](LevelDef& def) { def.triangles[9].b.y += 0.001F; }));
  EXPECT_TRUE(differs([](LevelDef& def) { def.water[0].size.y += 1; }));
  EXPECT_TRUE(differs([](LevelDef& def) { def.platforms[0].period += 1; }));
}

TEST(MakeLevel, AFaultIsNamed) {
  const auto expect_says = [](const char* words, auto change) {
    const std::string message = changed_course(change).status().message();
    EXPECT_NE(message.find(words), std::string::npos) << message;
  };
  expect_says("no triangles", [](LevelDef& def) { def = {}; });
  expect_says("triangle 3 is not finite", [](LevelDef& def) { def.triangles[2].a.x = NAN; });
  expect_says("check the scale", [](LevelDef& def) { def.triangles[2].c.z = 2e5F; });
  expect_says("water box 1 needs a size", [](LevelDef& def) { def.water[0].size.x = -1; });
  expect_says("platform 2 needs at least", [](LevelDef& def) { def.platforms[1].path.clear(); });
  expect_says("period", [](LevelDef& def) { def.platforms[0].period = -1; });
  expect_says("spin", [](LevelDef& def) { def.platforms[0].spin = INFINITY; });
  expect_says("\"gate\"", [](LevelDef& def) { def.platforms[0].open_field = "gate"; });
  expect_says("spawn 1", [](LevelDef& def) { def.spawns[0].yaw = NAN; });
  expect_says("kill_height", [](LevelDef& def) { def.kill_height = NAN; });
}

TEST(MakeLevel, APlatformIsPlacedByTheTick) {
  const Level level =
      *make_level(with_platform({{1, 1, 1}, {{0, 0, 0}, {3, 0, 0}, {3, 0, 0}, {3, 1, 0}}, 8, -45}));
  const auto place = [&](Tick tick, int body = 1) {
    Placement placement{{-1, -1, -1}};
    level.collision.place(level.collision.user, {tick, 20}, BodyId{body}, placement);
    return placement;
  };
  EXPECT_EQ(place(40).origin, (Vec3{2, 0, 0}));
  EXPECT_EQ(place(70).origin, (Vec3{3, 0.5F, 0}));
  EXPECT_EQ(place(120).origin, (Vec3{2, 0, 0}));
  EXPECT_EQ(place((Tick{160} << 50) + 40).yaw, 270);
  EXPECT_EQ(place(0, 2).origin.x, -1);
}

TEST(Spawns, AreSpreadOverTheLargestOpenFloor) {
  LevelDef def;
  add_block(def, {-20, -1, -20}, {20, 0, 20});
  add_block(def, {-4, 0, -4}, {4, 5, 4});
  add_block(def, {30, -1, 0}, {40, 0, 10});
  def.water = {{{15, 0, 15}, {10, 4, 10}}};
  const std::vector<Spawn> spawns = make_level(def)->spawns;
  ASSERT_EQ(spawns.size(), 32U);
  for (const Spawn& spawn : spawns) {
    const Vec3 at = spawn.position;
    const float out = std::max(std::abs(at.x), std::abs(at.z));
    EXPECT_NEAR(at.y, 0, 1e-3);
    EXPECT_TRUE(out > 5 && out < 19.5F && (at.x < 10 || at.z < 10)) << at;
    for (const Spawn& other : spawns)
      EXPECT_TRUE(&other == &spawn || length(other.position - at) > 3);
  }
}

TEST(Spawns, AreInARoomRatherThanOnItsLargerRoof) {
  LevelDef def;
  add_block(def, {-15, -1, -15}, {15, 0, 15});
  add_block(def, {-20, 4, -20}, {20, 5, 20});
  for (const float side : {-15.0F, 14.0F}) {
    add_block(def, {side, 0, -15}, {side + 1, 4, 15});
    add_block(def, {-15, 0, side}, {15, 4, side + 1});
  }
  const Level level = *make_level(def);
  for (const Spawn& spawn : level.spawns) EXPECT_NEAR(spawn.position.y, 0, 1e-3);
}

TEST(Spawns, ALevelWithNoFloorStillGetsOne) {
  EXPECT_EQ(make_level({.triangles = {{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}}})->spawns.size(), 1U);
}

TEST(Course, EverySpawnIsAtRestOnFlatGround) {
  const Rules rules;
  const Level level = *make_level(builtin_course());
  const Tuning tuning = rules.initial<Scope::tuning>();
  const WorldState doors;
  EXPECT_EQ(level.spawns.size(), 32U);
  for (const Spawn& spawn : level.spawns) {
    const State state = spawn_state({&rules, &level, &tuning, &doors}, spawn);
    EXPECT_EQ(state.get(field::mode), mode::walking);
    EXPECT_LT(length(state.get(field::position) - spawn.position), 0.02);
  }
}

}  // namespace
}  // namespace surefoot::test
