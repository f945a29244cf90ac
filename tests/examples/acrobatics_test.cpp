// The abilities that replace or stand in for built-in movement.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "air_strafe.hpp"
#include "forgiving_jump.hpp"
#include "grapple.hpp"
#include "ledge_hang.hpp"
#include "shared/src/core/random.hpp"
#include "tests/examples/soaked.hpp"

namespace surefoot::story {
namespace {

float highest(const Trace& trace) {
  return place(std::ranges::max(trace, {}, [](const State& each) { return place(each).y; })).y;
}

ModeId last_mode(const Trace& trace) { return trace.back().get(field::mode); }

/// The first move that ends in this mode, counted from 0.
int first_tick_in(const Trace& trace, ModeId mode) {
  const auto is_in = [&](const State& state) { return state.get(field::mode) == mode; };
  return static_cast<int>(std::ranges::find_if(trace, is_in) - trace.begin());
}

/// A 30° slope up to a height of 3 m, which starts at `z` and rises towards -Z.
void add_ramp(LevelDef& def, float z) {
  const Vec3 low_left{-5, 0, z}, low_right{5, 0, z};
  const Vec3 rise{0, 3, -5.196F};
  def.triangles.push_back({low_left, low_right, low_right + rise});
  def.triangles.push_back({low_left, low_right + rise, low_left + rise});
}

TEST(AirStrafeExample, TurningWhileStrafingGainsSpeedAndGoingStraightDoesNot) {
  const std::string jump = "0 move 1 0\n1 tap jump\n";
  const std::string strafe = jump + "1 move 0 -1\n1 turn 200\n1.75 end";
  Game game = game_on();
  EXPECT_LT(speed(offline(game, strafe).back()), 5.01);

  const AirStrafe air(game.rules);
  EXPECT_GT(speed(offline(game, strafe).back()), 6);
  EXPECT_NEAR(speed(offline(game, jump + "1.75 end").back()), 5, 1e-3);
}

TEST(AirStrafeExample, ARampLaunchesAFastCharacterAndIsAFloorToASlowOne) {
  LevelDef def = plain();
  add_ramp(def, -10);
  Game game = game_on(def);
  float speed = 40;
  const auto hurl = [&](Step& step) {
    if (step.tick() != 1) return;
    step.state().set(field::velocity, {0, 0, -speed});
    step.jump(speed > 20 ? 3 : 7);
  };
  game.rules.add_hook(Phase::before_buttons, hook<&decltype(hurl)::operator()>(&hurl));
  EXPECT_LT(highest(offline(game, "3 end")), 4);

  // It meets the ramp at 34 m/s along it, and leaves the top rising at 16.3 m/s, for 7.7 m more.
  const AirStrafe air(game.rules);
  EXPECT_NEAR(highest(offline(game, "3 end")), 10.7, 0.3);
  speed = 13;
  const Trace slow = offline(game, "3 end");
  EXPECT_GT(place(slow.at(static_cast<std::size_t>(first_tick_in(slow, mode::walking)))).y, 0.1);
}

TEST(AirStrafeExample, WaterStillWorks) {
  LevelDef def = plain();
  def.water.push_back({{0, 2, 0}, {50, 4, 50}});
  def.spawns = {{{0, 6, 0}}};
  Game game = game_on(def);
  const AirStrafe air(game.rules);
  const Trace trace = offline(game, "8 end");
  EXPECT_EQ(last_mode(trace), mode::swimming);
  EXPECT_NEAR(place(trace.back()).y, 4 - 1.8 / 1.25, 0.05);
}

std::string tap_at(int tick) { return std::to_string(tick) + "t tap jump\n"; }

TEST(ForgivingJumpExample, APressCountsForSixTicksAfterTheEdgeAndOnlyOnce) {
  LevelDef def = plain();
  add_box(def, {{0, 5, 0}, {6, 10, 6}});
  def.spawns = {{{0, 10, 0}}};
  Game game = game_on(def);
  const ForgivingJump forgiving(game.rules);
  const auto top = [&](const std::string& taps) {
    return highest(offline(game, "0 move 1 0\n" + taps + "3 end"));
  };
  const int edge = first_tick_in(offline(game, "0 move 1 0\n3 end"), mode::falling);
  EXPECT_GT(top(tap_at(edge + 6)), 11);
  EXPECT_LT(top(tap_at(edge + 7)), 10.1);
  EXPECT_EQ(top(tap_at(edge - 1) + tap_at(edge + 2)), top(tap_at(edge - 1)));
}

TEST(ForgivingJumpExample, APressUpToNineTicksBeforeTheFirstGroundedMoveJumpsThen) {
  Game game = game_on();
  const ForgivingJump forgiving(game.rules);
  const int grounded = first_tick_in(offline(game, tap_at(0) + "2 end"), mode::walking) + 1;
  const auto rise_after = [&](int early) {
    const Trace trace = offline(game, tap_at(0) + tap_at(grounded - early) + "2 end");
    return trace.at(static_cast<std::size_t>(grounded)).get(field::velocity).y;
  };
  EXPECT_GT(rise_after(9), 6.5);
  EXPECT_EQ(rise_after(10), 0);
}

/// A block 6 m wide, whose face is 2 m ahead.
Game block(float height) {
  LevelDef def = plain();
  add_box(def, {{0, height / 2, -6}, {6, height, 8}});
  return game_on(def);
}

const std::string grab = "0 move 1 0\n0.5 tap jump\n";

TEST(LedgeHangExample, HangsShimmiesToTheCornerAndClimbsUp) {
  for (const int rate : {20, 60, 144}) {
    Game game = block(3);
    game.config.tick_rate = rate;
    const LedgeHang ledge(game.rules);
    const Trace hung = offline(game, grab + "2 move 0 0\n4 end");
    EXPECT_EQ(last_mode(hung), ledge.hanging);
    EXPECT_NEAR(place(hung.back()).y, 3 - 1.8, 0.3);

    EXPECT_NEAR(place(offline(game, grab + "2 move 0 1\n3 end").back()).x, 2, 0.01);
    const Trace cornered = offline(game, grab + "2 move 0 1\n5 end");
    EXPECT_EQ(last_mode(cornered), ledge.hanging);
    EXPECT_NEAR(place(cornered.back()).x, 3, 0.05);

    const Trace climbed = offline(game, grab + "2 move 0 0\n2 tap jump\n4 end");
    EXPECT_EQ(last_mode(climbed), mode::walking);
    EXPECT_NEAR(place(climbed.back()).y, 3, 0.03);
  }
}

TEST(LedgeHangExample, CrouchDropsAndLandsStanding) {
  Game game = block(3);
  const LedgeHang ledge(game.rules);
  const State dropped = offline(game, grab + "2 press crouch\n4 end").back();
  EXPECT_EQ(dropped.get(field::mode), mode::walking);
  EXPECT_EQ(dropped.get(field::stance), Stance::stand);
  EXPECT_LT(place(dropped).y, 0.1);
}

TEST(LedgeHangExample, NeedsALedgeInReach) {
  Game game = block(3.7F);
  const LedgeHang ledge(game.rules);
  EXPECT_EQ(ticks_in(offline(game, grab + "3 end"), ledge.hanging), 0);
}

/// A gap from z = -2 to -14, under a roof 10 m up.
Game gap(Vec3 start = {}) {
  LevelDef def{.spawns = {{start}}};
  add_box(def, {{0, -0.5F, 0}, {10, 1, 4}});
  add_box(def, {{0, -0.5F, -34}, {10, 1, 40}});
  add_box(def, {{0, 10.5F, -8}, {10, 1, 4}});
  return game_on(def);
}

const std::string swing = "0 look 0 46\n0 move 1 0\n0 press grapple\n";

TEST(GrappleExample, SwingsOverAGapThatNoJumpClears) {
  Game game = gap();
  const Grapple grapple(game.rules);
  const Trace trace = offline(game, swing + "2.3 release grapple\n4 end");
  EXPECT_EQ(first_tick_in(trace, grapple.swinging), 6);
  EXPECT_EQ(last_mode(trace), mode::walking);
  EXPECT_LT(place(trace.back()).z, -14);
  for (const State& state : trace) {
    if (state.get(field::mode) != grapple.swinging) continue;
    const Vec3 hands = place(state) + Vec3{0, 0.9F * 1.8F, 0};
    EXPECT_LT(length(hands - state.get(grapple.anchor)), state.get(grapple.rope) + 0.05);
  }
}

TEST(GrappleExample, WithoutReelingItIsAPendulum) {
  Game game = gap({0, 0, -7});
  const Grapple grapple(game.rules);
  game.config.tuning.emplace(game.rules.initial<Scope::tuning>()).set(grapple.reel, 0);
  const Trace trace = offline(game, "0 look 0 80\n0 press grapple\n9 end");
  std::vector<std::size_t> turns;
  for (std::size_t i = 60; i < trace.size(); ++i) {
    if (trace[i - 1].get(field::velocity).z * trace[i].get(field::velocity).z < 0)
      turns.push_back(i);
  }
  ASSERT_GE(turns.size(), 3U);
  const double period = 2 * 3.14159 * std::sqrt(trace.back().get(grapple.rope) / 17.15);
  EXPECT_NEAR(static_cast<double>(turns[2] - turns[0]) / 60, period, 0.05);
}

TEST(GrappleExample, ATapOrAMissThrowsNothing) {
  Game game = gap();
  const Grapple grapple(game.rules);
  EXPECT_EQ(ticks_in(offline(game, swing + "5t release grapple\n1 end"), grapple.swinging), 0);
  EXPECT_EQ(ticks_in(offline(game, "0 look 0 80\n0 press grapple\n1 end"), grapple.swinging), 0);
}

/// A roofed hall with blocks to hang from and to run off, a ramp and a pool.
LevelDef gym() {
  LevelDef def{.water = {{{10, 1, 10}, {6, 2, 6}}}, .spawns = {Spawn{}}};
  for (const float side : {-1.0F, 1.0F}) {
    add_box(def, {{0, 6 + 6.5F * side, 0}, {30, 1, 30}});
    add_box(def, {{14.5F * side, 6, 0}, {1, 12, 30}});
    add_box(def, {{0, 6, 14.5F * side}, {30, 12, 1}});
    add_box(def, {{7 * side, 1.5F, 0}, {4, 3, 10}});
  }
  add_box(def, {{0, 1.5F, 8}, {8, 3, 4}});
  add_ramp(def, -6);
  return def;
}

Pilot acrobat(std::uint64_t seed, Flag grapple) {
  return [grapple, random = detail::Random(seed), turn = 0.0F](const World&, Tick, const State&,
                                                               Command& command) mutable {
    Input& input = command.input;
    input.set(field::forward, 1);
    hold(input, flag::sprint);
    if (random.chance(0.02)) {
      input.set(field::right, static_cast<float>(random.below(3) - 1));
      input.set(field::pitch, random.between(20, 70));
      turn = random.between(-2, 2);
    }
    input.set(field::yaw, input.get(field::yaw) + turn);
    hold(input, flag::jump, random.chance(0.04));
    if (random.chance(held(input, grapple) ? 0.02 : 0.004)) {
      hold(input, grapple, !held(input, grapple));
    }
  };
}

TEST(AcrobaticExamples, BotsThatUseAllFourAreNeverCorrected) {
  Game game = game_on(gym());
  const AirStrafe air(game.rules);
  const ForgivingJump forgiving(game.rules);
  const LedgeHang ledge(game.rules);
  const Grapple grapple(game.rules);
  Match match(game);
  const auto guests = soak(
      match, [&](std::uint64_t seed) { return acrobat(seed, grapple.button); }, 4, 120s);
  expect_flawless(match, guests);

  Trace all;
  for (const Guest* guest : guests) {
    const Trace& trace = guest->player.server_trace();
    all.insert(all.end(), trace.begin(), trace.end());
  }
  for (const ModeId mode : {ledge.hanging, ledge.climbing, grapple.swinging, mode::swimming}) {
    EXPECT_GT(ticks_in(all, mode), 100) << game.rules.name(mode);
  }
  int strafed = 0, buffered = 0, late = 0;
  for (std::size_t i = 1; i < all.size(); ++i) {
    const bool airborne = all[i - 1].get(field::mode) == mode::falling;
    const float rise = all[i].get(field::velocity).y;
    const bool took_off = all[i - 1].get(field::velocity).y <= 0 && std::abs(rise - 6.714F) < 0.01F;
    const bool pressed = (all[i].get(field::last_buttons) & static_cast<int>(flag::jump)) != 0;
    strafed += airborne && speed(all[i - 1]) > 7.6F && speed(all[i]) > speed(all[i - 1]) ? 1 : 0;
    buffered += took_off && !pressed ? 1 : 0;
    late += took_off && airborne ? 1 : 0;
  }
  EXPECT_GT(strafed, 20);
  EXPECT_GT(buffered, 10);
  EXPECT_GT(late, 0);
}

}  // namespace
}  // namespace surefoot::story
