// Replacing and disabling built-ins, and what a hook needs to stand in for one.
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

/// Flat ground under 4 m of water.
LevelDef deep_pool() {
  LevelDef def = flat();
  def.water.push_back({{0, 2, 0}, {100, 4, 100}});
  return def;
}

TEST(Replace, AModeThatOnlyCallsTheBuiltInOneChangesNothing) {
  int calls = 0;
  const auto pass_on = [&](Step& step) {
    ++calls;
    step.run_builtin();
  };
  Rules rules;
  for (const ModeId id : {mode::walking, mode::falling, mode::slide, mode::prone}) {
    rules.replace_mode(id, {hook_of(pass_on), hook_of(pass_on), hook_of(pass_on)});
  }
  rules.replace_request(request::prone, hook_of(pass_on));
  Walker plain;
  Walker replaced(flat(), {}, rules);
  for (Walker* walker : {&plain, &replaced}) {
    walker->move(1).press(flag::sprint).tap(flag::jump).run(90).tap(flag::crouch).run(1);
    EXPECT_EQ(walker->tap(flag::crouch).mode(), mode::slide);
    walker->requests = {{request::prone}};
    EXPECT_EQ(walker->run(5).mode(), mode::prone);
  }
  EXPECT_EQ(differences(rules, plain.state, replaced.state), "");
  EXPECT_GT(calls, 99);
}

TEST(Replace, ANullHookLeavesTheBuiltInOne) {
  const auto nothing = [](Step&) {};
  Rules rules;
  rules.replace_mode(mode::slide, {.enter = hook_of(nothing)});
  Walker walker(flat(), {}, rules);
  walker.state.set(field::velocity, {0, 0, -8});
  walker.state.set(field::crouch_wish, true);
  walker.tap(flag::crouch);
  EXPECT_EQ(walker.mode(), mode::slide);
  EXPECT_NEAR(walker.speed(), 8 - 10.0 / 60, 1e-3);  // braked, and not boosted
}

TEST(Replace, AFallThatMovesByHandStillEndsInSwimming) {
  const auto sink = [](Step& step) { step.move_by({0, -6 * step.dt(), 0}); };
  Rules rules;
  rules.replace_mode(mode::falling, {.run = hook_of(sink)});
  Walker walker(deep_pool(), Vec3{0, 6, 0}, rules);
  EXPECT_NE(walker.run_until(mode::swimming), 0);
  EXPECT_NEAR(walker.position().y, 4 - 0.9, 0.11);
}

TEST(Replace, ARequestGetsTheGamesAnswer) {
  const auto always = [](Step& step) { step.set_mode(mode::prone); };
  Rules rules;
  rules.replace_request(request::prone, hook_of(always));
  Walker walker(flat(), {}, rules);
  walker.requests = {{request::prone}};
  EXPECT_EQ(walker.run(1).stance(), Stance::prone);
}

TEST(Disable, NoProneByModeOrByRequest) {
  Rules no_mode, no_request;
  no_mode.disable(mode::prone);
  no_request.disable(request::prone);
  for (const Rules& rules : {no_mode, no_request}) {
    Walker walker(flat(), {}, rules);
    EXPECT_EQ(walker.take(Stance::prone).stance(), Stance::crouch);
    walker.requests = {{request::prone}};
    EXPECT_EQ(walker.run(1).mode(), mode::walking);
    EXPECT_FALSE(walker.result.granted[0] || walker.result.refused);
  }
  State state = Walker().state;
  state.set(field::mode, mode::prone);
  EXPECT_EQ(no_mode.check(state).message(), "mode is prone, which these rules disable");
}

TEST(Disable, WithNoSlideASecondPressStandsUp) {
  Rules rules;
  rules.disable(mode::slide);
  Walker walker(flat(), {}, rules);
  walker.move(1).press(flag::sprint).run(60).tap(flag::crouch).run(1).tap(flag::crouch);
  EXPECT_EQ(walker.mode(), mode::walking);
  EXPECT_EQ(walker.stance(), Stance::stand);
}

TEST(Disable, WithNoSwimmingACharacterLandsOnTheBottomAndWalks) {
  Rules rules;
  rules.disable(mode::swimming);
  Walker walker(deep_pool(), Vec3{0, 6, 0}, rules);
  EXPECT_NE(walker.run_until(mode::walking), 0);
  EXPECT_NEAR(walker.move(1).run(60).speed(), 5, 1e-3);
}

TEST(Replace, MisuseSaysWhatToDo) {
  const auto advice = [](auto misuse) {
    Rules rules;
    misuse(rules);
    return rules.status().message().substr(rules.status().message().find("; ") + 2);
  };
  EXPECT_EQ(advice([](Rules& r) { r.disable(mode::falling); }), "replace it instead");
  EXPECT_EQ(advice([](Rules& r) { r.replace_mode(r.add_mode({"own"}), {}); }),
            "use an id from mode:: or request::");
  EXPECT_EQ(advice([](Rules& r) { r.disable(RequestId{-1}); }),
            "use an id from mode:: or request::");
  EXPECT_EQ(advice([](Rules& r) {
              r.replace_mode(mode::slide, {});
              r.replace_mode(mode::slide, {});
            }),
            "change it once");
}

/// Runs one move with a hook, 3 m from a wall.
template <class Lambda>
void run_before_wall(const Lambda& lambda) {
  Rules rules;
  rules.add_hook(Phase::before_mode, hook_of(lambda));
  Walker(ledge(5), Vec3{}, rules).run(1);
}

TEST(HookQueries, ARayGivesThePointAndTheNormal) {
  Hit hit;
  run_before_wall([&](Step& step) {
    EXPECT_FALSE(step.raycast({0, 1, 0}, {0, 0, -2.9F}, hit));
    EXPECT_FALSE(step.raycast({0, 1, 0}, {0, NAN, 0}, hit));
    EXPECT_TRUE(step.raycast({0, 1, 0}, {0, 0, -6}, hit));
  });
  EXPECT_NEAR(hit.fraction, 0.5, 1e-5);
  EXPECT_NEAR(hit.point.z, -3, 1e-4);
  EXPECT_NEAR(hit.normal.z, 1, 1e-5);
}

TEST(HookQueries, MoveBySaysWhatItHit) {
  Hit hit;
  run_before_wall([&](Step& step) {
    EXPECT_TRUE(step.move_by({0, 0, -1}, hit));
    EXPECT_FALSE(step.move_by({2, 0, -2}, hit));
    EXPECT_NEAR(step.capsule().feet.x, 2, 1e-3);
  });
  EXPECT_NEAR(hit.fraction, (2 - 0.35) / 2, 1e-3);
  EXPECT_NEAR(hit.normal.z, 1, 1e-5);
}

TEST(HookQueries, AHooksJumpIsTheButtonsAndShowsAmongItsEvents) {
  std::vector<EventId> seen;
  const auto leap = [&](Step& step) {
    if (step.tick() == 1) step.jump(7);
    for (const StepEvent& each : step.events()) seen.push_back(each.id);
  };
  Rules rules;
  rules.add_hook(Phase::before_buttons, hook_of(leap));
  Walker by_hook(flat(), {}, rules);
  EXPECT_EQ(differences(rules, by_hook.run(9).state, Walker().tap(flag::jump).run(8).state), "");
  EXPECT_EQ(seen, (std::vector{event::jumped, event::mode_changed}));
}

TEST(StepResult, GivesTheCapsuleThatAHookChose) {
  const auto shrink = [](Step& step) {
    step.tuning().set(field::radius, 0.2F);
    step.tuning().set(field::stand_height, 1);
  };
  Rules rules;
  rules.add_hook(Phase::before_mode, hook_of(shrink));
  Walker walker(flat(), {}, rules);
  const Capsule used = walker.move(1).run(5).result.capsule;
  EXPECT_EQ(used.feet, walker.position());
  EXPECT_EQ(used.radius, 0.2F);
  EXPECT_EQ(used.height, 1);
  EXPECT_EQ(Walker().take(Stance::crouch).result.capsule.height, 1.2F);
}

TEST(HeldButton, MakesItsRequestOnceForEachLongEnoughHold) {
  std::vector<Tick> granted;
  const auto note = [&](Step& step) { granted.push_back(step.tick()); };
  Rules rules;
  const Flag charge = rules.add_flag("charge");
  rules.request_on_hold(charge, rules.add<float, Scope::tuning>({"charge_time"}, 0.5F),
                        rules.add_request("charged", 0, hook_of(note)));
  Walker walker(flat(), {}, rules);
  walker.press(charge).run(30).release(charge).run(10);
  walker.press(charge).press(flag::crouch).run(99).release(charge).run(1).press(charge).run(31);
  EXPECT_EQ(granted, (std::vector<Tick>{71, 171}));
  EXPECT_EQ(walker.mode(), mode::prone);
}

TEST(HeldButton, NeedsAButtonATimeAndARequestWithNoPayload) {
  const auto code = [](Flag button, TuningField<float> seconds, RequestId request, int times = 1) {
    Rules rules;
    rules.add_request("aimed", 4, {});
    for (int i = 0; i < times; ++i) rules.request_on_hold(button, seconds, request);
    return rules.status().code();
  };
  EXPECT_EQ(code(flag::jump, field::gravity, request::prone, 8), StatusCode::ok);
  EXPECT_EQ(code(flag::jump, field::gravity, request::prone, 9), StatusCode::limit);
  EXPECT_EQ(code(Flag{0x20}, field::gravity, request::prone), StatusCode::invalid_argument);
  EXPECT_EQ(code(flag::jump, {}, request::prone), StatusCode::invalid_argument);
  EXPECT_EQ(code(flag::jump, field::gravity, RequestId{1}), StatusCode::invalid_argument);
}

TEST(IgnoredButton, DoesNothingAtAll) {
  const auto stun = [](Step& step) {
    if (step.tick() <= 5) return;
    for (const Flag button : {flag::jump, flag::crouch, flag::sprint}) step.ignore(button);
  };
  Rules rules;
  rules.add_hook(Phase::before_buttons, hook_of(stun));
  for (const Stance stance : {Stance::stand, Stance::crouch}) {
    Walker idle(flat(), {}, rules);
    Walker pressing(flat(), {}, rules);
    idle.take(stance).move(1).run(100);
    pressing.take(stance).move(1).run(40);
    pressing.press(flag::jump).press(flag::crouch).press(flag::sprint).run(59);
    pressing.release(flag::jump).release(flag::crouch).release(flag::sprint).run(1);
    EXPECT_EQ(differences(rules, idle.state, pressing.state), "");
  }
}

TEST(IgnoredButton, DoesNotStopARequestThatIsMadeWithoutIt) {
  const auto stun = [](Step& step) {
    if (step.tick() > 5) step.ignore(flag::crouch);
  };
  Rules rules;
  rules.add_hook(Phase::before_buttons, hook_of(stun));
  Walker walker(flat(), {}, rules);
  walker.take(Stance::crouch).run(10).requests = {{request::prone}};
  EXPECT_EQ(walker.run(1).mode(), mode::prone);
}

}  // namespace
}  // namespace surefoot::test
