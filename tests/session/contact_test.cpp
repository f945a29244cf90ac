#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

Game with_contact(std::vector<Spawn> spawns) {
  Game game = game_on(floor_with(std::move(spawns)));
  game.config.player_contact = true;
  return game;
}

float apart(Rig& rig, Player& a, Player& b) {
  return length(server_state(rig, a).get(field::position) -
                server_state(rig, b).get(field::position));
}

TEST(PlayerContact, TwoOnOneSpotPart) {
  Rig rig{with_contact({{}}), lossy};
  Player& first = rig.join();
  Player& second = rig.join();
  rig.run(3s);
  EXPECT_GT(apart(rig, first, second), 0.68);
  EXPECT_LT(apart(rig, first, second), 3);
  EXPECT_EQ(first.stats().corrections + second.stats().corrections, 0);
}

TEST(PlayerContact, AShoveIntoAnotherPlayerStillCostsOneCorrection) {
  Rig rig{with_contact({{}, {{1.5F, 0, 0}}}), lossy};
  Player& shoved = playing(rig);
  Player& other = playing(rig);
  rig.run(1s);
  edit(rig, shoved.client().character(), [](State& state) {
    state.set(field::position, state.get(field::position) + Vec3{1.3F, 0, 0});
  });
  rig.run(2s);
  EXPECT_GT(rig.server().stats().contacts, 0);
  EXPECT_GT(apart(rig, shoved, other), 0.68);
  EXPECT_EQ(shoved.stats().corrections, 1);
  EXPECT_EQ(other.stats().corrections, 0);
}

TEST(PlayerContact, BothEndsSkipItAlikeAtTheRewindLimit) {
  Game game = with_contact({{}});
  game.config.snapshot_bytes = 200;
  Rig rig{game, Link{.rtt = 380ms, .jitter = 40ms, .loss = 0.15}};
  std::vector<Player*> players(6);
  for (Player*& player : players) (player = &rig.join())->play(script("0 move 0.3 0; 0 turn 200"));
  for (int i = 0; i < 60; ++i) add_driven(rig, {{20, 0, 0}}, 1, 0, 6.0F * static_cast<float>(i));
  rig.run(10s);
  EXPECT_GT(rig.server().stats().contacts, 100);
  for (Player* player : players) EXPECT_EQ(player->stats().corrections, 0);
}

}  // namespace
}  // namespace surefoot::test
