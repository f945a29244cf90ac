#include "surefoot/pose.hpp"
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

constexpr BodyDef built_wall{{0, 1, -4}, {6, 2, 1}};

TEST(AddedBodies, AWallBlocksFromItsTickUntilItIsRemoved) {
  for (const bool own_table : {false, true}) {
    Walker walker;
    if (own_table) walker.level = through_plain_table(walker.level);
    const BodyId id = *walker.bodies.add(built_wall, 10);
    ASSERT_TRUE(walker.bodies.remove(id, 100));
    EXPECT_NEAR(walker.move(1).run(99).position().z, -3.15, 0.01);
    EXPECT_LT(walker.run(60).position().z, -6);
  }
}

TEST(AddedBodies, OneAtRestOnARemovedBodyFallsOnThatTick) {
  Walker walker;
  const BodyId id = *walker.bodies.add(built_wall, 0);
  ASSERT_TRUE(walker.bodies.remove(id, 100));
  walker.respawn({0, 2, -4});
  EXPECT_EQ(walker.run(99).state.get(field::base), id);
  EXPECT_EQ(walker.run(1).mode(), mode::falling);
  EXPECT_NEAR(walker.run(60).position().y, 0, 0.02);
}

TEST(AddedBodies, OneAtRestInsideANewBodyGetsOutOnThatTick) {
  for (const Vec3 size : {Vec3{0.1F, 3, 4}, Vec3{2, 2, 2}, Vec3{9, 0.5F, 9}, Vec3{30, 30, 30}}) {
    Walker walker;
    ASSERT_TRUE(walker.bodies.add({{0.02F, size.y / 2, 0}, size}, 50));
    const Vec3 at = walker.run(50).position();
    EXPECT_TRUE(std::abs(at.x - 0.02) > size.x / 2 + 0.34 || std::abs(at.z) > size.z / 2 + 0.34 ||
                at.y >= size.y)
        << size << " left it at " << at;
    EXPECT_GE(at.y, 0);
    EXPECT_EQ(walker.count(event::out_of_world), 0);
  }
}

TEST(AddedBodies, OneThatIsNotTouchedChangesNoBit) {
  Walker alone(ramp(20));
  Walker beside(ramp(20));
  for (const Tick from : {20, 100, 200}) {
    ASSERT_TRUE(
        beside.bodies.remove(*beside.bodies.add({{0.9F, 0, 0}, {1, 30, 30}}, from), from + 50));
  }
  for (int tick = 0; tick < 300; ++tick) {
    for (Walker* walker : {&alone, &beside}) {
      walker->move(tick > 90 && tick < 180 ? 1 : 0);
      tick == 110 ? walker->tap(flag::jump) : walker->run(1);
    }
    ASSERT_EQ(differences(alone.rules, alone.state, beside.state), "") << tick;
  }
}

TEST(AddedBodies, HooksAndRaysSeeThemWithTheirSurface) {
  Rules rules;
  Hit seen;
  const auto look = [&](Step& step) { step.raycast({0, 1, 0}, {0, 0, -90}, seen); };
  rules.add_hook(Phase::after_mode, hook_of(look));
  LevelDef def = flat();
  def.surfaces = {{"belt", {}, {1, 0, 0}}};
  Walker walker(def, {}, rules);
  const BodyId id = *walker.bodies.add({built_wall.center, built_wall.size, 90, SurfaceId{1}}, 1);
  const Ray shot{{0, 1, 0}, {0, 0, -1}};
  EXPECT_FALSE(raycast(walker.world(), 0, shot, {}));
  const RayHit hit = raycast(walker.world(), 1, shot, {}).value_or(RayHit{});
  EXPECT_EQ(hit.body, id);
  EXPECT_EQ(hit.surface, SurfaceId{1});
  EXPECT_NEAR(hit.distance, 1, 1e-3);
  walker.run(1).respawn({0, 2, -4});
  EXPECT_EQ(seen.body, id);
  EXPECT_NEAR(walker.run(60).position().z, -5, 0.01);
}

}  // namespace
}  // namespace surefoot::test
