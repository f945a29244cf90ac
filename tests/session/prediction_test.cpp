#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using ClientKind = ClientEvent::Kind;

TEST(Prediction, TheNetworkChangesNothingOnAnyLink) {
  const Script played = script(
      "0 move 1 0.3; 0 press sprint; 0 turn 37; 50t tap jump; 2 tap crouch; 122t press crouch;"
      "3 release crouch; 3.5 tap crouch; 4 look -100 30; 5 end");
  std::uint64_t seed = 0;
  for (const int tick_rate : {20, 60, 144}) {
    for (const Link& link :
         {Link{}, lossy, Link{.rtt = 300ms, .jitter = 30ms, .loss = 0.1, .duplicate = 0.2}}) {
      Game game = game_on();
      game.config.tick_rate = tick_rate;
      Rig rig{game, link, ++seed};
      Player& player = playing(rig, played);
      rig.run(7s);
      EXPECT_TRUE(same_trace(player.server_trace(), offline_trace(game, played))) << seed;
      EXPECT_TRUE(same_trace(player.predicted_trace(), player.server_trace())) << seed;
      EXPECT_EQ(player.stats().corrections, 0) << seed;
    }
  }
}

TEST(Prediction, TogglingStancesNeedsNoCorrectionAndAShoveNeedsOne) {
  for (const std::uint64_t shoves : {0U, 1U}) {
    Rig rig{game_on(), lossy};
    Player& player = playing(rig, script("0 move 1 0; 0 tap crouch; 3t loop"));
    rig.run(5s);
    ASSERT_TRUE(shoves == 0 || rig.shove(player));
    rig.run(5s);
    EXPECT_TRUE(ends_in_agreement(rig, player));
    EXPECT_EQ(player.stats().corrections, shoves);
  }
}

TEST(Prediction, AShoveByAwkwardFractionsInMidSlideCostsOneCorrection) {
  Rig rig{game_on(), lossy};
  Player& player = playing(rig, sprint_slide_dive());
  ClientLog log;
  listen(player, log);
  ASSERT_TRUE(
      rig.run_until([&] { return server_state(rig, player).get(field::mode) == mode::slide; }));
  edit(rig, player.client().character(), [](State& state) {
    state.set(field::velocity, state.get(field::velocity) + Vec3{1.0F / 3, 0, -0.00007F});
    state.set(field::position, state.get(field::position) + Vec3{0.0000123F, 0, 1.0F / 7});
  });
  EXPECT_TRUE(ends_in_agreement(rig, player));
  ASSERT_EQ(log.count(ClientKind::corrected), 1);
  EXPECT_TRUE(log.of(ClientKind::corrected)[0].causes.edit);
  EXPECT_FALSE(log.of(ClientKind::corrected)[0].causes.filled);
}

TEST(Prediction, AnEditBeforeTheFirstMoveIsExplained) {
  Rig rig{game_on(), lagging};
  Player& player = rig.join();
  ASSERT_TRUE(rig.run_until([&] { return rig.server().stats().characters == 1; }));
  edit(rig, CharacterId{1}, [](State& state) { teleport(state, {{3, 0, 0}}); });
  EXPECT_TRUE(ends_in_agreement(rig, player));
  EXPECT_EQ(player.stats().corrections, 1);
}

TEST(Prediction, ACorrectionIsDrawnEasedAndATeleportIsNot) {
  for (const bool teleporting : {false, true}) {
    Rig rig{game_on(), lagging};
    Player& player = playing(rig);
    player.set_frame_rate(200);
    rig.run(1s);
    const CharacterId id = player.client().character();
    edit(rig, id, [&](State& state) {
      if (teleporting) teleport(state, {state.get(field::position)});
      state.set(field::position, state.get(field::position) + Vec3{1, 0, 0});
    });
    ASSERT_TRUE(rig.run_until([&] { return player.stats().corrections == 1; }));
    EXPECT_FLOAT_EQ(client_state(player).get(field::position).x, 1);
    EXPECT_NEAR(pose_seen(player, id)->capsule.feet.x, teleporting ? 1 : 0, 0.01);
    rig.run(50ms);
    EXPECT_NEAR(pose_seen(player, id)->capsule.feet.x, teleporting ? 1 : 0.5, 0.06);
    rig.run(55ms);
    EXPECT_FLOAT_EQ(pose_seen(player, id)->capsule.feet.x, 1);
  }
}

class Dive : public testing::Test {
 protected:
  Dive() { listen(player, log); }

  void expect_it_ran_once_on_its_own_tick() {
    rig.run(4s);
    EXPECT_TRUE(same_trace(player.server_trace(), offline_trace(game_on(), sprint_slide_dive())));
    EXPECT_EQ(player.server_trace()[74].get(field::mode), mode::prone);
    EXPECT_EQ(player.stats().corrections, 0);
    EXPECT_EQ(rig.server().stats().requests_run, 1);
    ASSERT_EQ(log.count(ClientKind::outcome), 1);
    EXPECT_EQ(log.of(ClientKind::outcome)[0].outcome, Outcome::applied);
  }

  ClientLog log;
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, sprint_slide_dive());
};

TEST_F(Dive, IsSentReliablyAheadOfItsMove) {
  std::vector<wire::Type> sent;
  run_to_move(rig, player, 74);
  player.uplink().filter(
      [&](const Packet& packet) { return sent.push_back(type_of(packet)), true; });
  run_to_move(rig, player, 75);
  EXPECT_EQ(sent, (std::vector{wire::REQUEST, wire::MOVES}));
}

TEST_F(Dive, SurvivesLosingItsReliableMessage) {
  player.uplink().filter([](const Packet& packet) { return type_of(packet) != wire::REQUEST; });
  expect_it_ran_once_on_its_own_tick();
}

TEST_F(Dive, SurvivesLosingItsFirstThreeMovePackets) {
  player.uplink().filter([lost = 0](const Packet& packet) mutable {
    return moves_in(packet).requests().empty() || ++lost > 3;
  });
  expect_it_ran_once_on_its_own_tick();
}

TEST_F(Dive, WaitsWhenItOvertakesEarlierMoves) {
  player.uplink().filter([&](const Packet& packet) {
    if (type_of(packet) != wire::REQUEST) return true;
    player.uplink().inject(packet);
    return false;
  });
  expect_it_ran_once_on_its_own_tick();
}

TEST_F(Dive, IsWaitedForWhenEveryCopyIsWithheld) {
  Time first = Time::max();
  rewrite_moves(
      player.uplink(),
      [&](wire::Moves& moves) {
        if (!moves.requests().empty()) first = std::min(first, rig.now());
        if (rig.now() - 100ms < first) moves.clear_requests();
      },
      [&](const Packet& packet) { return type_of(packet) != wire::REQUEST; });
  expect_it_ran_once_on_its_own_tick();
}

TEST_F(Dive, IsSentAndFeltOnceThoughFiveCorrectionsReplayIt) {
  int messages = 0;
  int replays = 0;
  const Link slow{.rtt = 600ms};
  Rig far{game_on(), slow};
  Player& diver = playing(far, sprint_slide_dive(), {.observer = [&](const Change& change) {
                            if (change.kind == Change::Kind::replayed &&
                                !change.move->requests.empty() && change.result->granted[0])
                              ++replays;
                          }});
  diver.uplink().filter([&](const Packet& packet) {
    return messages += type_of(packet) == wire::REQUEST ? 1 : 0, true;
  });
  far.run_until([&] { return diver.server_trace().size() >= 45; });
  for (int i = 0; i < 5; ++i) {
    edit(far, diver.client().character(), [](State& state) {
      state.set(field::position, state.get(field::position) + Vec3{0.1F, 0, 0});
    });
    far.run(67ms);
  }
  far.run(4s);
  EXPECT_EQ(diver.stats().corrections, 5);
  EXPECT_EQ(replays, 5);
  EXPECT_EQ(messages, 1);
  EXPECT_NEAR(length(diver.server_trace()[74].get(field::velocity)), 12.417, 0.005);
}

TEST_F(Dive, RunsLateOrExpiresWhenItsTickWasFilled) {
  for (const auto& [outage, outcome] :
       {std::pair{600ms, Outcome::late}, {2500ms, Outcome::expired}}) {
    ClientLog heard;
    Rig cut{game_on(), lagging};
    Player& crawler = playing(cut, script("0 tap crouch; 60t request prone"));
    listen(crawler, heard);
    run_to_move(cut, crawler, 59);
    crawler.uplink().cut(outage);
    cut.run(4s);
    EXPECT_EQ(server_state(cut, crawler).get(field::mode),
              outcome == Outcome::late ? mode::prone : mode::walking);
    EXPECT_TRUE(ends_in_agreement(cut, crawler));
    ASSERT_EQ(heard.count(ClientKind::outcome), 1);
    EXPECT_EQ(heard.of(ClientKind::outcome)[0].outcome, outcome);
    EXPECT_EQ(cut.server().stats().requests_late, 1);
  }
}

TEST(Leaving, ARequestStillRunsWhenTheLastMoveWasFilled) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, script("0 tap crouch; 60t request prone; 62t end"));
  run_to_move(rig, player, 58);
  player.uplink().cut(700ms);
  rig.run(3s);
  EXPECT_EQ(rig.server().stats().requests_run, 1);
  EXPECT_EQ(rig.server().stats().clients, 0);
  EXPECT_EQ(player.stats().unexplained, 0);
}

}  // namespace
}  // namespace surefoot::test
