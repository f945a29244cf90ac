// A modified client can claim to hold no snapshot. Its entities then see nobody.
#include "tests/session/rockets.hpp"

namespace surefoot::test {
namespace {

/// Fires at someone who stands 10 m ahead, and gives how often that one was knocked.
std::int32_t knocks_from_a_rocket(bool names_a_snapshot) {
  Game game = game_on();
  const Rockets rockets{game.rules};
  Rig rig{game, lagging};
  Player& shooter = playing(rig, script("0 look 0 0"));
  const CharacterId victim = add_driven(rig, {{0, 0, -10}});
  rewrite_each_move(rig, shooter, [=](detail::SentMove& move) {
    if (!names_a_snapshot) move.view.held = 0;
  });
  rig.run(1s);
  EXPECT_TRUE(shooter.client().request(rockets.fire));
  rig.run(2s);
  EXPECT_EQ(rig.server().stats().requests_run, 1);
  std::int32_t knocks = -1;
  edit(rig, victim, [&](State& state) { knocks = state.get(rockets.knocks); });
  return knocks;
}

TEST(BlindMove, ARocketHitsNobodyWhileItsOwnerNamesNoSnapshot) {
  EXPECT_EQ(knocks_from_a_rocket(true), 1);
  EXPECT_EQ(knocks_from_a_rocket(false), 0);
}

}  // namespace
}  // namespace surefoot::test
