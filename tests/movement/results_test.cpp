// The figures that follow from the default tuning, and how a tick's time is shared.
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

Walker& sprint(Walker& walker) { return walker.move(1).press(flag::sprint).run(60); }

TEST(Walking, ReachesFullSpeedOnTick20) {
  Walker walker;
  EXPECT_NEAR(walker.move(1).run(19).speed(), 4.75, 1e-4);
  EXPECT_NEAR(walker.run(1).speed(), 5, 1e-4);
  EXPECT_NEAR(walker.run(40).position().z, -4.208, 1e-3);
}

TEST(Walking, SprintReachesFullSpeedOnTick30AndBrakesBackToAWalk) {
  Walker walker;
  EXPECT_NEAR(walker.move(1).press(flag::sprint).run(29).speed(), 7.25, 1e-4);
  EXPECT_NEAR(walker.run(1).speed(), 7.5, 1e-4);
  EXPECT_NEAR(walker.release(flag::sprint).run(8).speed(), 5, 1e-4);
}

TEST(Walking, StopsWithinTheDistanceOfItsGait) {
  const auto stopping_distance = [](Stance stance, bool sprinting) {
    Walker walker;
    hold(walker.take(stance).input, flag::sprint, sprinting);
    const float start = walker.move(1).run(60).position().z;
    return start - walker.move(0).run(60).position().z;
  };
  EXPECT_NEAR(stopping_distance(Stance::stand, false), 0.583, 1e-3);
  EXPECT_NEAR(stopping_distance(Stance::stand, true), 1.344, 1e-3);
  EXPECT_NEAR(stopping_distance(Stance::crouch, true), 0.200, 1e-3);
  EXPECT_NEAR(stopping_distance(Stance::prone, false), 0.154, 1e-3);
}

TEST(Walking, FollowsTheStickAndTheYaw) {
  EXPECT_NEAR(Walker().move(0, 1).run(60).velocity().x, 5, 1e-4);
  EXPECT_NEAR(Walker().look(90).move(1).run(60).velocity().x, -5, 1e-4);
  EXPECT_NEAR(Walker().move(1, 1).run(60).speed(), 5, 1e-4);
  EXPECT_NEAR(Walker().move(0.5F).run(120).speed(), 2.5, 0.03);
}

TEST(Walking, FrictionTurnsVelocityTowardsTheStick) {
  Walker walker;
  walker.move(1).run(30).move(0, 1).run(1);
  EXPECT_NEAR(walker.velocity().z, -5 * (1 - 8.0 / 60), 1e-3);
  EXPECT_NEAR(walker.velocity().x, 5 * 8.0 / 60 + 0.25, 1e-3);
}

TEST(Walking, BrakingFrictionGrowsWithSpeed) {
  Walker walker;
  walker.tuning.set(field::braking_friction, 6);
  EXPECT_NEAR(walker.move(1).run(30).move(0).run(1).speed(), 5 - (6 * 5 + 20) / 60.0, 1e-3);
}

TEST(Walking, AnIdleMoveChangesNothing) {
  for (const Vec3 at : {Vec3{}, Vec3{0, 0.4F, 0}, Vec3{0, 4.1F, -10}}) {
    Walker walker(ramp(30), at);
    const State start = walker.state;
    EXPECT_EQ(walker.mode(), mode::walking);
    EXPECT_EQ(differences(walker.rules, start, walker.run(10).state), "");
  }
  EXPECT_EQ(Walker(flat(), Vec3{0, 0.6F, 0}).mode(), mode::falling);
}

TEST(Jump, IsAnExactParabolaAndAHeldButtonDoesNotRepeatIt) {
  Walker walker;
  const float ground = walker.position().y;
  float top = 0;
  walker.after_each_move = [&] { top = std::max(top, walker.position().y - ground); };
  const Tick landed = walker.press(flag::jump).run_until(mode::walking);
  EXPECT_NEAR(top, 1.428, 1e-3);
  EXPECT_TRUE(landed == 49 || landed == 50) << landed;
  EXPECT_NEAR(from_bytes<float>(walker.result.events[0].payload.bytes()), 7.03, 0.02);
  EXPECT_EQ(walker.run(60).count(event::jumped), 1);
  EXPECT_EQ(walker.count(event::landed), 1);
}

TEST(Jump, NeedsTheGroundAndAStandingCapsule) {
  EXPECT_EQ(Walker().take(Stance::crouch).tap(flag::jump).count(event::jumped), 0);
  EXPECT_EQ(Walker().press(flag::crouch).tap(flag::jump).count(event::jumped), 0);
  EXPECT_EQ(Walker(flat(), Vec3{0, 5, 0}).tap(flag::jump).count(event::jumped), 0);
}

TEST(Falling, HasAShareOfControlAndATerminalSpeed) {
  Walker walker(flat(), Vec3{0, 500, 0});
  EXPECT_NEAR(walker.move(1).run(20).speed(), 5 * 0.35, 1e-3);
  EXPECT_EQ(walker.run(200).velocity().y, -40);
  EXPECT_NEAR(walker.move(0).run(20).speed(), 5, 1e-3);
}

TEST(Prone, AHoldOfTwelveTicksAsksForIt) {
  EXPECT_EQ(Walker().press(flag::crouch).run_until(mode::prone), 13);
  Walker brief;
  brief.press(flag::crouch).run(11).release(flag::crouch).run(30);
  EXPECT_EQ(brief.mode(), mode::walking);
  EXPECT_EQ(brief.stance(), Stance::crouch);
}

TEST(Prone, ARequestWhileStandingIsDroppedNotQueued) {
  Walker walker;
  walker.requests = {{request::prone}};
  EXPECT_FALSE(walker.run(1).result.granted[0]);
  EXPECT_EQ(walker.tap(flag::crouch).run(20).mode(), mode::walking);
}

TEST(Prone, EndsInAFallThatKeepsTheWish) {
  Walker walker(ledge(-3));
  ASSERT_NE(walker.take(Stance::prone).move(1).run_until(mode::falling), 0);
  EXPECT_EQ(walker.run(10).stance(), Stance::stand);
  walker.run_until(mode::walking);
  EXPECT_EQ(walker.run(1).stance(), Stance::crouch);
}

TEST(Slide, NeedsTwoTapsAtMostTenTicksApart) {
  for (const int gap : {2, 10, 11}) {
    Walker walker;
    sprint(walker).tap(flag::crouch).run(gap - 1).tap(flag::crouch);
    EXPECT_EQ(walker.mode(), gap <= 10 ? mode::slide : mode::walking) << gap;
  }
}

TEST(Slide, HoldingTheSecondTapDives) {
  Walker walker;
  sprint(walker).tap(flag::crouch).run(1).press(flag::crouch).run(1);
  EXPECT_EQ(walker.mode(), mode::slide);
  EXPECT_EQ(walker.stance(), Stance::crouch);
  EXPECT_NEAR(walker.speed(), 11.667, 1e-3);
  EXPECT_EQ(walker.run_until(mode::prone), 60 + 15);
  EXPECT_NEAR(walker.speed(), 12.417, 1e-3);
}

TEST(Slide, GainsSpeedDownhill) {
  Walker walker(ramp(-20));
  sprint(walker).tap(flag::crouch).run(1).tap(flag::crouch);
  walker.state.set(field::velocity, {0, 0, -10});
  EXPECT_NEAR(walker.run(15).speed(), 10.92, 0.005);
  walker.tuning.set(field::slide_max_speed, 12);
  EXPECT_NEAR(walker.run(60).speed(), 12 - 10.0 / 60, 0.005);
}

TEST(Slide, EndsStandingWhenSlowOrTappedAndFallsWithItsFloor) {
  for (const bool tapped : {false, true}) {
    Walker walker;
    sprint(walker).tap(flag::crouch).run(1).tap(flag::crouch).run(1);
    hold(walker.input, flag::crouch, tapped);
    EXPECT_EQ(walker.run_until(mode::walking), tapped ? 65 : 110);
    EXPECT_EQ(walker.stance(), Stance::stand);
  }
  Walker walker(ledge(-3), Vec3{0, 0, 6});
  sprint(walker).tap(flag::crouch).run(1).tap(flag::crouch);
  EXPECT_NE(walker.run_until(mode::falling), 0);
  EXPECT_FALSE(walker.state.get(field::crouch_wish));
}

TEST(Slide, OnlyTheStickAcrossItActs) {
  Walker walker;
  sprint(walker).tap(flag::crouch).run(1).tap(flag::crouch).move(-1).run(6);
  EXPECT_NEAR(walker.speed(), 10.667, 1e-3);
  EXPECT_GT(walker.move(0, 1).run(6).velocity().x, 1);
}

TEST(Slide, TappingDoesNotPileUpSpeed) {
  Walker walker;
  walker.after_each_move = [&] { ASSERT_LT(walker.speed(), 12.51); };
  sprint(walker);
  for (int i = 0; i < 60; ++i) walker.tap(flag::crouch).run(3);
  EXPECT_GT(walker.count(event::mode_changed), 10);
}

TEST(Substeps, SlowTickRatesMoveAsSixtyDoes) {
  const auto end_at = [](int rate) {
    Walker walker(ledge(-2));
    walker.tick_rate = rate;
    walker.move(1).press(flag::sprint).run(rate * 3 / 2).tap(flag::jump).run(rate - 1);
    return walker.look(70).run(rate).move(0).run(rate).position();
  };
  for (const int rate : {10, 20, 30}) EXPECT_LT(length(end_at(rate) - end_at(60)), 1e-4) << rate;
}

TEST(Substeps, NoTimeIsLostAtAnEdgeOrALanding) {
  Walker walker(ledge(-2));
  float z = walker.move(1).run(20).position().z;
  walker.after_each_move = [&] {
    EXPECT_NEAR(z - walker.position().z, 5.0 / 60, 1e-4) << walker.tick;
    z = walker.position().z;
  };
  EXPECT_EQ(walker.run(120).count(event::landed), 1);
}

TEST(Substeps, TheLastIterationTakesWhatIsLeft) {
  std::vector<float> substeps;
  const auto note = [&](Step& step) { substeps.push_back(step.dt()); };
  Rules rules;
  const ModeId timed = rules.add_mode({.name = "timed", .run = hook_of(note)});
  Walker walker(flat(), {}, rules);
  walker.tick_rate = 10;
  walker.tuning.set(field::max_iterations, 3);
  walker.state.set(field::mode, timed);
  walker.run(1);
  ASSERT_EQ(substeps.size(), 3U);
  EXPECT_FLOAT_EQ(substeps[1], 1.0F / 60);
  EXPECT_FLOAT_EQ(substeps[2], 4.0F / 60);
}

TEST(Substeps, ANewModeRunsTheUnusedShareFirst) {
  std::vector<float> substeps;
  ModeId timed{};
  const auto note = [&](Step& step) { substeps.push_back(step.dt()); };
  const auto drop = [&](Step& step) {
    step.move_in_air();
    if (step.grounded()) step.set_mode(timed);
  };
  Rules rules;
  timed = rules.add_mode({.name = "timed", .run = hook_of(note)});
  const ModeId dropping = rules.add_mode({.name = "dropping", .run = hook_of(drop)});
  Walker walker(flat(), {}, rules);
  walker.tick_rate = 20;
  walker.tuning.set(field::gravity, 0);
  walker.state.set(field::mode, dropping);
  walker.state.set(field::position, {0, 0.027F, 0});
  walker.state.set(field::velocity, {0, -6, 0});
  walker.run(1);
  ASSERT_EQ(substeps.size(), 3U);
  EXPECT_NEAR(substeps[0], 0.75 / 60, 1e-5);
  EXPECT_FLOAT_EQ(substeps[2], 1.0F / 60);
}

}  // namespace
}  // namespace surefoot::test
