#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

Script circling_slowly() { return script("0 move 1 0; 0 turn 90"); }

/// Move packets in two seconds of steady play.
std::uint64_t packets_at(int send_rate, double frame_rate = 0) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, circling_slowly(), {.send_rate = send_rate});
  player.set_frame_rate(frame_rate);
  rig.run(2s);
  const std::uint64_t before = player.stats().packets_sent;
  rig.run(2s);
  return player.stats().packets_sent - before;
}

TEST(SendRate, IsThePacketsASecondUpToTheTickRate) {
  for (const int rate : {10, 25, 30, 45, 60}) EXPECT_NEAR(packets_at(rate), 2 * rate, 1) << rate;
  EXPECT_NEAR(packets_at(30, 144), 60, 1);
  EXPECT_NEAR(packets_at(0), 120, 1);
  EXPECT_NEAR(packets_at(240), 120, 1);
}

TEST(SendRate, HalfThePacketsOnALossyLinkChangeNothing) {
  for (std::uint64_t seed = 1; seed <= 4; ++seed) {
    Rig rig{game_on(), lossy, seed};
    Player& player = playing(rig, sprint_slide_dive(), {.send_rate = 30});
    rig.run(5s);
    EXPECT_TRUE(same_trace(player.server_trace(), offline_trace(game_on(), sprint_slide_dive())));
    EXPECT_EQ(player.stats().corrections, 0);
  }
}

TEST(SendRate, AMoveThatWaitsForItsPacketIsStillInTime) {
  Game game = game_on();
  game.config.wait_limit = 0ms;
  Rig rig{game, lagging};
  Player& player = playing(rig, circling_slowly(), {.send_rate = 10});
  rig.run(3s);
  EXPECT_EQ(rig.server().stats().moves_filled, 0);
  EXPECT_TRUE(ends_in_agreement(rig, player));
}

TEST(SendRate, HalfThePacketsPutTheClientOneTickFurtherAhead) {
  Rig rig{game_on(), lagging};
  Player& full = playing(rig, circling_slowly());
  Player& half = playing(rig, circling_slowly(), {.send_rate = 30});
  rig.run(5s);
  const Time further = half.client().link().lead - full.client().link().lead;
  EXPECT_NEAR(further / 1.0ms, 1000.0 / 60, 1);
}

TEST(SendRate, OneOutOfRangeIsRefusedByName) {
  for (const int rate : {-1, 9, 241}) {
    const Client client(Rules{}, Level{}, {.send_rate = rate});
    EXPECT_NE(client.status().message().find("send_rate"), std::string::npos) << rate;
  }
}

}  // namespace
}  // namespace surefoot::test
