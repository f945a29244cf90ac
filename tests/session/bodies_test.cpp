#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

constexpr BodyDef wall{{0, 1, -8}, {6, 2, 1}, 0, {}, 7};

/// The bodies that stand, by id.
std::vector<AddedBody> standing(const World& world, Tick tick) {
  std::vector<AddedBody> list;
  for (const AddedBody& body : world.bodies->all()) {
    if (body.stands_at(tick)) list.push_back(body);
  }
  std::ranges::sort(list, {}, &AddedBody::id);
  return list;
}

bool sees_the_same(Rig& rig, Player& player) {
  const Tick tick = rig.server().tick();
  return standing(player.client().world(), tick) == standing(rig.server().world(), tick);
}

std::vector<BodyId> add_far_away(Server& server, int count) {
  std::vector<BodyId> ids;
  ids.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    const Vec3 place = look_direction(static_cast<float>(i)) * (100 + static_cast<float>(i) / 10);
    ids.push_back(*server.add_body(server.tick() + 1, {place, {1, 1, 1}}));
  }
  return ids;
}

TEST(Bodies, WithNoticeAWallComesAndGoesForNoCorrection) {
  Rig rig(game_on(), lossy);
  Player& player = playing(rig, script("0 move 1 0"));
  Server& server = rig.server();
  const BodyId id = *server.add_body(server.tick() + 40, wall);
  rig.run(3s);
  EXPECT_NEAR(client_state(player).get(field::position).z, -7.15, 0.01);
  EXPECT_EQ(player.client().world().bodies->find(id)->def, wall);
  ASSERT_TRUE(server.remove_body(server.tick() + 40, id));
  rig.run(8s);
  EXPECT_LT(client_state(player).get(field::position).z, -20);
  EXPECT_EQ(player.stats().corrections, 0);
  EXPECT_TRUE(player.client().world().bodies->all().empty());
  EXPECT_TRUE(server.world().bodies->all().empty());
}

TEST(Bodies, AreRepeatedOnlyWhenTheirNoticeRunsShort) {
  const auto bytes_for = [](std::optional<Tick> notice) {
    Rig rig(game_on(), Link{.rtt = 150ms});
    Player& player = playing(rig);
    rig.run(1s);
    const std::uint64_t before = player.downlink().bytes();
    if (notice) {
      EXPECT_TRUE(rig.server().add_body(rig.server().tick() + *notice, wall));
    }
    rig.run(2s);
    return player.downlink().bytes() - before;
  };
  EXPECT_LT(bytes_for(45), bytes_for({}) + 200);
  EXPECT_GT(bytes_for(20), bytes_for({}) + 600);
}

TEST(Bodies, OneWhoseMessageIsLostIsRepeatedInTimeDespiteAGap) {
  Rig rig(game_on(), Link{.rtt = 300ms});
  Player& player = playing(rig);
  rig.run(1s);
  player.downlink().filter(
      [](const Packet& packet) { return packet.kind == PacketKind::unreliable; });
  ASSERT_TRUE(rig.server().add_body(rig.server().tick() + 90, {{0, 0, 0}, {2, 0.8F, 2}}));
  rig.run(850ms);
  player.downlink().cut(200ms);
  rig.run(1500ms);
  EXPECT_NEAR(client_state(player).get(field::position).y, 0.4, 0.02);
  EXPECT_EQ(player.stats().corrections, 0);
}

TEST(Bodies, WithoutNoticeOnlyThoseWhoTouchItAreCorrected) {
  Game game = game_on(floor_with({{{0, 0, 0}}, {{1.5F, 0, 0}}}));
  game.config.self_check = true;
  Rig rig(game, lossy);
  Player& inside = playing(rig, {}, {.self_check = true});
  Player& beside = playing(rig, {}, {.self_check = true});
  ClientLog log;
  listen(inside, log);
  Server& server = rig.server();
  rig.run(1s);
  const BodyId id = *server.add_body(server.tick() + 1, {{0, 0, 0}, {2, 0.8F, 2}});
  rig.run(2s);
  EXPECT_NEAR(client_state(inside).get(field::position).y, 0.4, 0.02);
  ASSERT_TRUE(server.remove_body(server.tick() + 1, id));
  rig.run(2s);
  EXPECT_NEAR(client_state(inside).get(field::position).y, 0, 0.02);

  const std::vector<ClientEvent> corrections = log.of(ClientEvent::Kind::corrected);
  ASSERT_EQ(corrections.size(), 2);
  for (const ClientEvent& event : corrections) EXPECT_TRUE(event.causes.late_change);
  EXPECT_EQ(log.count(ClientEvent::Kind::self_check), 0);
  EXPECT_EQ(beside.stats().corrections, 0);
  EXPECT_TRUE(ends_in_agreement(rig, inside));
}

TEST(Bodies, ANewcomerHasThousandsBeforeItsFirstMove) {
  Rig rig(game_on(), lossy);
  Server& server = rig.server();
  const std::vector<BodyId> ids = add_far_away(server, 6000);
  ASSERT_TRUE(server.add_body(server.tick() + 1, wall));
  for (std::size_t i = 0; i < 1000; ++i) ASSERT_TRUE(server.remove_body(server.tick() + 2, ids[i]));
  rig.run(5s);
  Player& player = playing(rig, script("0 move 1 0"));
  EXPECT_EQ(player.client().world().bodies->all().size(), 5001);
  EXPECT_TRUE(sees_the_same(rig, player));
  rig.run(3s);
  EXPECT_NEAR(client_state(player).get(field::position).z, -7.15, 0.01);
  EXPECT_EQ(player.stats().corrections, 0);
}

TEST(Bodies, OneWhoResumesLearnsOfThousandsThatCameAndWent) {
  Rig rig(game_on(), lossy);
  Server& server = rig.server();
  const std::vector<BodyId> early = add_far_away(server, 100);
  Player& player = playing(rig);
  player.uplink().cut(10s);
  player.downlink().cut(10s);
  const std::vector<BodyId> late = add_far_away(server, 5000);
  for (const BodyId id : {early[7], late[0], late[4000]}) {
    ASSERT_TRUE(server.remove_body(server.tick() + 9, id));
  }
  rig.run(10s);
  ASSERT_TRUE(player.reconnect());
  rig.run(10s);
  EXPECT_TRUE(sees_the_same(rig, player));
  EXPECT_EQ(standing(server.world(), server.tick()).size(), 5097);
  EXPECT_TRUE(ends_in_agreement(rig, player));
}

TEST(Bodies, AMapChangeClearsThemAndKeepsThoseAddedSince) {
  Rig rig(game_on(), lossy);
  Server& server = rig.server();
  Player& player = playing(rig);
  const BodyId old = add_far_away(server, 2000).back();
  rig.run(200ms);
  ASSERT_TRUE(server.set_level(*make_level(floor_with({{{5, 0, 5}}}))));
  EXPECT_EQ(server.remove_body(server.tick() + 1, old).code(), StatusCode::not_found);
  const BodyId fresh = *server.add_body(server.tick() + 1, wall);
  EXPECT_GT(fresh, old);
  rig.run(4s);
  ASSERT_EQ(player.client().world().bodies->all().size(), 1);
  EXPECT_EQ(player.client().world().bodies->all()[0].id, fresh);
  // Corrections still get through, though the client never had most of the old map's bodies.
  ASSERT_TRUE(rig.shove(player));
  rig.run(1s);
  EXPECT_EQ(player.stats().corrections, 1);
}

TEST(Bodies, TheServerRefusesWhatCannotBe) {
  Rig rig(game_on());
  rig.run(1s);
  Server& server = rig.server();
  const Tick next = server.tick() + 1;
  EXPECT_EQ(server.add_body(next - 1, wall).status().code(), StatusCode::invalid_argument);
  EXPECT_EQ(server.add_body(next, {}).status().code(), StatusCode::invalid_argument);
  EXPECT_EQ(server.add_body(next, {{}, {1, 1, 1}, 0, SurfaceId{1}}).status().code(),
            StatusCode::not_found);
  const BodyId id = *server.add_body(next, wall);
  EXPECT_EQ(server.remove_body(next - 1, id).code(), StatusCode::invalid_argument);
  EXPECT_TRUE(server.remove_body(next, id));
  EXPECT_EQ(server.remove_body(next, id).code(), StatusCode::not_found);
}

TEST(Bodies, AClientCountsMalformedOnesAndKeepsNone) {
  Rig rig(game_on());
  Player& player = playing(rig);
  PeerId peer{};
  player.downlink().filter([&](const Packet& packet) {
    peer = packet.peer;
    return true;
  });
  rig.run(1s);
  const std::vector<AddedBody> bad = {
      {BodyId{1}, wall}, {first_added_body}, {first_added_body, wall, -5}};
  for (const AddedBody& body : bad) {
    wire::BodyChanges message;
    message.set_bodies(&body, sizeof body);
    inject(player.downlink(), peer, PacketKind::reliable, wire::BODY_CHANGES, message);
  }
  rig.run(100ms);
  EXPECT_EQ(player.stats().malformed, bad.size());
  EXPECT_TRUE(player.client().world().bodies->all().empty());
}

}  // namespace
}  // namespace surefoot::test
