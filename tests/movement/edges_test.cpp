// Slivers, beams, kerbs and stairs, each in many sizes.
#include "tests/movement/sweep.hpp"

namespace surefoot::test {
namespace {

void keep_jumping(Walker& walker, int ticks) {
  for (int i = 0; i < ticks; i += 2) walker.tap(flag::jump).run(1);
}

TEST(Slivers, DoNotStopAFall) {
  for (int seed = 0; seed < 150; ++seed) {
    Variant v(seed);
    const float lip = v.random.between(0.001F, v.random.chance(0.5) ? 0.01F : 0.25F * v.radius);
    LevelDef def = ledge(30);
    // The top of a thicker wall, or a strip that stands out.
    add_block(def, {-100, seed % 3 == 0 ? 4.98F : 0, -4}, {100, 5, -3 + lip});
    Walker walker = v.walker(def, {0, v.random.between(5.2F, 15), v.radius - 2.998F});
    walker.move(static_cast<float>(seed % 2)).run_until(mode::walking);
    EXPECT_LT(walker.position().y, 0.03) << seed << ": lip " << lip << ", " << v.text();
  }
}

TEST(Slivers, AWallWithSetBacksIsNotClimbed) {
  for (int seed = 0; seed < 150; ++seed) {
    Variant v(seed);
    const float course = v.random.between(0.07F, 1.2F);
    const float widest = std::min(0.2F * v.radius, 0.2F * course);
    const float set_back = v.random.chance(0.5) ? 0.005F : v.random.between(0.001F, widest);
    Walker walker = v.walker(stairs(course, set_back, static_cast<int>(6 / course)));
    float highest = 0;
    walker.after_each_move = [&] { highest = std::max(highest, walker.position().y); };
    hold(walker.input, flag::sprint, seed % 2 == 0);
    keep_jumping(walker.move(1).run(v.ticks(1.5F)), v.ticks(4));
    EXPECT_LT(highest, 1.47) << seed << ": " << set_back << " in " << course << ", " << v.text();
  }
}

TEST(Slivers, TheCornerOfTwoSuchWallsIsNotClimbedEither) {
  for (int seed = 0; seed < 40; ++seed) {
    Variant v(seed);
    const float course = v.random.between(0.07F, 0.6F);
    const float set_back = v.random.between(0.001F, 0.012F);
    LevelDef def = stairs(course, set_back, static_cast<int>(5 / course));
    for (int i = 0; i < static_cast<int>(5 / course); ++i) {
      const auto n = static_cast<float>(i);
      add_block(def, {3 + n * set_back, n * course, -9}, {9, (n + 1) * course, 9});
    }
    Walker walker = v.walker(def);
    float highest = 0;
    walker.after_each_move = [&] { highest = std::max(highest, walker.position().y); };
    keep_jumping(walker.look(-45 + v.yaw / 2).move(1), v.ticks(5));
    EXPECT_LT(highest, 1.47) << seed << ": " << set_back << " in " << course << ", " << v.text();
  }
}

TEST(Edges, ANarrowBeamIsLandedOnAndWalkedAlong) {
  for (int seed = 0; seed < 60; ++seed) {
    Variant v(seed);
    const float half = v.random.between(0.001F, 0.05F);
    LevelDef def = flat();
    add_block(def, {-half, 0, -50}, {half, 4, 5});
    Walker walker = v.walker(def, {v.random.between(-0.6F, 0.6F) * v.radius, 5, 0});
    walker.run_until(mode::walking);
    walker.look(0).move(1).run(v.ticks(2));
    EXPECT_GT(walker.position().y, 4 - 0.21F * v.radius) << seed << ": " << v.text();
    EXPECT_EQ(walker.count(event::mode_changed), 1) << seed;
  }
}

TEST(Edges, ACliffHoldsOnlyWhileItIsWellUnder) {
  for (int seed = 0; seed < 60; ++seed) {
    Variant v(seed);
    Walker walker = v.walker(ledge(-5), {0, 0, -3});
    walker.move(0.05F).run_until(mode::falling);
    EXPECT_NEAR(-3 - walker.position().z, 0.707 * v.radius, 0.02) << seed << ": " << v.text();
  }
}

TEST(Edges, ACharacterThatStopsOnStairsStaysPut) {
  for (int seed = 0; seed < 60; ++seed) {
    Variant v(seed);
    Walker walker = v.walker(stairs(v.random.between(0.1F, 0.4F), 0.4F, 30));
    walker.move(1).run(v.ticks(v.random.between(0.6F, 2))).move(0).run(v.ticks(0.5F));
    const Vec3 rest = walker.position();
    EXPECT_LT(length(walker.run(v.ticks(1)).position() - rest), 1e-4) << seed << ": " << v.text();
    EXPECT_EQ(walker.count(event::mode_changed), 0) << seed;
  }
}

TEST(StepHeight, HoldsForEveryRadiusAndPace) {
  for (int seed = 0; seed < 400; ++seed) {
    Variant v(seed);
    if (seed % 4 == 0) v.radius = v.random.between(0.05F, 2.9F);
    const float step = seed % 3 == 0 ? 0 : v.random.between(0.03F, 0.9F);
    const bool low = step > 0 && v.random.chance(0.4);
    const float over = v.random.chance(0.5) ? 0.02F : v.random.between(0.02F, 0.6F);
    const float kerb = low ? step - 0.01F : step + over;
    const bool on_deck = seed % 5 == 0;
    const Platform block{.size = {200, 2 * kerb, 100}, .path = {{0, 0, -53}}};
    Walker walker = v.walker(on_deck ? with_platform(block) : ledge(kerb));
    walker.tuning.set(field::step_height, step);
    walker.tuning.set(field::walk_speed, v.random.between(2, 14));
    walker.tuning.set(field::max_slope, seed % 7 == 0 ? 60 : 45);
    walker.move(1).run(v.ticks(3.5F));
    EXPECT_NEAR(walker.position().y, (low ? kerb : 0) + 0.015, 0.01)
        << seed << ": step " << step << ", kerb " << kerb << ", " << v.text();
  }
}

TEST(StepHeight, HoldsInTheCornerOfTwoKerbs) {
  for (int seed = 0; seed < 100; ++seed) {
    Variant v(seed);
    const float step = seed % 2 == 0 ? 0 : v.random.between(0.03F, 0.3F);
    const float kerb = step + v.random.between(0.02F, 0.3F);
    LevelDef def = ledge(kerb);
    add_block(def, {3, 0, -100}, {100, seed % 3 == 0 ? 5 : kerb, 100});
    Walker walker = v.walker(def);
    walker.tuning.set(field::step_height, step);
    walker.look(-45 + v.yaw / 2).move(1).run(v.ticks(3));
    EXPECT_LT(walker.position().y, 0.025)
        << seed << ": step " << step << ", kerb " << kerb << ", " << v.text();
  }
}

TEST(StepHeight, HoldsForAKerbWithASlopedShoulder) {
  for (int seed = 0; seed < 150; ++seed) {
    Variant v(seed);
    v.radius = v.random.between(0.3F, 2.9F);
    const float step = seed % 3 == 0 ? 0 : v.random.between(0.03F, 0.45F);
    const float sheer = step + v.random.between(0.1F, 0.3F);
    const float run = v.random.between(0.02F, 0.3F);
    const float top = sheer + run * v.random.between(0.2F, 0.95F);
    Walker walker =
        v.walker(profile({{100, 0}, {-3, 0}, {-3, sheer}, {-3 - run, top}, {-100, top}}));
    walker.tuning.set(field::step_height, step);
    EXPECT_LT(walker.move(1).run(v.ticks(2)).position().y, 0.025)
        << seed << ": step " << step << ", kerb " << sheer << " to " << top << ", " << v.text();
  }
}

TEST(StepHeight, DoesNotLimitRamps) {
  for (int seed = 0; seed < 100; ++seed) {
    Variant v(seed);
    const float height = v.random.between(0.05F, 1);
    const float run = height * v.random.between(1.05F, 6);
    Walker walker = v.walker(profile({{100, 0}, {-3, 0}, {-3 - run, height}, {-100, height}}));
    walker.tuning.set(field::step_height, seed % 2 == 0 ? 0 : 0.05F);
    EXPECT_NEAR(walker.move(1).run(v.ticks(4)).position().y, height + 0.015, 0.01)
        << seed << ": " << height << " in " << run << ", " << v.text();
  }
}

TEST(StepHeight, AWideCapsuleTakesStairsOneStepAtATime) {
  for (int seed = 0; seed < 40; ++seed) {
    Variant v(seed);
    v.radius = v.random.between(1, 2.9F);
    const float rise = v.random.between(0.1F, 0.25F);
    Walker walker = v.walker(stairs(rise, 0.3F, 12));
    walker.tuning.set(field::step_height, rise + 0.01F);
    EXPECT_NEAR(walker.move(1).run(v.ticks(3)).position().y, 12 * rise + 0.015, 0.01)
        << seed << ": " << rise << ", " << v.text();
  }
}

TEST(Stairs, CostARunningJumpNoSpeed) {
  for (int seed = 0; seed < 300; ++seed) {
    Variant v(seed);
    const float rise = v.random.between(0.1F, 0.4F);
    const float run = std::max(rise, v.random.between(0.25F, 0.5F));
    const float speed = v.random.between(4, 12);
    Walker walker = v.walker(stairs(rise, run, 90));
    walker.tuning.set(field::sprint_speed, speed);
    walker.tuning.set(field::acceleration, 100);
    walker.press(flag::sprint).move(1).run(v.ticks(0.2F));
    float slowest = speed;
    walker.after_each_move = [&] { slowest = std::min(slowest, walker.speed()); };
    walker.run(v.ticks(v.random.between(0, 0.8F))).tap(flag::jump).run(v.ticks(0.9F));
    EXPECT_GT(slowest, 0.99 * speed) << seed << ": " << rise << " by " << run << ", " << v.text();
    EXPECT_EQ(walker.count(event::jumped), 1) << seed;
  }
}

TEST(Stairs, OfOtherShapesCostAJumpNoSpeedEither) {
  for (int seed = 0; seed < 150; ++seed) {
    Variant v(seed);
    const float rise = v.random.between(0.12F, 0.3F);
    const float run = v.random.between(0.3F, 0.45F);
    // Risers that lean back or overhang, or none at all.
    const float lean = v.random.between(-0.05F, 0.08F);
    LevelDef def = flat();
    for (int i = 0; i < 70; ++i) {
      const float y = rise * static_cast<float>(i + 1);
      const float z = -3 - run * static_cast<float>(i);
      def = profile({{z - lean, y}, {z - run, y}}, std::move(def));
      if (seed % 3 != 0) def = profile({{z, y - rise}, {z - lean, y}}, std::move(def));
    }
    Walker walker = v.walker(def);
    walker.tuning.set(field::acceleration, 100);
    walker.tuning.set(field::walk_braking, 0);
    walker.press(flag::sprint).move(1).run(v.ticks(v.random.between(0.2F, 1)));
    float slowest = 7.5F;
    walker.after_each_move = [&] { slowest = std::min(slowest, walker.speed()); };
    walker.tap(flag::jump).move(static_cast<float>(seed % 2)).run_until(mode::walking);
    EXPECT_GT(slowest, 7.4) << seed << ": " << rise << " by " << run << ", " << lean << ", "
                            << v.text();
  }
}

TEST(Stairs, AKerbNeitherEndsAJumpNorRaisesIt) {
  for (int seed = 0; seed < 60; ++seed) {
    Variant v(seed);
    v.radius = 0.35F;
    const float kerb = v.random.between(0.3F, 0.44F);
    Walker walker = v.walker(ledge(kerb), {0, 0, -2.63F});
    walker.state.set(field::velocity, {0, 0, -v.random.between(1, 5)});
    float highest = 0;
    walker.after_each_move = [&] { highest = std::max(highest, walker.position().y); };
    walker.move(1).tap(flag::jump).run(v.ticks(1));
    EXPECT_NEAR(highest, 1.44, 0.015) << seed << ": " << kerb << ", " << v.text();
  }
}

}  // namespace
}  // namespace surefoot::test
