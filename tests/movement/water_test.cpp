#include "tests/movement/sweep.hpp"

namespace surefoot::test {
namespace {

constexpr float surface = -0.3F;

/// Water from z = -3 to -13, with the far bank at this height.
LevelDef pool(float bank = 0) {
  LevelDef def = profile({{100, 0}, {-3, 0}, {-3, -9}, {-13, -9}, {-13, bank}, {-100, bank}});
  def.water = {{{0, surface - 5, -8}, {200, 10, 10}}};
  return def;
}

TEST(Swimming, AnIdleSwimmerFloatsWithItsHeadOut) {
  Walker walker(pool(), Vec3{0, 3, -8});
  EXPECT_EQ(walker.run(1200).mode(), mode::swimming);
  EXPECT_NEAR(walker.position().y, surface - 1.8 / 1.25, 0.01);
  EXPECT_NEAR(walker.look(0, 80).move(1).run(30).position().y, surface - 1.8 / 1.25, 0.01);
}

TEST(Swimming, FollowsThePitchAtTheSwimmingSpeed) {
  Walker walker(pool(), Vec3{0, -1.74F, -4});
  EXPECT_NEAR(walker.look(90).move(1).run(120).speed(), 2.94, 0.02);
  EXPECT_LT(walker.look(90, -60).run(120).position().y, -4);
  EXPECT_GT(walker.look(90, 60).run(40).velocity().y, 2);
}

TEST(Swimming, TakesOverInMidStep) {
  const auto depth_after_a_fall = [](float from) {
    Walker walker(pool(), Vec3{0, from, -8});
    walker.tuning.set(field::gravity, 0);
    walker.tuning.set(field::water_friction, 30);
    walker.state.set(field::velocity, {0, -24, 0});
    EXPECT_EQ(walker.run(1).mode(), mode::swimming);
    return surface - 0.9 - walker.position().y;
  };
  // Three quarters of the tick are left, and the water slows them by 30 x 0.5 x their length.
  EXPECT_NEAR(depth_after_a_fall(surface - 0.8F), 0.3 * (1 - 15 * 0.75 / 60), 0.002);
}

TEST(Swimming, ClimbsOutAtALowBankOnly) {
  for (const float bank : {surface, surface + 0.44F, surface + 0.6F}) {
    Walker walker(pool(bank), Vec3{0, -1.74F, -8});
    walker.move(1).run(300);
    EXPECT_EQ(walker.mode(), bank < 0.2F ? mode::walking : mode::swimming) << bank;
    EXPECT_EQ(walker.position().z < -14, bank < 0.2F) << bank;
  }
}

TEST(Swimming, ABeachIsWadedIntoAndOutOfWithoutFlicker) {
  LevelDef def = ramp(-15);
  def.water = {{{0, -20, -50}, {200, 40, 100}}};
  Walker walker(def);
  EXPECT_EQ(walker.move(1).run(240).mode(), mode::swimming);
  EXPECT_EQ(walker.move(-1).run(420).mode(), mode::walking);
  EXPECT_EQ(walker.count(event::mode_changed), 2);
}

TEST(Swimming, CrouchingInTheShallowsDoesNotStartIt) {
  LevelDef def = flat();
  def.water = {{{}, {20, 1.6F, 20}}};
  EXPECT_EQ(Walker(def).take(Stance::crouch).run(60).count(event::mode_changed), 0);
}

TEST(Swimming, OneWithItsFeetOnTheBottomCanJumpOut) {
  for (int seed = 0; seed < 100; ++seed) {
    Variant v(seed);
    const float depth = v.random.between(0.88F, seed % 2 == 0 ? 0.96F : 1.4F);
    LevelDef def = ledge(1.4F);
    def.water = {{{}, {200, 2 * depth, 200}}};
    Walker walker = v.walker(def, {0, 0.6F, 0});
    walker.run(v.ticks(4)).move(1).run(v.ticks(2.5F)).tap(flag::jump).run(v.ticks(2));
    EXPECT_NEAR(walker.position().y, 1.415, 0.01) << seed << ": " << depth << ", " << v.text();
  }
}

TEST(Swimming, OneThatFloatsCannotJump) {
  EXPECT_EQ(Walker(pool(), Vec3{0, -1.74F, -8}).run(9).tap(flag::jump).count(event::jumped), 0);
}

TEST(Swimming, StackedBoxesOfWaterHaveOneSurface) {
  LevelDef def = flat();
  def.water = {{{0, 6, 0}, {20, 4, 20}}, {{0, 2, 0}, {20, 4, 20}}};
  EXPECT_NEAR(Walker(def).run(1500).position().y, 8 - 1.44, 0.01);
}

}  // namespace
}  // namespace surefoot::test
