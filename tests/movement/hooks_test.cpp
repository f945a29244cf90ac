// A game's own modes, requests and hooks, well made and badly made.
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

TEST(Hooks, AModeChangeRunsExitThenEnterAndExitCannotChoose) {
  std::string log;
  ModeId first{};
  ModeId second{};
  const auto leave = [&](Step& step) {
    log += step.mode() == second ? "exit " : "early ";
    step.set_mode(mode::swimming);
  };
  const auto enter = [&](Step& step) { log += step.previous_mode() == first ? "enter" : "lost"; };
  const auto choose = [&](Step& step) { step.set_mode(second); };
  Rules rules;
  first = rules.add_mode({.name = "first", .exit = hook_of(leave)});
  second = rules.add_mode({.name = "second", .enter = hook_of(enter)});
  rules.add_hook(Phase::before_mode, hook_of(choose));
  Walker walker(flat(), {}, rules);
  walker.state.set(field::mode, first);
  EXPECT_EQ(walker.run(3).mode(), second);
  EXPECT_EQ(log, "exit enter");
  ASSERT_EQ(walker.events.size(), 1U);
  EXPECT_EQ(from_bytes<ModeChange>(walker.events[0].payload.bytes()).from, first);
}

/// A walker whose rules have one more hook.
template <class Lambda>
Walker hooked(Phase phase, const Lambda& lambda) {
  Rules rules;
  rules.add_hook(phase, hook_of(lambda));
  return Walker(ledge(3), {}, rules);
}

TEST(Hooks, ChangesToTheTuningAndTheStickLastOneMove) {
  const auto hurry = [](Step& step) {
    step.tuning().set(field::walk_speed, 2 * step.tuning().get(field::walk_speed));
    step.set_stick({9, 9, 0});
  };
  EXPECT_NEAR(hooked(Phase::before_mode, hurry).run(60).velocity().x, 10, 1e-4);
}

TEST(Hooks, OneBeforeTheButtonsCanVetoOrBoostThem) {
  const auto stun_then_boost = [](Step& step) {
    step.tuning().set(field::jump_speed, 14);
    step.ignore(flag::sprint);
    if (step.tick() <= 10) step.ignore(flag::jump);
  };
  Walker walker = hooked(Phase::before_buttons, stun_then_boost);
  walker.move(-1).press(flag::sprint).press(flag::jump).run(40);
  EXPECT_EQ(walker.count(event::jumped), 0);
  EXPECT_NEAR(walker.speed(), 5, 1e-4);
  EXPECT_GT(walker.release(flag::jump).run(1).tap(flag::jump).velocity().y, 13);
}

TEST(Hooks, SeeTheMovesFacingAndATeleportOverridesIt) {
  const auto jump_back = [](Step& step) {
    EXPECT_EQ(step.state().get(field::facing_pitch), 45);
    if (step.pressed(flag::sprint)) step.teleport({{0, 0, 20}, -90});
  };
  Walker walker = hooked(Phase::after_mode, jump_back);
  EXPECT_EQ(walker.look(90, 45).run(1).state.get(field::facing_yaw), 90);
  EXPECT_EQ(walker.tap(flag::sprint).state.get(field::facing_yaw), -90);
  EXPECT_EQ(from_bytes<float>(walker.events.at(0).payload.bytes()), -90);
}

TEST(Hooks, CanLookAroundAndMoveBySliding) {
  const auto lunge = [](Step& step) {
    Hit hit;
    ASSERT_TRUE(step.sweep({step.capsule(), {0, 0, -10}}, hit));
    EXPECT_NEAR(hit.point.z, -3, 1e-4);
    EXPECT_FALSE(step.fits({{0, 0.1F, -3}, 0.35F, 1.8F}));
    EXPECT_EQ(step.floor_normal(), (Vec3{0, 1, 0}));
    EXPECT_FALSE(step.move_by({4, 0, -10}));
  };
  const Vec3 end = hooked(Phase::before_mode, lunge).run(1).position();
  EXPECT_LT(length(end - Vec3{4, 0.015F, -2.65F}), 0.01);
}

TEST(Hooks, ANumberThatIsNotFiniteUndoesTheMove) {
  for (const float bad : {NAN, INFINITY, 1e30F}) {
    for (const auto target : {field::position, field::velocity}) {
      const auto spoil = [&](Step& step) {
        if (step.pressed(flag::sprint)) step.state().set(target, {bad, 0, 0});
      };
      Walker walker = hooked(Phase::after_mode, spoil);
      const Vec3 before = walker.move(1).run(10).position();
      EXPECT_TRUE(walker.press(flag::sprint).run(1).result.refused);
      EXPECT_EQ(walker.position(), before);
      EXPECT_FALSE(walker.run(1).result.refused);
    }
  }
}

TEST(Hooks, AbsurdTuningCannotHangOrSpoilAStep) {
  const Rules builtin;
  for (const FieldInfo& info : builtin.fields(Scope::tuning)) {
    for (const float bad : {NAN, INFINITY, -INFINITY, 1e30F, 1e6F, -1.0F, 1e-30F, 0.0F}) {
      const auto spoil = [&](Step& step) { step.tuning().set(TuningField<float>{info.slot}, bad); };
      Walker walker = hooked(Phase::before_mode, spoil);
      walker.move(1).run(2).tap(flag::crouch).run(1).tap(flag::crouch).tap(flag::jump).run(2);
      EXPECT_EQ(walker.rules.check(walker.state).message(), "") << info.name << " = " << bad;
    }
  }
}

TEST(Hooks, ModesThatChooseEachOtherForEverAreCutShort) {
  ModeId ping{};
  ModeId pong{};
  const auto flip = [&](Step& step) { step.set_mode(step.mode() == ping ? pong : ping); };
  Rules rules;
  ping = rules.add_mode({.name = "ping", .enter = hook_of(flip), .run = hook_of(flip)});
  pong = rules.add_mode({.name = "pong", .enter = hook_of(flip), .run = hook_of(flip)});
  Walker walker(flat(), {}, rules);
  walker.state.set(field::mode, ping);
  EXPECT_TRUE(walker.run(1).result.refused);
  EXPECT_EQ(walker.count(event::mode_changed), 8);
}

TEST(Hooks, AnUnknownModeIsRefused) {
  const auto stray = [](Step& step) { step.set_mode(ModeId{40}); };
  Walker chooser = hooked(Phase::before_mode, stray);
  EXPECT_TRUE(chooser.run(1).result.refused);
  EXPECT_EQ(chooser.mode(), mode::walking);

  Walker walker;
  walker.state.set(field::mode, ModeId{-7});
  walker.state.set(field::stance, static_cast<Stance>(9));
  walker.state.set(field::position, {NAN, 0, 0});
  EXPECT_TRUE(walker.run(1).result.refused);
  EXPECT_EQ(walker.run(10).mode(), mode::walking);
  EXPECT_EQ(walker.stance(), Stance::stand);
}

class Requests : public testing::Test {
 protected:
  /// Does much, then refuses if the payload is negative.
  void on_boost(Step& step) const {
    const auto amount = from_bytes<float>(step.payload());
    step.state().set(fuel, amount);
    step.tuning().set(field::acceleration, 0);
    step.move_by({1, 0, 0});
    step.set_mode(mode::falling);
    step.emit(boosted);
    if (amount < 0) step.refuse();
  }

  void expect_ignored(const Request& request) {
    Walker plain(flat(), {}, rules);
    walker.requests = {request};
    EXPECT_EQ(differences(rules, plain.move(1).run(1).state, walker.move(1).run(1).state), "");
    EXPECT_FALSE(walker.result.granted[0]);
    EXPECT_EQ(walker.events.size(), 0U);
  }

  Rules rules;
  StateField<float> fuel = rules.add<float, Scope::state>({"fuel"});
  EventId boosted = rules.add_event("boosted");
  RequestId boost = rules.add_request("boost", sizeof(float), hook<&Requests::on_boost>(this));
  Walker walker{flat(), {}, rules};
};

TEST_F(Requests, AGrantedOneActsOnItsMove) {
  walker.requests = {{boost, bytes_of(-1.0F)}, {boost, bytes_of(2.0F)}};
  EXPECT_EQ(walker.run(1).state.get(fuel), 2);
  EXPECT_EQ(walker.result.granted, (std::array{false, true, false, false}));
  EXPECT_EQ(walker.count(boosted), 1);
}
TEST_F(Requests, ARefusedOneLeavesNoTrace) { expect_ignored({boost, bytes_of(-1.0F)}); }
TEST_F(Requests, OneThatLeavesNanIsUndone) { expect_ignored({boost, bytes_of(float{NAN})}); }
TEST_F(Requests, AnExpiredOneIsRefused) { expect_ignored({boost, bytes_of(1.0F), true}); }
TEST_F(Requests, OneOfTheWrongSizeIsRefused) { expect_ignored({boost, bytes_of(1.0)}); }
TEST_F(Requests, OneOfAnUnknownKindIsRefused) { expect_ignored({RequestId{-1}}); }

}  // namespace
}  // namespace surefoot::test
