// Characters with tuning of their own, and changes to one field at a time.
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

Overrides heavy() {
  Overrides made;
  made.set(field::stand_height, 2.4F);
  made.set(field::radius, 0.3F);
  made.set(field::walk_speed, 2);
  return made;
}

Game spawning(const Overrides& overrides) {
  Game game = game_on();
  game.on_event = [overrides](Server& server, const ServerEvent& event) {
    if (event.kind != ServerEvent::Kind::ready) return false;
    EXPECT_TRUE(
        server.spawn(spawn_state(server.world(), {}), event.client, {.overrides = overrides}));
    return true;
  };
  return game;
}

float speed_of(Player& player) { return length(client_state(player).get(field::velocity)); }

TEST(Classes, OneGivenAtTheSpawnIsPredictedAndDrawn) {
  Rig rig(spawning(heavy()), lossy);
  Player& player = playing(rig, script("0 move 1 0"));
  Player& watcher = playing(rig);
  rig.run(2s);
  EXPECT_NEAR(speed_of(player), 2, 0.01);
  EXPECT_EQ(player.client().world().tuning->get(field::walk_speed), 2);
  for (Player* seer : {&player, &watcher}) {
    const Capsule drawn = pose_seen(*seer, player.client().character()).value_or(Pose{}).capsule;
    EXPECT_NEAR(drawn.height, 2.4, 0.001);
    EXPECT_NEAR(drawn.radius, 0.3, 0.001);
  }
  EXPECT_EQ(player.stats().corrections, 0);
}

TEST(Classes, AScheduledChangeReachesOnlyTheFieldsThatAClassLeavesAlone) {
  Rig rig(spawning(heavy()), lossy);
  Player& player = playing(rig, script("0 move 1 0; 1 tap jump"));
  Server& server = rig.server();
  ASSERT_TRUE(server.schedule(server.tick() + 30, field::gravity, 5));
  ASSERT_TRUE(server.schedule(server.tick() + 30, field::walk_speed, 9));
  rig.run(2s);
  Tuning tuning;
  ASSERT_TRUE(server.tuning(player.client().character(), tuning));
  EXPECT_EQ(tuning.get(field::gravity), 5);
  EXPECT_EQ(tuning.get(field::walk_speed), 2);
  EXPECT_GT(client_state(player).get(field::position).y, 3);
  EXPECT_EQ(player.stats().corrections, 0);
}

TEST(Classes, RetuningCostsNoCorrectionAndSurvivesAReplayAndATeleport) {
  Rig rig(game_on(), lossy);
  Player& player = playing(rig, script("0 move 1 0"));
  const CharacterId character = player.client().character();
  ASSERT_TRUE(rig.server().retune(character, heavy()));
  rig.run(1s);
  EXPECT_NEAR(speed_of(player), 2, 0.01);
  EXPECT_EQ(player.stats().corrections, 0);

  ASSERT_TRUE(rig.server().retune(character, {}));
  rig.run(100ms);
  ASSERT_TRUE(rig.shove(player));
  rig.run(2s);
  EXPECT_NEAR(speed_of(player), 5, 0.01);

  ASSERT_TRUE(rig.server().retune(character, heavy()));
  edit(rig, character, [](State& state) { teleport(state, {}); });
  rig.run(2s);
  EXPECT_NEAR(speed_of(player), 2, 0.01);
  EXPECT_TRUE(ends_in_agreement(rig, player));
  EXPECT_EQ(player.stats().corrections, 2);
}

TEST(Classes, OneThatChangedOnFilledTicksIsDrawnBeforeOurNextMove) {
  Rig rig(game_on(), lagging);
  Player& player = playing(rig);
  rig.run(1s);
  player.downlink().hold(2s);
  ASSERT_TRUE(rig.server().retune(player.client().character(), heavy()));
  std::optional<Pose> drawn;
  player.on_frame([&](Time) {
    if (!drawn && player.stats().corrections > 0)
      drawn = pose_seen(player, player.client().character());
  });
  rig.run(3s);
  EXPECT_EQ(drawn.value_or(Pose{}).capsule.height, 2.4F);
}

TEST(Classes, OneThatContradictsTheTuningIsRefusedByName) {
  Rig rig(game_on());
  Overrides wide;
  wide.set(field::radius, 1);
  const Status status = rig.server().retune(add_driven(rig, {}), wide);
  EXPECT_EQ(status.message(),
            "with this class, prone_height is 0.75, but must be at least twice the radius (2)");
  EXPECT_FALSE(rig.server().spawn(spawn_state(rig.server().world(), {}), {}, {.overrides = wide}));
}

TEST(OneField, AChangeThatWaitsDoesNotUndoOneMadeSince) {
  Game game = game_on();
  const auto door = game.rules.add<bool, Scope::world>({"door"});
  const auto pickup = game.rules.add<std::int64_t, Scope::world>({"pickup"});
  Rig rig(game, lossy);
  Server& server = rig.server();
  Player& early = playing(rig);
  const Tick start = server.tick();
  ASSERT_TRUE(server.schedule(start + 180, pickup, Tick{1} << 40));
  Player& between = playing(rig);
  ASSERT_TRUE(server.schedule(start + 120, door, true));
  Player& late = playing(rig);
  rig.run(4s);
  for (const World& world :
       {server.world(), early.client().world(), between.client().world(), late.client().world()}) {
    EXPECT_TRUE(world.state->get(door));
    EXPECT_EQ(world.state->get(pickup), Tick{1} << 40);
  }
}

TEST(OneField, AWholeBlockStillReplacesEverythingAndALaterFieldBuildsOnIt) {
  Rig rig(game_on());
  Server& server = rig.server();
  Tuning whole = *server.world().tuning;
  whole.set(field::jump_speed, 3);
  ASSERT_TRUE(server.schedule(30, field::walk_speed, 1));
  ASSERT_TRUE(server.schedule(20, whole));
  ASSERT_TRUE(server.schedule(10, field::gravity, 1));
  EXPECT_EQ(server.world(10).tuning->get(field::gravity), 1);
  EXPECT_TRUE(*server.world(20).tuning == whole);
  whole.set(field::walk_speed, 1);
  EXPECT_TRUE(*server.world(30).tuning == whole);
}

TEST(OneField, IsRefusedIfItWouldContradictALaterChangeOrNamesNothing) {
  Rig rig(game_on());
  Server& server = rig.server();
  ASSERT_TRUE(server.schedule(30, field::stand_height, 1.3F));
  EXPECT_FALSE(server.schedule(20, field::crouch_height, 1.5F));
  EXPECT_EQ(server.world(20).tuning->get(field::crouch_height), 1.2F);
  EXPECT_EQ(server.schedule(20, WorldField<bool>{}, true).code(), StatusCode::not_found);
}

TEST(OneField, ArrivesWithinTheRoundTripAndALittleUnderHeavyLoss) {
  Rig rig(game_on(), {.rtt = 300ms, .jitter = 20ms, .loss = 0.2});
  Player& player = playing(rig, script("0 move 1 0"));
  for (int i = 0; i < 60; ++i) {
    ASSERT_TRUE(rig.server().schedule(rig.server().tick() + 30, field::walk_speed,
                                      i % 2 == 0 ? 3.0F : 6.0F));
    rig.run(400ms);
  }
  EXPECT_EQ(player.stats().corrections, 0);
}

}  // namespace
}  // namespace surefoot::test
