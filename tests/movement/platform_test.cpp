#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

const Platform lift{.size = {6, 0.5F, 6}, .path = {{0, 1, 0}, {9, 7, 0}}, .period = 6};
const Platform turntable{.size = {6, 0.5F, 6}, .path = {{0, 1, 0}}, .spin = 90};
const Platform ferry{.size = {40, 0.5F, 6}, .path = {{0, 1, 0}, {60, 1, 0}}, .period = 40};
constexpr Vec3 on_deck{0, 1.265F, 0};

TEST(Riding, ALiftCarriesItsRiderThereAndBack) {
  Walker walker(with_platform(lift), on_deck);
  EXPECT_LT(length(walker.run(180).position() - on_deck - Vec3{9, 6, 0}), 1e-3);
  EXPECT_EQ(walker.state.get(field::base), BodyId{1});
  EXPECT_EQ(walker.velocity(), Vec3{});
  EXPECT_LT(length(walker.run(180).position() - on_deck), 1e-3);
  EXPECT_EQ(walker.count(event::mode_changed), 0);
}

TEST(Riding, ATurntableDoesNotLetItsRiderDrift) {
  Walker walker(with_platform(turntable), on_deck + Vec3{2, 0, 0});
  EXPECT_LT(length(walker.run(61 * 60).position() - on_deck - Vec3{0, 0, -2}), 2e-3);
}

TEST(Riding, WalkingIsRelativeToTheDeck) {
  Walker walker(with_platform(lift), on_deck);
  const Vec3 end = walker.move(1).run(20).move(0).run(160).position();
  EXPECT_LT(length(end - on_deck - Vec3{9, 6, -0.875F - 0.583F}), 2e-3);
}

TEST(Riding, LeavingAddsTheVelocityAtTheFeetAndLandingTakesItBack) {
  Walker spun(with_platform(turntable), on_deck + Vec3{2, 0, 0});
  EXPECT_NEAR(spun.tap(flag::jump).velocity().z, -3.14, 0.01);
  EXPECT_EQ(spun.state.get(field::base), BodyId{});
  EXPECT_NEAR(Walker(with_platform(lift), on_deck).run(9).tap(flag::jump).velocity().y, 8.71, 0.01);

  Walker walker(with_platform(ferry), on_deck);
  for (int hop = 0; hop < 6; ++hop) walker.tap(flag::jump).run(59);
  EXPECT_LT(walker.speed(), 1e-3);
  EXPECT_NEAR(walker.position().x, 18, 0.02);
}

TEST(Riding, APostSweepsARiderAlongTheDeck) {
  LevelDef def = with_platform(ferry);
  add_block(def, {3, 1.3F, -1}, {4, 5, 1});
  Walker walker(def, on_deck);
  walker.after_each_move = [&] { ASSERT_LT(walker.depth(), 1e-3); };
  EXPECT_NEAR(walker.run(180).position().x, 2.65, 0.01);
  EXPECT_EQ(walker.count(event::mode_changed), 0);
}

TEST(Riding, IsTheSameAfterThirtyDaysAndPastFourBillionTicks) {
  Platform both = lift;
  both.spin = 20;
  const auto end_from = [&](Tick start) {
    Walker walker(with_platform(both));
    walker.tick = start;
    walker.respawn(on_deck + Vec3{1, 0, 0});
    return walker.run(100).tap(flag::jump).run(200).state;
  };
  constexpr Tick cycle = 18 * 60;
  for (const Tick start : {Tick{30} * 86400 * 60, (Tick{1} << 32) / cycle * cycle, -cycle}) {
    EXPECT_EQ(differences(Rules(), end_from(0), end_from(start)), "") << start;
  }
}

TEST(Platforms, PushAsideWhomTheyMeetButNotThroughAWall) {
  const Platform ram{.size = {2, 3, 2}, .path = {{0, 1, 3}, {0, 1, -3}}, .period = 6};
  Walker walker(with_platform(ram, ledge(9)));
  walker.after_each_move = [&] {
    ASSERT_GT(walker.position().z, -2.651);
    ASSERT_LT(walker.depth(), 0.02);
  };
  EXPECT_NEAR(walker.run(100).position().z, -1.685, 0.01);
  EXPECT_EQ(walker.velocity(), Vec3{});
  walker.run(100);
}

TEST(Platforms, OneComingDownOnAHeadPushesItsOwnerOutNotIntoTheFloor) {
  const Platform press{.size = {3, 0.5F, 3}, .path = {{0, 3, 0}, {0, 0.25F, 0}}, .period = 4};
  Walker walker(with_platform(press));
  walker.after_each_move = [&] {
    ASSERT_GT(walker.position().y, 0);
    ASSERT_LT(walker.depth(), 0.02);
  };
  walker.run(240);
}

TEST(Platforms, AreLandedOnWhileTheyRiseOrSink) {
  for (const int wait : {20, 200}) {
    const Platform hoist{.size = {6, 0.5F, 6}, .path = {{0, 1, 0}, {0, 13, 0}}, .period = 6};
    Walker walker(with_platform(hoist), on_deck);
    EXPECT_EQ(walker.run(wait).tap(flag::jump).run(70).count(event::landed), 1);
    EXPECT_EQ(walker.state.get(field::base), BodyId{1});
  }
}

TEST(Platforms, ATrapdoorDropsEvenAGuardedCharacter) {
  Rules rules;
  const auto open = rules.add<bool, Scope::world>({"open"});
  for (const float stick : {0.0F, 0.2F}) {
    Walker walker(with_platform({.size = {6, 0.5F, 6}, .path = {{0, 1, 0}}, .open_field = "open"}),
                  on_deck, rules);
    walker.tuning.set(field::walk_off_ledges, false);
    walker.move(stick).run(10).doors.set(open, true);
    EXPECT_EQ(walker.run(1).mode(), mode::falling);
  }
}

TEST(Platforms, OneWithAStartTickWaitsThenGoesOneWay) {
  Rules rules;
  const auto start = rules.add<std::int64_t, Scope::world>({"start"});
  const auto back = rules.add<bool, Scope::world>({"back"});
  Platform called = lift;
  called.start_field = "start";
  called.reverse_field = "back";
  Walker walker(with_platform(called), on_deck, rules);
  EXPECT_EQ(walker.run(50).position().x, 0);
  walker.doors.set(start, 100);
  EXPECT_NEAR(walker.run(140).position().x, 4.5, 1e-3);
  EXPECT_NEAR(walker.run(400).position().x, 9, 1e-3);
  walker.doors.set(start, 600);
  walker.doors.set(back, true);
  EXPECT_NEAR(walker.run(400).position().x, 0, 1e-3);
}

TEST(Platforms, AnUnknownBaseIsLetGo) {
  Walker walker;
  for (const int base : {77, -1}) {
    walker.state.set(field::base, BodyId{base});
    EXPECT_EQ(walker.run(1).state.get(field::base), BodyId{});
    EXPECT_LT(length(walker.position()), 0.02);
  }
}

}  // namespace
}  // namespace surefoot::test
