#include "parkour.hpp"
#include "tests/examples/soaked.hpp"

namespace surefoot::story {
namespace {

TEST(StaminaExample, SprintLastsFourSecondsAndReturnsAtHalf) {
  Game game = game_on();
  const Stamina stamina(game.rules);
  const Trace trace = offline(game, "0 move 1 0\n0 press sprint\n6 end");
  EXPECT_FLOAT_EQ(speed(trace[235]), 7.5F);
  EXPECT_TRUE(trace[245].get(stamina.winded));
  EXPECT_FLOAT_EQ(speed(trace[290]), 5);
  EXPECT_FLOAT_EQ(speed(trace[330]), 7.5F);
}

TEST(StaminaExample, StandingOrCrouchingWithSprintHeldCostsNothing) {
  Game game = game_on();
  const Stamina stamina(game.rules);
  const Trace trace = offline(game, "0 press sprint\n1 tap crouch\n1 move 1 0\n2 end");
  EXPECT_EQ(trace.back().get(stamina.amount), 1);
}

TEST(DashExample, GoesWhereTheStickPointsOrElseAhead) {
  Game game = game_on();
  const Dash dash(game.rules);
  EXPECT_NEAR(place(offline(game, "0 request dash\n2 end").back()).z, -6.27, 0.02);
  const State sideways = offline(game, "0 move 0 1\n0 request dash\n1t end").back();
  EXPECT_GT(sideways.get(field::velocity).x, 15);
}

TEST(DashExample, IsRefusedUntilTheCooldownIsOver) {
  Game game = game_on();
  const Dash dash(game.rules);
  const Trace trace = offline(game, "0 request dash\n59t request dash\n60t request dash\n2 end");
  EXPECT_EQ(speed(trace[59]), 0);
  EXPECT_GT(speed(trace[60]), 15);
}

/// A pit 10 m across, with a wall along its right side.
Game pit() {
  LevelDef def{.spawns = {Spawn{}}};
  add_box(def, {{0, -0.5F, 0}, {10, 1, 12}});
  add_box(def, {{0, -0.5F, -36}, {10, 1, 40}});
  add_box(def, {{1, 0, -20}, {1, 20, 60}});
  return game_on(def);
}

const std::string run_up = "0 move 1 0\n0 press sprint\n55t tap jump\n";

TEST(WallRunExample, CrossesAPitThatNoJumpClears) {
  Game game = pit();
  EXPECT_LT(place(offline(game, run_up + "3.5 end").back()).y, -3);

  const WallRun wall_run(game.rules);
  const Trace trace = offline(game, run_up + "3.5 end");
  EXPECT_NEAR(ticks_in(trace, wall_run.running), 90, 1);
  EXPECT_EQ(trace[100].get(wall_run.wall), (Vec3{-1, 0, 0}));
  EXPECT_EQ(trace.back().get(field::mode), mode::walking);
  EXPECT_LT(place(trace.back()).z, -16);
}

TEST(WallRunExample, JumpKicksAwayAndLettingGoDrops) {
  Game game = pit();
  const WallRun wall_run(game.rules);
  const State kicked = offline(game, run_up + "100t tap jump\n102t end").back();
  EXPECT_EQ(kicked.get(field::mode), mode::falling);
  EXPECT_GT(kicked.get(field::velocity).y, 6);
  EXPECT_LT(kicked.get(field::velocity).x, -4);
  EXPECT_EQ(kicked.get(wall_run.wall), Vec3{});

  const Trace dropped = offline(game, run_up + "100t move 0 0\n101t end");
  EXPECT_EQ(dropped[99].get(field::mode), wall_run.running);
  EXPECT_EQ(dropped[100].get(field::mode), mode::falling);
}

LevelDef ledge(float height) {
  LevelDef def = plain();
  add_box(def, {{0, height / 2, -22}, {10, height, 40}});
  return def;
}

constexpr Name leap = "0 move 1 0\n0.5 press jump\n3 end";

TEST(MantleExample, ClimbsALedgeThatNoJumpReaches) {
  Game game = game_on(ledge(2.5F));
  EXPECT_LT(place(offline(game, leap).back()).y, 0.1);

  const Mantle mantle(game.rules);
  for (const int rate : {20, 60, 144}) {
    game.config.tick_rate = rate;
    const Trace trace = offline(game, leap);
    EXPECT_GT(ticks_in(trace, mantle.climbing), rate / 4);
    EXPECT_EQ(trace.back().get(field::mode), mode::walking);
    EXPECT_NEAR(place(trace.back()).y, 2.5, 0.03);
  }
}

TEST(MantleExample, NeedsALedgeInReachWithRoomAboveIt) {
  LevelDef roofed = ledge(2.5F);
  add_box(roofed, {{0, 4.5F, -20}, {10, 1, 50}});
  for (const LevelDef& def : {ledge(3.5F), roofed}) {
    Game game = game_on(def);
    const Mantle mantle(game.rules);
    EXPECT_EQ(ticks_in(offline(game, leap), mantle.climbing), 0);
  }
}

TEST(MantleExample, LetsGoWhenTeleportedAway) {
  Game game = game_on(ledge(2.5F));
  const Mantle mantle(game.rules);
  Match match(game);
  Guest& ann = match.join();
  match.play(ann, "0 move 1 0\n0.5 press jump\n1 move 0 0");
  ASSERT_TRUE(
      match.rig.run_until([&] { return match.state(ann).get(field::mode) == mantle.climbing; }));
  match.edit(ann, [](State& state) { teleport(state, {{50, 1, 0}}); });
  match.run(3s);
  EXPECT_EQ(ann.position().x, 50);
  EXPECT_TRUE(match.agree(ann));
}

TEST(DashExample, AStunInMidDashStopsItWithNoCorrection) {
  Game game = game_on();
  const Dash dash(game.rules);
  const EffectId stun = game.rules.add_effect(
      "stun", 0, {[](Step& step, const void*) noexcept { step.state().set(field::velocity, {}); }});
  Match match(game, {.rtt = 150ms, .jitter = 20ms, .loss = 0.1});
  Guest& guest = match.join();
  match.run(2s);
  ASSERT_TRUE(guest.client.request(dash.request));
  ASSERT_TRUE(match.rig.run_until([&] { return speed(match.state(guest)) > 10; }));
  ASSERT_TRUE(match.server.apply(guest.client.character(), stun));
  match.run(2s);
  // A whole dash goes 6.27 m.
  EXPECT_GT(length(guest.position()), 1.5);
  EXPECT_LT(length(guest.position()), 4.5);
  EXPECT_TRUE(match.agree(guest));
  EXPECT_EQ(guest.corrections(), 0U);
}

TEST(AbilityExamples, BotsThatUseAllFourAreNeverCorrected) {
  const Parkour parkour;
  Match match(parkour.game());
  const auto guests = soak(
      match, [&](std::uint64_t seed) { return parkour.bot(seed); }, 4, 90s);
  expect_flawless(match, guests);
  for (const Guest* guest : guests) {
    const Trace& trace = guest->player.server_trace();
    EXPECT_GT(ticks_in(trace, parkour.wall_run.running), 60);
    EXPECT_GT(ticks_in(trace, parkour.mantle.climbing), 60);
    EXPECT_GT(guest->of(parkour.dash.dashed).size(), 10U);
    EXPECT_TRUE(std::ranges::any_of(
        trace, [&](const State& state) { return state.get(parkour.stamina.winded); }));
  }
}

}  // namespace
}  // namespace surefoot::story
