// What players see when a character's entities pass to the server.
#include "tests/session/sky.hpp"

namespace surefoot::test {
namespace {

/// The watcher fires, and is despawned `ticks` later. Returns the rocket.
EntityId fire_and_die(Sky& sky, int ticks) {
  sky.run(60);
  EXPECT_TRUE(sky.watcher.player.client().request(sky.rockets.fire));
  sky.run(ticks);
  EXPECT_TRUE(sky.rig.server().despawn(sky.watcher.player.client().character()));
  sky.run(180);
  EXPECT_EQ(sky.watcher.sightings.size(), 1);
  return sky.watcher.sightings.begin()->first;
}

TEST(HandOver, TheFormerOwnerSeesItsRocketFlyOnWithNoJump) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Sky sky({.rtt = 300ms, .jitter = 20ms, .loss = seed == 1 ? 0 : 0.2}, {}, seed);
    sky.watcher.player.play(script("0 look 90 0"));
    const EntityId id = fire_and_die(sky, 30);
    const std::vector<Sighting>& seen = sky.watcher.sightings.at(id);
    const Vec3 aim = normalized(seen.front().entity.velocity);
    for (std::size_t i = 1; i < seen.size(); ++i) {
      const float step = dot(seen[i].entity.position - seen[i - 1].entity.position, aim);
      ASSERT_GE(step, 0) << seed << " " << i;
      ASSERT_LT(step, 0.7F) << seed << " " << i;
      ASSERT_GE(seen[i].entity.age, seen[i - 1].entity.age);
      // In every frame, and once.
      ASSERT_NEAR(seen[i].time - seen[i - 1].time, 0.6, 0.1);
    }
    sky.watcher.sightings.clear();
    sky.run(10);
    EXPECT_LT(sky.worst_error(id), 0.03F);
  }
}

TEST(HandOver, ARocketThatThePredictionHadExplodedDoesNotComeBack) {
  int in_between = 0;
  for (int ticks = 20; ticks <= 44; ticks += 4) {
    Sky sky({.rtt = 300ms});
    sky.watcher.player.play(script("0 look 90 -6"));
    const EntityId id = fire_and_die(sky, ticks);
    const std::vector<Sighting>& seen = sky.watcher.sightings.at(id);
    for (std::size_t i = 1; i < seen.size(); ++i) {
      ASSERT_GE(seen[i].entity.age, seen[i - 1].entity.age) << ticks;
      ASSERT_NEAR(seen[i].time - seen[i - 1].time, 0.6, 0.1) << ticks;
    }
    const auto cancelled = std::ranges::count(sky.watcher.log.of(ClientEvent::Kind::cancelled), id,
                                              &ClientEvent::entity);
    EXPECT_EQ(std::ssize(sky.watcher.heard()) - cancelled, 1) << ticks;
    in_between += static_cast<int>(cancelled);
    EXPECT_EQ(sky.watcher.ids(), Ids{});
  }
  EXPECT_GT(in_between, 1);
}

TEST(HandOver, ARocketThatTheServerNeverSpawnedGoesWithItsOwner) {
  Sky sky({.rtt = 300ms});
  const EntityId id = fire_and_die(sky, 3);
  EXPECT_TRUE(sky.truth.empty());
  EXPECT_LT(sky.watcher.sightings.at(id).size(), 25);
}

TEST(HandOver, WhileTheNewsOfADeathIsLostNoChildOrEventDoubles) {
  Sky sky({.rtt = 300ms});
  Player& player = sky.watcher.player;
  sky.run(60);
  ASSERT_TRUE(player.client().request(sky.flyers.lob));
  sky.run(30);
  player.downlink().filter([&](const Packet& packet) {
    if (packet.kind == PacketKind::reliable) player.downlink().inject(packet, 1s);
    return packet.kind != PacketKind::reliable;
  });
  ASSERT_TRUE(sky.rig.server().despawn(player.client().character()));
  sky.run(45);
  ASSERT_NE(player.client().character(), CharacterId{});
  EXPECT_EQ(sky.watcher.ids().size(), 3);
  EXPECT_EQ(sky.watcher.heard().size(), 1);

  sky.run(30);
  EXPECT_EQ(sky.watcher.ids(), sky.live_ids());
  EXPECT_EQ(sky.watcher.log.count(ClientEvent::Kind::cancelled), 1);
  EXPECT_EQ(sky.watcher.heard().size(), 2);
}

TEST(HandOver, OthersSeeNothingOfIt) {
  Sky sky(lagging);
  Player& shooter = playing(sky.rig, script("0 look 90 0"));
  sky.run(30);
  ASSERT_TRUE(shooter.client().request(sky.rockets.fire));
  sky.run(30);
  const CharacterId maker = shooter.client().character();
  ASSERT_TRUE(sky.rig.server().despawn(maker));
  sky.run(60);
  const Entity rocket = sky.watcher.drawn().at(0);
  EXPECT_EQ(rocket.maker, maker);
  EXPECT_LT(sky.worst_error(rocket.id), 0.02F);
}

}  // namespace
}  // namespace surefoot::test
