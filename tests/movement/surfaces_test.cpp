#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

const Surface ice{"ice", {{"walk_braking", 0.1F}}};
const Surface belt{"belt", {}, {2, 0, 0}};

LevelDef floor_of(const Surface& surface) {
  LevelDef def{.spawns = {{}}, .surfaces = {surface}};
  add_box(def, {{0, -0.5F, 0}, {200, 1, 200}}, surface.name);
  return def;
}

float stopping_distance(Walker& walker) {
  const float start = walker.move(1).run(60).position().z;
  return start - walker.move(0).run(240).position().z;
}

TEST(Surfaces, IceLengthensAStop) {
  Walker on_ice(floor_of(ice));
  Walker on_stone;
  EXPECT_NEAR(stopping_distance(on_ice), 6.21, 0.05);
  EXPECT_NEAR(stopping_distance(on_stone), 0.58, 0.05);
  EXPECT_EQ(surface_of(on_ice.state), SurfaceId{1});
  EXPECT_EQ(surface_of(on_ice.tap(flag::jump).state), SurfaceId{});
}

TEST(Surfaces, AnEditOntoIceOrOffItCountsOnTheNextMove) {
  LevelDef def = floor_of(ice);
  add_box(def, {{300, -0.5F, 0}, {20, 1, 20}});
  Walker walker(def);
  for (const auto& [x, slowed_by] : {std::pair{300.0F, 20.0F}, std::pair{0.0F, 2.0F}}) {
    walker.state.set(field::position, {x, walker.position().y, 0});
    walker.state.set(field::velocity, {0, 0, 4});
    EXPECT_NEAR(walker.run(1).speed(), 4 - slowed_by / 60, 1e-4);
  }
}

TEST(Surfaces, AnyKindOfFieldIsScaledWithinItsRange) {
  Rules rules;
  const auto grip = rules.add<float, Scope::tuning>({"grip", false, 0, 5}, 2);
  const auto dashes = rules.add<std::int32_t, Scope::tuning>({"dashes"}, 3);
  const auto may_build = rules.add<bool, Scope::tuning>({"may_build"}, true);
  const auto wind = rules.add<Vec3, Scope::tuning>({"wind"}, {1, 2, 3});
  Tuning seen;
  Name underfoot;
  const auto look = [&](Step& step) {
    seen = step.tuning();
    underfoot = step.info(step.surface())->name;
  };
  rules.add_hook(Phase::before_buttons, hook_of(look));
  const Surface odd{"odd", {{"grip", 9}, {"dashes", 0.5F}, {"may_build", 0}, {"wind", -2}}};
  Walker walker(floor_of(odd), {}, rules);
  walker.run(5);
  EXPECT_EQ(seen.get(grip), 5);
  EXPECT_EQ(seen.get(dashes), 2);
  EXPECT_FALSE(seen.get(may_build));
  EXPECT_EQ(seen.get(wind), (Vec3{-2, -4, -6}));
  EXPECT_EQ(underfoot, "odd");
}

TEST(Belts, OneCarriesAndLetsGoAsAMovingPlatformDoes) {
  const Platform raft{{200, 1, 200}, {{0, -0.5F, 0}, {100, -0.5F, 0}}, 100};
  for (const int rate : {20, 60}) {
    Walker on_belt(floor_of(belt));
    Walker on_raft({.platforms = {raft}, .spawns = {{}}});
    on_belt.tick_rate = on_raft.tick_rate = rate;
    for (int tick = 0; tick < 4 * rate; ++tick) {
      for (Walker* walker : {&on_belt, &on_raft}) {
        walker->move(tick > 2 * rate ? 1 : 0);
        tick == rate || tick == 3 * rate ? walker->tap(flag::jump) : walker->run(1);
      }
      ASSERT_LT(length(on_belt.position() - on_raft.position()), 0.01) << tick;
      ASSERT_LT(length(on_belt.velocity() - on_raft.velocity()), 0.01) << tick;
    }
    EXPECT_NEAR(on_belt.position().x, 8, 0.01);
  }
}

TEST(Belts, OneWhoDropsOntoItKeepsItsSpeedOverTheGroundAtFirst) {
  Walker walker(floor_of(belt), Vec3{0, 2, 0});
  ASSERT_GT(walker.run_until(mode::walking), 0);
  EXPECT_NEAR(walker.velocity().x, -2, 0.35);
  EXPECT_NEAR(walker.run(30).speed(), 0, 1e-4);
}

TEST(Belts, OneCarriesUpASlopeAndThrowsOffItsEnd) {
  LevelDef def = profile({{5, 0}, {-3, 0}, {-9, 3}});
  def.surfaces = {{"belt", {}, {0, 0, -3}}};
  def.surface_runs = {{"belt", 0, def.triangles.size()}};
  Walker walker(def, Vec3{});
  EXPECT_NEAR(walker.run(120).position().z, -6, 0.05);
  EXPECT_NEAR(walker.position().y, 1.55, 0.1);
  ASSERT_GT(walker.run_until(mode::falling), 0);
  EXPECT_NEAR(walker.run(5).velocity().z, -3, 1e-3);
}

TEST(Belts, OneOnAPlatformTurnsWithIt) {
  LevelDef def{.spawns = {{}}, .surfaces = {belt}};
  def.platforms = {{.size = {40, 1, 40}, .path = {{0, -0.5F, 0}}, .spin = 90, .surface = "belt"}};
  Walker walker(def);
  EXPECT_LT(length(horizontal(walker.run(60).position()) - Vec3{0, 0, -2}), 0.02);
}

/// A deck, and a cabin 2.4 m high that is open towards +Z.
Platform boat(float spin) {
  LevelDef shape;
  add_box(shape, {{0, -0.25F, 0}, {6, 0.5F, 14}});
  add_box(shape, {{0, 2.5F, -3}, {4, 0.2F, 4}});
  add_box(shape, {{0, 1.2F, -5}, {4, 2.4F, 0.2F}});
  for (const float x : {-2.0F, 2.0F}) add_box(shape, {{x, 1.2F, -3}, {0.2F, 2.4F, 4}});
  return {.size = {},
          .path = {{0, 2, 0}, {80, 4, 0}},
          .period = 40,
          .spin = spin,
          .triangles = shape.triangles};
}

TEST(MeshPlatforms, ARiderWalksIntoTheCabinOfATurningBoatAndJumpsThere) {
  for (const float spin : {0.0F, 20.0F}) {
    Walker walker(with_platform(boat(spin)), Vec3{0, 2, 2});
    const auto aboard = [&] {
      const float seconds = static_cast<float>(walker.tick) / 60;
      return turned(walker.position() - Vec3{4 * seconds, 2 + seconds / 10, 0}, -spin * seconds);
    };
    walker.after_each_move = [&] {
      walker.look(spin * static_cast<float>(walker.tick) / 60);
      ASSERT_LT(walker.depth(), 0.001) << walker.tick;
      ASSERT_LT(aboard().y, 0.61) << walker.tick;
    };
    walker.move(1).run(180).move(0);
    EXPECT_NEAR(aboard().z, -4.55, 0.02);
    for (int jump = 0; jump < 4; ++jump) walker.tap(flag::jump).run(60);
    EXPECT_EQ(walker.count(event::landed), 4);
    EXPECT_EQ(walker.state.get(field::base), BodyId{1});
    EXPECT_LT(length(aboard() - Vec3{0, 0, -4.55F}), 0.4);
  }
}

TEST(MeshPlatforms, OnePushesAsideWhomItMeets) {
  Platform ram = boat(0);
  ram.path = {{0, 1, 0}, {80, 1, 0}};
  Walker walker(with_platform(ram), Vec3{6, 0, 0});
  EXPECT_NEAR(walker.run(180).position().x, 15.35, 0.02);
}

}  // namespace
}  // namespace surefoot::test
