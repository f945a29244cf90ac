#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

/// It runs in circles, so any filled tick is felt.
Script circling() { return script("0 move 1 0; 0 turn 90; 0 press sprint"); }

Tick trail(Rig& rig, Player& player) {
  return rig.server().tick() - rig.server().last_move(player.client().character()).value_or(0);
}

/// True if nothing is filled or corrected for two seconds, while moves go on.
testing::AssertionResult in_control(Rig& rig, Player& player) {
  const ServerStats server = rig.server().stats();
  const std::uint64_t corrections = player.stats().corrections;
  rig.run(2s);
  const ServerStats& after = rig.server().stats();
  if (after.moves_filled == server.moves_filled && player.stats().corrections == corrections &&
      after.moves_simulated - server.moves_simulated >= 119) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << after.moves_filled - server.moves_filled << " filled, "
                                     << player.stats().corrections - corrections << " corrections, "
                                     << after.moves_simulated - server.moves_simulated << " moves";
}

TEST(Filling, ARunnerWhoJumpsAndFallsSilentLandsAndStops) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, script("0 move 1 0; 60t press jump"));
  run_to_move(rig, player, 63);
  player.uplink().cut(2s);
  rig.run(1900ms);
  EXPECT_EQ(server_state(rig, player).get(field::mode), mode::walking);
  EXPECT_EQ(server_state(rig, player).get(field::velocity), Vec3{});
  EXPECT_EQ(player.stats().corrections, 0) << "a server that hears nothing must not correct";
  EXPECT_LE(player.predicted_trace().size(), 63 + 60 + 9 + 4) << "prediction must stop";
  rig.run(2s);
  EXPECT_TRUE(ends_in_agreement(rig, player));
  EXPECT_LE(player.stats().corrections, 2);
}

TEST(Filling, AGapShorterThanTheWaitLimitFillsNothing) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, circling());
  rig.run(1s);
  player.uplink().cut(220ms);
  EXPECT_TRUE(in_control(rig, player));
  EXPECT_EQ(trail(rig, player), 0);
}

TEST(Clocks, AFastClockGainsNoDistance) {
  for (const double rate : {1.05, 2.0}) {
    Rig rig{game_on(), lagging};
    Player& honest = playing(rig, script("0 move 1 0"));
    Player& fast = playing(rig, script("0 move 1 0"));
    honest.uplink().set(lossy);
    fast.set_clock_rate(rate);
    for (int second = 0; second < 10; ++second) {
      rig.run(1s);
      EXPECT_GE(trail(rig, fast), 0);
    }
    EXPECT_LE(fast.server_trace().size(), rig.server().stats().ticks);
    EXPECT_GE(server_state(rig, fast).get(field::position).z,
              server_state(rig, honest).get(field::position).z);
    EXPECT_EQ(honest.stats().corrections, 0);
  }
}

TEST(Clocks, ASecondOfMovesSentAtOnceRunsNoSooner) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, script("0 move 1 0"));
  player.set_frame_rate(1000);
  rig.run(2s);
  const std::size_t made = player.predicted_trace().size();
  const std::size_t run = player.server_trace().size();
  player.set_clock_rate(50);
  rig.run(20ms);
  player.set_clock_rate(1);
  EXPECT_GE(player.predicted_trace().size(), made + 55);
  rig.run(480ms);
  EXPECT_EQ(player.server_trace().size(), run + 30);
}

TEST(Clocks, APerfectLinkNeverRunsLate) {
  for (const auto& [tick_rate, clock_rate] :
       {std::pair{15, 0.99}, {15, 1.01}, {128, 0.99}, {128, 1.01}}) {
    Game game = game_on();
    game.config.tick_rate = tick_rate;
    Rig rig{game};
    Player& player = playing(rig);
    player.set_clock_rate(clock_rate);
    for (int minute = 0; minute < 10; ++minute) {
      rig.run(1min);
      EXPECT_LE(player.client().tick() - rig.server().tick(), 4)
          << tick_rate << " Hz, " << clock_rate;
      EXPECT_EQ(trail(rig, player), 0) << tick_rate << " Hz, " << clock_rate;
    }
    EXPECT_EQ(rig.server().stats().moves_filled, 0);
  }
}

TEST(Clocks, DelayDoesNotLingerAfterABurst) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, circling());
  const auto delay = [&] {
    return player.client().tick() - rig.server().tick() + trail(rig, player);
  };
  rig.run(3s);
  const Tick normal = delay();
  player.uplink().hold(400ms);
  rig.run(2400ms);
  EXPECT_LE(std::abs(delay() - normal), 1);
}

TEST(Clocks, FollowALinkThatSlowsAndRecovers) {
  Rig rig{game_on(), Link{.rtt = 40ms}};
  Player& player = playing(rig, circling());
  for (const Time rtt : {Time(900ms), Time(40ms)}) {
    player.uplink().set({.rtt = rtt});
    player.downlink().set({.rtt = rtt});
    rig.run(2500ms);
    EXPECT_TRUE(in_control(rig, player));
    EXPECT_LT(std::chrono::abs(player.client().link().round_trip - rtt), 40ms);
  }
}

TEST(Recovery, ControlReturnsWithinASecondAndAHalfOfAnyOutage) {
  std::uint64_t seed = 0;
  for (const Time outage : {300ms, 700ms, 1300ms, 3000ms, 8000ms, 28'000ms}) {
    for (const int directions : {1, 2, 3}) {
      Rig rig{game_on(), lossy, ++seed};
      Player& player = playing(rig, script("0 move 1 0; 0 turn 90; 0 request prone; 0.25 loop"));
      rig.run(2s);
      if ((directions & 1) != 0) player.uplink().cut(outage);
      if ((directions & 2) != 0) player.downlink().cut(outage);
      rig.run(outage + 1500ms + lossy.rtt);
      EXPECT_TRUE(in_control(rig, player)) << "seed " << seed;
      EXPECT_TRUE(ends_in_agreement(rig, player)) << "seed " << seed;
      EXPECT_EQ(rig.server().stats().requests_run, player.stats().requests_sent) << "seed " << seed;
      EXPECT_LE(player.stats().corrections, 4) << "seed " << seed;
    }
  }
}

TEST(Recovery, MovesThatKeepComingLateCostTwoCorrectionsASecondAtMost) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, circling());
  rig.run(2s);
  for (Time delay = 1s; delay < 4s; delay += 50ms) {
    player.uplink().set({.rtt = 2 * delay});
    rig.run(100ms);
  }
  EXPECT_GT(rig.server().stats().moves_filled, 200);
  EXPECT_LE(player.stats().corrections, 13);
}

TEST(Recovery, AFrozenClientGetsControlBackWithBoundedWork) {
  for (const Time stall : {300ms, 2000ms, 8000ms}) {
    Rig rig{game_on(), lagging};
    Player& player = playing(rig, circling());
    rig.run(2s);
    const std::size_t before = player.predicted_trace().size();
    player.freeze(stall);
    rig.run(stall + 1ms);
    EXPECT_LE(player.predicted_trace().size() - before, 80);
    rig.run(1s);
    EXPECT_TRUE(in_control(rig, player));
    EXPECT_TRUE(ends_in_agreement(rig, player));
  }
}

TEST(Recovery, AFrozenServerGoesOnWhereItStopped) {
  for (const Time stall : {300ms, 2000ms, 8000ms}) {
    Rig rig{game_on(), lagging};
    Player& player = playing(rig, circling());
    rig.run(2s);
    const Tick before = rig.server().tick();
    rig.freeze_server(stall);
    rig.run(stall + 1ms);
    EXPECT_EQ(rig.server().tick(), before + 1);
    rig.run(1650ms);
    EXPECT_TRUE(in_control(rig, player));
    EXPECT_EQ(player.stats().corrections, 0);
  }
}

TEST(Recovery, MovesThatAFrozenServerHadNoRoomForAreSentAgain) {
  for (const Time stall : {1500ms, 3000ms, 6000ms}) {
    Rig rig{game_on(), lagging};
    Player& player = playing(rig, circling());
    rig.run(2s);
    rig.freeze_server(stall);
    // The socket's buffer fills, and the client is heard again only once it has resumed.
    rig.run(300ms);
    player.uplink().cut(stall - 300ms + 100ms);
    rig.run(stall + 2s);
    EXPECT_EQ(rig.server().stats().moves_filled, 0);
    EXPECT_EQ(player.stats().corrections, 0);
    EXPECT_TRUE(in_control(rig, player));
  }
}

TEST(Counters, WrappingAndAMonthOfUptimeChangeNothing) {
  // The platform's period and spin repeat every 600 ticks.
  LevelDef def = floor_with({{{1, 1.25F, 0}}});
  def.platforms.push_back(
      {.size = {30, 0.5F, 30}, .path = {{0, 1, 0}, {4, 2, 0}}, .period = 5, .spin = 36});
  const auto run_from = [&](Tick first_tick) {
    Game game = game_on(def);
    game.config.first_tick = first_tick / 600 * 600;
    Rig rig{game, lagging};
    Player& player =
        playing(rig, script("0 move 0.3 0; 0 turn 120; 2 tap jump; 4 press crouch; 12 end"));
    Player& watcher = playing(rig);
    rig.run(11s);
    EXPECT_TRUE(pose_seen(watcher, player.client().character())) << first_tick;
    rig.run(2s);
    EXPECT_EQ(
        player.stats().corrections + rig.server().stats().malformed + player.stats().malformed, 0)
        << first_tick;
    return player.server_trace();
  };
  const Trace from_zero = run_from(0);
  // Snapshots are numbered by a third of the tick, and carry 21 bits of it.
  for (const Tick near : {Tick{1} << 16, Tick{3} << 16, Tick{1} << 21, Tick{1} << 32, Tick{3} << 32,
                          Tick{30} * 86400 * 60}) {
    EXPECT_TRUE(same_trace(run_from(near), from_zero)) << near;
  }
}

TEST(Link, BothEndsSeeItsQualityAndItsInterruptions) {
  ServerLog server_log;
  ClientLog log;
  Rig rig{heard_by(server_log), lossy};
  Player& player = playing(rig, circling());
  listen(player, log);
  rig.run(20s);
  for (const LinkQuality& link :
       {player.client().link(), *rig.server().link(player.client().id())}) {
    EXPECT_LT(std::chrono::abs(link.round_trip - 160ms), 40ms);
    EXPECT_NEAR(link.loss, 0.1, 0.06);
    EXPECT_TRUE(link.jitter > 4ms && link.jitter < 30ms);
    EXPECT_TRUE(link.lead > 0ms && link.lead < 70ms);
  }
  player.uplink().cut(2s);
  player.downlink().cut(2s);
  rig.run(1500ms);
  EXPECT_TRUE(player.client().link().interrupted);
  rig.run(2s);
  EXPECT_EQ(log.count(ClientEvent::Kind::interrupted), 1);
  EXPECT_EQ(log.count(ClientEvent::Kind::resumed), 1);
  EXPECT_EQ(server_log.count(ServerEvent::Kind::interrupted), 1);
  EXPECT_EQ(server_log.count(ServerEvent::Kind::resumed), 1);
  EXPECT_EQ(server_log.count(ServerEvent::Kind::trailing), 0);
}

TEST(Link, TheGameIsToldOfAClientThatTrailsOnPurpose) {
  ServerLog log;
  Rig rig{heard_by(log), lagging};
  Player& player = playing(rig, circling());
  rig.run(1s);
  // It holds its moves back, and ignores the echoes that would make an honest clock catch up.
  player.uplink().set({.rtt = 450ms});
  player.downlink().filter([&](const Packet& packet) {
    wire::Snapshot snapshot;
    if (type_of(packet) != wire::SNAPSHOT ||
        !detail::unframe(packet.kind, packet.bytes).parse(snapshot))
      return true;
    snapshot.clear_echo();
    inject(player.downlink(), packet.peer, packet.kind, wire::SNAPSHOT, snapshot);
    return false;
  });
  rig.run(10s);
  EXPECT_EQ(log.count(ServerEvent::Kind::trailing), 1);
  EXPECT_EQ(rig.server().stats().moves_filled, 0);
}

}  // namespace
}  // namespace surefoot::test
