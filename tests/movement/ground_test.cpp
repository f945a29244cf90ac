// Steps, slopes, headroom, ledges and getting out of things.
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

constexpr std::array stances{Stance::stand, Stance::crouch, Stance::prone};

TEST(Steps, AreClimbedUpToTheStepHeightAtAnyPace) {
  for (const Stance stance : stances) {
    for (const float height : {0.05F, 0.2F, 0.35F, 0.45F, 0.46F, 0.55F}) {
      for (const float stick : {0.15F, 1.0F}) {
        Walker walker(ledge(height), Vec3{0, 0, -2.64F});
        walker.take(stance).move(stick).run(120);
        EXPECT_EQ(walker.position().z < -3.1F, height < 0.455F) << height << " at " << stick;
        EXPECT_EQ(walker.count(event::landed), 0);
      }
    }
  }
}

TEST(Steps, CostNoSpeed) {
  Walker walker(ledge(0.4F));
  walker.move(1).run(20).after_each_move = [&] { EXPECT_NEAR(walker.speed(), 5, 1e-3); };
  EXPECT_NEAR(walker.run(40).position().z, -4.208, 0.02);
}

TEST(Steps, AreWalkedDownUpToTheStepHeight) {
  for (const float drop : {0.2F, 0.45F, 0.47F, 0.7F}) {
    Walker walker(ledge(-drop));
    EXPECT_NEAR(walker.move(1).run(90).position().y, -drop, 0.02);
    EXPECT_EQ(walker.count(event::landed), drop > 0.46F ? 1 : 0) << drop;
  }
}

TEST(Steps, ABevelledKerbIsSteppedOverButATallOneIsAWall) {
  for (const float run : {0.05F, 0.2F, 0.36F}) {
    for (const float height : {0.4F, 0.5F}) {
      Walker walker(profile({{100, 0}, {-3, 0}, {-3 - run, height}, {-100, height}}));
      EXPECT_EQ(walker.move(0.5F).run(150).position().z < -4, height < 0.45F) << run;
      EXPECT_NEAR(walker.move(-0.5F).run(150).position().y, 0.015, 0.007);
      EXPECT_EQ(walker.count(event::mode_changed), 0) << run << " by " << height;
    }
  }
}

TEST(Steps, AThinLowFenceIsSteppedOver) {
  EXPECT_LT(Walker(profile({{-3, 0}, {-3, 0.3F}}, flat())).move(1).run(90).position().z, -5);
}

TEST(Steps, AJumpMountsALedgeOfOnePointSevenMetres) {
  for (const float height : {1.72F, 1.8F}) {
    Walker walker(ledge(height));
    walker.move(1).run(60).tap(flag::jump).run(90);
    EXPECT_EQ(walker.position().z < -4, height < 1.75F) << height;
  }
}

TEST(Slopes, CostNoHorizontalSpeedEitherWay) {
  for (const float degrees : {-45.0F, -20.0F, 10.0F, 43.0F, 45.0F}) {
    Walker walker(ramp(degrees));
    EXPECT_NEAR(walker.move(1).run(180).position().z, -14.208, 0.02) << degrees;
    EXPECT_EQ(walker.velocity().y, 0);
    EXPECT_EQ(walker.count(event::mode_changed), 0);
  }
}

TEST(Slopes, OneThatIsTooSteepIsAWallGoingUpAndAFallGoingDown) {
  Walker walker(ramp(47));
  walker.after_each_move = [&] { ASSERT_LT(walker.position().y, 0.03); };
  EXPECT_GT(walker.move(1, 1).run(180).velocity().x, 3.5);
  EXPECT_EQ(walker.count(event::mode_changed), 0);
  EXPECT_NE(Walker(ramp(-47)).move(1).run_until(mode::falling), 0);
}

TEST(Slopes, ASteepOneNeverLaunchesAJump) {
  for (int wait = 10; wait < 40; wait += 3) {
    Walker walker(ramp(50));
    walker.after_each_move = [&] { ASSERT_LT(walker.position().y, 1.46); };
    walker.move(1).press(flag::sprint).run(wait).tap(flag::jump).run(120);
    EXPECT_EQ(walker.mode(), mode::walking);
  }
}

TEST(Slopes, TwoSteepOnesHoldACapsuleUp) {
  Walker walker(profile({{3, 5.2F}, {0, 0}, {-3, 5.2F}}), Vec3{0, 3, 0.3F});
  ASSERT_NE(walker.run_until(mode::walking), 0);
  const float rest = walker.run(30).position().y;
  EXPECT_GT(walker.move(0, 1).run(60).position().x, 4);
  EXPECT_EQ(walker.count(event::landed), 1);
  EXPECT_GT(walker.tap(flag::jump).run(20).position().y, rest + 1);
}

TEST(Headroom, ACrouchStaysLowInADuctAndStandsOnTheFirstClearTick) {
  Walker walker(roofed(1.25F));
  walker.take(Stance::crouch).move(1).run(100).tap(flag::crouch);
  while (walker.position().z > -9.35F && walker.tick < 400) {
    ASSERT_EQ(walker.run(1).stance(), Stance::crouch) << walker.position();
  }
  EXPECT_EQ(walker.run(1).stance(), Stance::stand);
}

TEST(Headroom, OnlyProneEntersACrawlGapAndItStaysProneThere) {
  EXPECT_GT(Walker(roofed(0.8F)).take(Stance::crouch).move(1).run(180).position().z, -3);
  Walker walker(roofed(0.8F));
  walker.take(Stance::prone).move(1).run(100).tap(flag::crouch);
  EXPECT_EQ(walker.run(30).mode(), mode::prone);
  EXPECT_EQ(walker.run(120).stance(), Stance::stand);
}

TEST(Headroom, ARampIntoACeilingStopsAtTheCrease) {
  Walker walker(profile({{100, 3}, {-100, 3}}, ramp(20)));
  walker.after_each_move = [&] { ASSERT_LT(walker.depth(), 1e-3); };
  EXPECT_GT(walker.move(1, 1).run(240).velocity().x, 2);
  EXPECT_NEAR(walker.position().y, 1.2, 0.03);
}

TEST(LedgeGuard, StopsALowCharacterAndLetsItFollowTheEdge) {
  for (const Stance stance : {Stance::crouch, Stance::prone}) {
    Walker walker(ledge(-5));
    walker.tuning.set(field::walk_off_ledges_low, false);
    EXPECT_NEAR(walker.take(stance).move(1).run(120).position().z, -3.15, 0.03);
    EXPECT_GT(walker.move(1, 1).run(120).position().x, 2.5);
    EXPECT_GT(walker.position().z, -3.18);
    EXPECT_NE(walker.tap(flag::crouch).run_until(mode::falling), 0);
  }
}

TEST(LedgeGuard, TurnsAFastCharacterAlongTheEdge) {
  Walker walker(ledge(-5));
  walker.tuning.set(field::walk_off_ledges, false);
  walker.state.set(field::velocity, {30, 0, -50});
  EXPECT_GT(walker.run(10).velocity().x, 20);
  EXPECT_EQ(walker.count(event::mode_changed), 0);
}

TEST(LedgeGuard, AllowsStepsSlopesAndJumps) {
  for (const LevelDef& def : {ledge(-0.44F), ledge(0.44F), ramp(-44), ramp(44),
                              profile({{100, 0}, {-3, 0}, {-3.3F, 0.4F}, {-100, 0.4F}})}) {
    Walker walker(def);
    walker.tuning.set(field::walk_off_ledges, false);
    EXPECT_LT(walker.move(1).run(120).position().z, -9);
  }
  Walker walker(ledge(-5));
  walker.tuning.set(field::walk_off_ledges, false);
  EXPECT_LT(walker.move(1).run(90).tap(flag::jump).run(120).position().y, -4.9);
}

TEST(LedgeGuard, DoesNotLetACharacterEdgeUpAMoulding) {
  for (const float x : {0.94F, 0.87F, 0.82F}) {
    LevelDef def = flat();
    add_block(def, {1, 0, -50}, {2, 20, 20});
    add_quad(def, {x, 0, -1}, {1, 0, -1}, {1, 18, -20}, {x, 18, -20});
    Walker walker(def, Vec3{0.645F, 0, 0});
    walker.tuning.set(field::walk_off_ledges, false);
    walker.after_each_move = [&] { ASSERT_LT(walker.position().y, 0.47) << x; };
    for (const float right : {0.0F, 0.3F, 1.0F}) walker.move(1, right).run(120);
    EXPECT_GT(walker.move(-1).run(420).position().z, 0) << x;
  }
}

TEST(LedgeGuard, LetsOneWhoHangsOverComeBack) {
  Walker walker(ledge(-5), Vec3{0, 0, -3.24F});
  walker.tuning.set(field::walk_off_ledges, false);
  EXPECT_GT(walker.move(-0.2F).run(60).position().z, -3);
}

TEST(LedgeGuard, LetsOneWhoWouldStandOutOfADuctAboveADrop) {
  Walker walker(profile({{-1, 5}, {-1, 1.25F}, {-4, 1.25F}}, ledge(-5)));
  walker.tuning.set(field::walk_off_ledges_low, false);
  EXPECT_EQ(walker.take(Stance::crouch).move(1).run(120).mode(), mode::walking);
  EXPECT_LT(walker.tap(flag::crouch).run(90).position().y, -4.9);
}

TEST(LedgeGuard, ALowCharacterCanJumpOffASpikeUnderARoof) {
  for (const float headroom : {0.85F, 1.3F, 1.7F}) {
    LevelDef def = profile({{100, 2 + headroom}, {-100, 2 + headroom}}, flat());
    add_block(def, {-0.01F, 0, -0.01F}, {0.01F, 2, 0.01F});
    Walker walker(def, Vec3{5, 0, 0});
    walker.tuning.set(field::walk_off_ledges, false);
    walker.take(headroom < 1.2F ? Stance::prone : Stance::crouch);
    walker.state.set(field::position, {0, 2.015F, 0});
    EXPECT_GT(walker.move(1).run(60).tap(flag::crouch).run(60).position().y, 1.9);
    for (int i = 0; i < 60; ++i) walker.tap(flag::jump).run(1);
    EXPECT_LT(walker.position().z, -1) << headroom;
  }
}

TEST(Headroom, ALowCharacterCanJumpOutOfAPitButNotInADuct) {
  Walker walker(
      profile({{100, 1.5F}, {-100, 1.5F}},
              profile({{100, 0}, {-3, 0}, {-3, -0.2F}, {-4, -0.2F}, {-4, 0}, {-100, 0}})));
  walker.tuning.set(field::step_height, 0.1F);
  walker.state.set(field::stance, Stance::crouch);
  walker.state.set(field::position, {0, -0.185F, -3.5F});
  EXPECT_GT(walker.move(1).run(60).position().z, -4);
  EXPECT_LT(walker.tap(flag::jump).run(60).position().z, -5);

  Walker in_duct(roofed(1.25F));
  in_duct.take(Stance::crouch).move(1).run(100).tap(flag::crouch).tap(flag::jump);
  EXPECT_EQ(in_duct.count(event::jumped), 0);
}

TEST(Headroom, ACrouchDoesNotFlickerInAGapThatHoldsOnlyAStandingCapsule) {
  for (const float bar : {1.25F, 1.35F, 1.44F}) {
    // The foot rests on a steep slope, and a bar keeps the head from following it down.
    LevelDef def = profile({{3, 15.2F}, {-3, 4.8F}, {-100, 4.8F}});
    add_block(def, {-9, 9.74F + bar, -0.8F}, {9, 9.75F + bar, -0.705F});
    Walker walker(def, Vec3{0, 9.9F, -0.3F});
    walker.tap(flag::crouch).move(0, 0.05F).run(120);
    EXPECT_LE(walker.count(event::landed), 1) << bar;
    EXPECT_LT(walker.position().y, 5) << bar;
  }
}

TEST(Penetration, IsPushedOutWithoutGainingSpeed) {
  LevelDef def = flat();
  add_block(def, {-5, 0, -2.2F}, {5, 4, -0.2F});
  Walker walker(def, Vec3{0, 0, 5});
  walker.state.set(field::position, {0, -0.1F, 0});
  EXPECT_NEAR(walker.run(1).position().z, 0.15, 0.01);
  EXPECT_NEAR(walker.position().y, 0.015, 0.007);
  EXPECT_EQ(walker.velocity(), Vec3{});
}

TEST(Penetration, ASpawnInsideAThinWallGetsOut) {
  LevelDef def = flat();
  add_block(def, {-5, 0, -0.1F}, {5, 4, 0.1F});
  EXPECT_EQ(Walker(def).run(2).depth(), 0);
}

TEST(Teleport, FindsItsOwnFloor) {
  Walker walker(ledge(2));
  teleport(walker.move(1).run(10).move(0).state, {{0, 2.3F, -10}, 90});
  EXPECT_EQ(walker.state.get(field::facing_yaw), 90);
  EXPECT_NEAR(walker.run(1).position().y, 2.015, 1e-3);
  teleport(walker.state, {{0, 5, 10}});
  EXPECT_EQ(walker.run(1).mode(), mode::falling);
  EXPECT_NEAR(walker.run(60).position().y, 0.015, 1e-3);
  EXPECT_EQ(walker.state.get(field::teleports), 2);
}

TEST(Knockback, IsAnEditOfVelocityAndMode) {
  Walker walker;
  walker.state.set(field::velocity, {3, 4, 0});
  walker.state.set(field::mode, mode::falling);
  EXPECT_NEAR(walker.run(14).position().y, 0.48, 0.01);
  EXPECT_NE(walker.run_until(mode::walking), 0);
}

TEST(KillHeight, SendsACharacterBackStandingAndAtRest) {
  LevelDef def = profile({{2, 0}, {-2, 0}});
  def.kill_height = -20;
  Walker walker(def);
  walker.state.set(field::spawn_yaw, 45);
  walker.take(Stance::crouch).move(1).run_until(mode::falling);
  walker.run_until(mode::walking);
  EXPECT_LT(length(walker.position()), 0.02);
  EXPECT_EQ(walker.velocity(), Vec3{});
  EXPECT_EQ(walker.state.get(field::facing_yaw), 45);
  EXPECT_EQ(walker.count(event::teleported), 1);
  EXPECT_EQ(walker.run(1).stance(), Stance::stand);
}

TEST(KillHeight, AGameMayTakeOneEventInstead) {
  Walker walker(flat(), Vec3{200, 0, 0});
  walker.tuning.set(field::respawn_out_of_world, false);
  EXPECT_LT(walker.run(300).position().y, -100);
  EXPECT_EQ(walker.count(event::out_of_world), 1);
  EXPECT_EQ(walker.count(event::teleported), 0);
}

TEST(OwnCollision, ATableThatKnowsNoFacesStillClimbsStepsAndSlopes) {
  for (const LevelDef& def : {ledge(0.2F), ledge(0.43F), ledge(-0.4F), ramp(40), ramp(-40)}) {
    Walker walker(def);
    walker.level = through_plain_table(walker.level);
    EXPECT_LT(walker.move(1).run(120).position().z, -8.8) << walker.position();
    EXPECT_EQ(walker.count(event::mode_changed), 0) << walker.position();
  }
  for (const LevelDef& def : {ledge(0.48F), ramp(47)}) {
    Walker walker(def);
    walker.level = through_plain_table(walker.level);
    EXPECT_GT(walker.move(1).run(120).position().z, -3);
  }
}

}  // namespace
}  // namespace surefoot::test
