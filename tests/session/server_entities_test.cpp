// The entities that the server alone runs, such as pickups and turrets.
#include "tests/session/rockets.hpp"

namespace surefoot::test {
namespace {

class ServerEntities : public testing::Test {
 protected:
  void give(EntityStep& it) const {
    const auto takers = it.others_within(1);
    if (takers.empty()) return;
    it.apply(takers.front().character, rockets.knock, bytes_of(it.position()));
    it.remove();
  }
  void shoot(EntityStep& it) const {
    if (it.entity().age == 0) it.spawn(rockets.rocket, it.position(), {0, 0, -Rockets::speed});
  }

  ServerLog log;
  Game game = heard_by(log, game_on(floor_with({{{-10, 0, 0}}, {{10, 0, 0}}})));
  Rockets rockets{game.rules};
  KindId pickup = game.rules.add_kind({"pickup", hook<&ServerEntities::give>(this)});
  EntityField<float> worth = game.rules.add_to<float>(pickup, {.name = "worth", .min = 0}, 25);
  KindId turret = game.rules.add_kind({"turret", hook<&ServerEntities::shoot>(this)});
  Rig rig{game, lossy};
  Server& server = rig.server();
};

TEST_F(ServerEntities, OfTwoPlayersAtDifferentLagsOnlyOneGetsAPickup) {
  Player& left = playing(rig);
  Player& right = playing(rig);
  right.uplink().set({.rtt = 20ms});
  right.downlink().set({.rtt = 20ms});
  rig.run(3s);
  // Both start on one world tick, and so reach it on one.
  const auto from = [start = server.tick() + 60](float stick) {
    return [=](const World&, Tick tick, const State&, Command& command) {
      command.input.set(field::right, tick >= start ? stick : 0);
    };
  };
  left.client().set_pilot(from(1));
  right.client().set_pilot(from(-1));
  ASSERT_TRUE(server.spawn_entity(pickup, {0, 1, 0}));
  rig.run(6s);
  EXPECT_EQ(log.count(ServerEvent::Kind::hit), 1);
  EXPECT_EQ(client_state(left).get(rockets.knocks) + client_state(right).get(rockets.knocks), 1);
  EXPECT_EQ(left.stats().corrections + right.stats().corrections, 0);
}

TEST_F(ServerEntities, OneWhoHasJustGoneTakesNoPickup) {
  const CharacterId gone = add_driven(rig, {});
  rig.run(100ms);
  ASSERT_TRUE(server.despawn(gone));
  ASSERT_TRUE(server.spawn_entity(pickup, {0, 1, 0}));
  rig.run(100ms);
  EXPECT_EQ(server.stats().entities, 1);
}

TEST_F(ServerEntities, ManyFindTheSameCharactersAsOneDoes) {
  for (int i = 0; i < 40; ++i) add_driven(rig, {{3.0F * static_cast<float>(i), 0, 0}});
  for (int i = 0; i < 40; ++i) ASSERT_TRUE(server.spawn_entity(pickup, {0, 50, 0}));
  rig.run(100ms);
  for (int i = 0; i < 40; ++i) {
    const float x = 3.0F * static_cast<float>(i) + (i % 2 == 0 ? 1.3F : 1.5F);
    ASSERT_TRUE(server.spawn_entity(pickup, {x, 1, 0}));
  }
  rig.run(100ms);
  EXPECT_EQ(log.count(ServerEvent::Kind::hit), 20);
}

TEST_F(ServerEntities, ATurretsRocketIsTheServersAndKeepsTheTurretsMaker) {
  const CharacterId builder = add_driven(rig, {{0, 0, -5}});
  const CharacterId victim = add_driven(rig, {{0, 0, -20}});
  Entity built;
  ASSERT_TRUE(server.entity(*server.spawn_entity(turret, {0, 1, 0}), built));
  built.maker = builder;
  ASSERT_TRUE(server.edit_entity(built));
  rig.run(2s);
  ASSERT_EQ(log.count(ServerEvent::Kind::hit), 1);
  EXPECT_EQ(log.of(ServerEvent::Kind::hit)[0].character, builder);
  EXPECT_EQ(log.of(ServerEvent::Kind::hit)[0].victim, victim);
  EXPECT_EQ(server.stats().entities_spawned, 2);
}

TEST_F(ServerEntities, SpawningFailsAtTheLimitButHandingOverDoesNot) {
  const CharacterId shooter = add_driven(rig, {});
  ASSERT_TRUE(server.request(shooter, rockets.fire));
  rig.run(100ms);
  for (std::size_t i = 0; i < max_server_entities; ++i)
    ASSERT_TRUE(server.spawn_entity(pickup, {0, 50, 0}));
  EXPECT_EQ(server.spawn_entity(pickup, {}).status().code(), StatusCode::limit);
  ASSERT_TRUE(server.despawn(shooter));
  EXPECT_EQ(server.stats().entities, max_server_entities + 1);
  ASSERT_TRUE(server.set_level(*game.level));
  EXPECT_EQ(server.stats().entities, 0);
  EXPECT_TRUE(entities_of(server).empty());
}

TEST_F(ServerEntities, ABadCallIsAClearErrorAndChangesNothing) {
  EXPECT_EQ(server.spawn_entity(KindId{9}, {}).status().code(), StatusCode::not_found);
  EXPECT_EQ(server.spawn_entity(pickup, {NAN, 0, 0}).status().code(), StatusCode::invalid_argument);
  EXPECT_EQ(server.remove_entity(EntityId{5}).code(), StatusCode::not_found);
  Entity entity;
  ASSERT_TRUE(server.entity(*server.spawn_entity(pickup, {}), entity));
  entity.fields.set(worth, -1);
  EXPECT_NE(server.edit_entity(entity).message().find("worth"), std::string::npos);
  ASSERT_TRUE(server.entity(entity.id, entity));
  EXPECT_EQ(entity.fields.get(worth), 25);
}

TEST(ServerEntityEdits, AFieldThatAHookTookOutOfItsRangeDoesNotStopAnotherEdit) {
  struct Leak {
    void drain(EntityStep& it) const { it.fields().set(left, -1); }
    EntityField<float> left;
  } leak;
  Game game = game_on();
  const KindId barrel = game.rules.add_kind({"barrel", hook<&Leak::drain>(&leak)});
  leak.left = game.rules.add_to<float>(barrel, {.name = "left", .min = 0});
  Rig rig{game, lagging};
  const EntityId id = *rig.server().spawn_entity(barrel, {});
  rig.run(1s);
  Entity entity;
  ASSERT_TRUE(rig.server().entity(id, entity));
  entity.position.x = 3;
  EXPECT_TRUE(rig.server().edit_entity(entity));
  entity.fields.set(leak.left, -2);
  EXPECT_FALSE(rig.server().edit_entity(entity));
}

TEST_F(ServerEntities, AClientWithOtherKindsIsToldWhich) {
  Rules other = game.rules;
  other.add_to<bool>(turret, {"armed"});
  EXPECT_NE(
      refusal(rig, rig.join(other, *game.level)).find("only the client has turret field armed"),
      std::string::npos);
}

}  // namespace
}  // namespace surefoot::test
