// How a player sees the entities that it does not predict.
#include "shared/src/core/random.hpp"
#include "tests/session/sky.hpp"

namespace surefoot::test {
namespace {

/// Adds up the snapshots that pass.
struct SnapshotSizes {
  explicit SnapshotSizes(Player& player) {
    player.downlink().filter([this](const Packet& packet) {
      wire::Snapshot snapshot;
      if (type_of(packet) != wire::SNAPSHOT ||
          !detail::Envelope{wire::SNAPSHOT, packet.bytes.subspan(1)}.parse(snapshot)) {
        return true;
      }
      const std::size_t size = snapshot.entities().size() + snapshot.entity_events().size();
      entity_bytes += size;
      most_entity_bytes = std::max(most_entity_bytes, size);
      largest = std::max(largest, packet.bytes.size());
      return true;
    });
  }

  std::size_t entity_bytes = 0;
  std::size_t most_entity_bytes = 0;
  std::size_t largest = 0;
};

TEST(ShownEntities, AFlightIsDrawnWhereItWasFromItsFirstTickToItsLast) {
  for (const Link& link : {lagging, lossy}) {
    Sky sky(link);
    sky.run(120);
    const Tick first = sky.rig.server().tick() + 1;
    const EntityId id = sky.dart({3, 2, 1}, {20, 5, -14}, 90);
    sky.run(130);
    const std::vector<Sighting>& seen = sky.watcher.sightings.at(id);
    EXPECT_NEAR(seen.front().time, static_cast<double>(first) + 0.35, 0.35);
    EXPECT_NEAR(seen.back().time, static_cast<double>(first + 89) - 0.35, 0.35);
    EXPECT_LT(sky.worst_error(id), 0.02F);
    for (const auto& [time, entity] : seen) {
      ASSERT_EQ(entity.age, static_cast<Tick>(time) - first + 1);
      ASSERT_EQ(entity.kind, sky.flyers.dart);
      ASSERT_LT(length(entity.velocity - Vec3{20, 5, -14}), 0.01F);
    }
    EXPECT_EQ(sky.watcher.ids(), Ids{});
    EXPECT_EQ(sky.watcher.log.count(ClientEvent::Kind::entered), 0);
    std::array<Pose, 4> poses;
    EXPECT_EQ(sky.watcher.player.client().poses(poses), 1);
  }
}

TEST(ShownEntities, AStraightFlightAndAPickupCostNothingOnceTheyHaveArrived) {
  Sky sky(lagging);
  SnapshotSizes sizes(sky.watcher.player);
  sky.spawn(sky.flyers.pickup, {1, 1, 1});
  sky.dart({3, 2, 1}, {20, 5, -14}, 1000);
  sky.run(30);
  EXPECT_LT(sizes.entity_bytes, 200);
  sizes.entity_bytes = 0;
  sky.run(180);
  EXPECT_EQ(sizes.entity_bytes, 0);
  EXPECT_EQ(sky.watcher.ids(), sky.live_ids());
}

TEST(ShownEntities, AGrenadeFollowsItsArcsAndComesToRest) {
  for (const Link& link : {lagging, lossy}) {
    Sky sky(link);
    sky.run(120);
    SnapshotSizes sizes(sky.watcher.player);
    const EntityId id = sky.spawn(sky.flyers.grenade, {2, 2, 0}, {10, 8, 3});
    sky.run(240);
    EXPECT_LT(sky.worst_error(id), 0.08F);
    for (const Sighting& seen : sky.watcher.sightings.at(id))
      ASSERT_GT(seen.entity.position.y, 0.05F);
    EXPECT_LT(sizes.entity_bytes, 1200);
    sizes.entity_bytes = 0;
    sky.run(60);
    EXPECT_EQ(sizes.entity_bytes, 0);
  }
}

TEST(ShownEntities, OneThatIgnoresItsVelocityIsStillSmoothAndItsFieldsBlend) {
  Sky sky(lossy);
  sky.run(120);
  const Tick spawned = sky.rig.server().tick();
  const EntityId moon = sky.spawn(sky.flyers.moon, {2, 2, 0});
  const EntityId stuck = sky.spawn(sky.flyers.pickup, {4, 2, 0}, {5, 0, 0});
  sky.run(20);
  ASSERT_EQ(sky.watcher.player.stats().malformed, 0);
  sky.run(20);
  sky.watcher.sightings.clear();
  sky.run(200);
  EXPECT_LT(sky.worst_error(moon), 0.05F);
  EXPECT_LT(sky.worst_error(stuck), 0.001F);
  for (const auto& [time, entity] : sky.watcher.sightings.at(moon))
    ASSERT_NEAR(entity.fields.get(sky.flyers.glow), time - static_cast<double>(spawned), 0.01);
}

TEST(ShownEntities, OnlyShownFieldsComeAndEditsTakeEffectOnTheirTicks) {
  Sky sky(lagging);
  const EntityId id = sky.spawn(sky.flyers.pickup, {1, 1, 1});
  sky.run(30);
  const auto edited = static_cast<double>(sky.rig.server().tick() + 1);
  sky.change(id, [&](Entity& entity) {
    entity.fields.set(sky.flyers.amount, 50);
    entity.maker = CharacterId{9};
    entity.position = {30, 1, 1};
  });
  sky.run(30);
  ASSERT_GT(sky.watcher.sightings.at(id).back().time, edited);
  for (const auto& [time, entity] : sky.watcher.sightings.at(id)) {
    const bool after = time >= edited;
    ASSERT_EQ(entity.fields.get(sky.flyers.amount), after ? 50 : 25);
    ASSERT_EQ(entity.fields.get(sky.flyers.secret), 0);
    ASSERT_EQ(entity.maker, CharacterId{after ? 9U : 0U});
    ASSERT_EQ(entity.position.x, after ? 30 : 1);
  }
}

TEST(ShownEntities, APlayersRocketIsSeenOnceByItselfAndByOthersEvenIfItIsHidden) {
  Sky sky(lossy);
  Onlooker shooter(playing(sky.rig, script("0 look 0 -3")));
  const CharacterId maker = shooter.player.client().character();
  ASSERT_TRUE(sky.rig.server().hide(sky.watcher.player.client().id(), maker));
  edit(sky.rig, maker, [](State& state) { state.set(field::position, {10, 0, 0}); });
  sky.run(60);
  ASSERT_TRUE(shooter.player.client().request(sky.rockets.fire));
  SnapshotSizes sizes(shooter.player);
  sky.run(120);
  EXPECT_EQ(sizes.entity_bytes, 0);
  ASSERT_EQ(sky.truth.size(), 1);
  const EntityId id = sky.truth.begin()->first;
  EXPECT_EQ(shooter.heard(), Ids{id});
  EXPECT_EQ(sky.watcher.heard(), Ids{id});
  EXPECT_EQ(sky.watcher.log.of(ClientEvent::Kind::entity).at(0).character, maker);
  EXPECT_EQ(sky.watcher.sightings.at(id).front().entity.maker, maker);
  EXPECT_GT(sky.watcher.sightings.at(id).size(), 80);
}

TEST(ShownEntities, TheyEnterAndLeaveWithTheViewDistance) {
  Sky sky(lossy, {.view_distance = 50});
  const EntityId here = sky.spawn(sky.flyers.pickup, {48, 0, 0});
  const EntityId there = sky.spawn(sky.flyers.pickup, {0, 0, 300});
  sky.spawn(sky.flyers.pickup, {-51, 0, 0});
  const EntityId passing = sky.dart({-150, 1, 3}, {100, 0, 0}, 1000);
  sky.dart({0, 1, -100}, {}, 20);
  sky.run(200);
  EXPECT_EQ(sky.watcher.ids(), Ids{here});
  EXPECT_LT(sky.watcher.sightings.at(passing).front().entity.position.x, -45);
  EXPECT_GT(sky.watcher.sightings.at(passing).back().entity.position.x, 45);
  EXPECT_EQ(sky.watcher.heard(), Ids{});

  const CharacterId own = sky.watcher.player.client().character();
  edit(sky.rig, own, [](State& state) { state.set(field::position, {0, 0, 290}); });
  sky.run(30);
  EXPECT_EQ(sky.watcher.ids(), Ids{there});
  ASSERT_TRUE(sky.rig.server().despawn(own));
  sky.run(30);
  EXPECT_EQ(sky.watcher.ids(), sky.live_ids());
}

TEST(ShownEntities, NoGhostIsLeftWhateverTheLinkDoes) {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    Sky sky(wretched, {.entity_bytes = 100 * static_cast<int>(seed)}, seed);
    sky.watcher.noting = false;
    detail::Random random(seed);
    const auto place = [&] { return spiral(random.below(300)); };
    for (int tick = 0; tick < 900; ++tick) {
      if (tick == 200) sky.watcher.player.downlink().cut(3s);
      if (tick == 450) sky.watcher.player.uplink().cut(3s);
      if (tick == 700) {
        ASSERT_TRUE(sky.watcher.player.reconnect());
      }
      const Ids live = sky.live_ids();
      const auto choice = random.below(12);
      if (choice == 0) sky.dart(place(), place(), 1 + random.below(100));
      if (choice == 1 || choice == 2) sky.spawn(sky.flyers.pickup, place());
      if (choice == 3 && !live.empty()) {
        ASSERT_TRUE(sky.rig.server().remove_entity(live[random.next() % live.size()]));
      }
      if (choice == 4 && !live.empty())
        sky.change(live[random.next() % live.size()], [&](Entity& it) { it.position = place(); });
      sky.run(1);
    }
    sky.run(240);
    ASSERT_EQ(sky.watcher.ids(256), sky.live_ids());
    for (const Entity& drawn : sky.watcher.drawn(256)) {
      Entity real;
      ASSERT_TRUE(sky.rig.server().entity(drawn.id, real));
      EXPECT_LT(length(drawn.position - real.position), 0.01F);
    }
    EXPECT_GT(sky.live_ids().size(), 50);
    EXPECT_EQ(sky.watcher.player.stats().malformed, 0);
  }
}

TEST(ShownEntities, WithNoAcknowledgementsNearRepeatsDoNotShutOutALostRemoval) {
  Sky sky(lagging);
  const EntityId distant = sky.spawn(sky.flyers.pickup, {100, 1, 0});
  sky.run(30);
  sky.watcher.player.uplink().cut(10s);
  for (int i = 0; i < 40; ++i) sky.spawn(sky.flyers.pickup, spiral(i));
  sky.run(30);
  sky.watcher.player.downlink().cut(1500ms);
  ASSERT_TRUE(sky.rig.server().remove_entity(distant));
  sky.run(90 + 60);
  EXPECT_EQ(sky.watcher.ids(), sky.live_ids());
}

TEST(ShownEntities, WithNoAcknowledgementsNearChangesDoNotShutOutALostRemoval) {
  Sky sky(lagging, {.entity_bytes = 100});
  const EntityId distant = sky.spawn(sky.flyers.pickup, {30, 1, 0});
  sky.run(30);
  for (int i = 0; i < 16; ++i) sky.spawn(sky.flyers.moon, {0, 1, 2});
  sky.run(60);
  ASSERT_EQ(std::ranges::count(sky.watcher.ids(), distant), 1);
  sky.watcher.player.uplink().cut(10s);
  sky.watcher.player.downlink().cut(2s);
  ASSERT_TRUE(sky.rig.server().remove_entity(distant));
  sky.run(120 + 150);
  EXPECT_EQ(std::ranges::count(sky.watcher.ids(), distant), 0);
}

TEST(ShownEntities, WithNoAcknowledgementsOneThatTakesOverATrackIsDrawn) {
  Sky sky(lagging);
  const EntityId first = sky.spawn(sky.flyers.pickup, {3, 1, 0});
  sky.run(30);
  sky.watcher.player.uplink().cut(10s);
  ASSERT_TRUE(sky.rig.server().remove_entity(first));
  sky.run(120);
  const EntityId second = sky.spawn(sky.flyers.pickup, {4, 1, 0});
  sky.run(30);
  EXPECT_EQ(sky.watcher.ids(), Ids{second});
  ASSERT_TRUE(sky.rig.server().remove_entity(second));
  sky.run(30);
  EXPECT_EQ(sky.watcher.ids(), Ids());
}

TEST(ShownEntities, ManyThatGoBeforeTheyAreAcknowledgedGoPromptly) {
  Sky sky(lagging, {.entity_bytes = 100});
  sky.watcher.player.uplink().cut(10s);
  for (int i = 0; i < 60; ++i) sky.spawn(sky.flyers.pickup, spiral(i));
  sky.run(150);
  ASSERT_EQ(sky.watcher.ids().size(), 60);
  for (const EntityId id : sky.live_ids()) ASSERT_TRUE(sky.rig.server().remove_entity(id));
  sky.run(20);
  EXPECT_EQ(sky.watcher.ids(), Ids());
}

TEST(ShownEntities, InAnOutageTheyHoldAfterHalfASecond) {
  Sky sky(lagging);
  const EntityId id = sky.dart({0, 1, 3}, {10, 0, 0}, 1000);
  sky.run(60);
  sky.watcher.player.downlink().cut(2s);
  sky.run(110);
  EXPECT_NEAR(sky.watcher.drawn().at(0).position.x, 15, 0.5);
  sky.run(40);
  sky.watcher.sightings.clear();
  sky.run(10);
  EXPECT_LT(sky.worst_error(id), 0.02F);
}

TEST(ShownEntities, ANewLevelStartsWithNoneOfTheOld) {
  for (const Link& link : {Link{}, lossy}) {
    Sky sky(link);
    for (int i = 0; i < 5; ++i) sky.spawn(sky.flyers.pickup, spiral(i));
    sky.run(40);
    ASSERT_EQ(sky.watcher.ids().size(), 5);
    ASSERT_TRUE(sky.rig.server().set_level(*make_level(floor_with({{{1, 0, 1}}}))));
    const EntityId fresh = sky.spawn(sky.flyers.pickup, {1, 1, 1});
    ASSERT_TRUE(sky.rig.run_until([&] { return sky.watcher.log.count(ClientEvent::Kind::level); }));
    sky.watcher.sightings.clear();
    sky.run(90);
    EXPECT_EQ(sky.watcher.ids(), Ids{fresh});
    EXPECT_EQ(sky.watcher.sightings.size(), 1);
  }
}

TEST(ShownEntities, ThousandsArriveNearestFirstWithinTheBudget) {
  Sky sky(lagging);
  sky.watcher.noting = false;
  SnapshotSizes sizes(sky.watcher.player);
  Ids ids(2000);
  for (std::size_t i = ids.size(); i-- > 0;)
    ids[i] = sky.spawn(sky.flyers.pickup, spiral(static_cast<int>(i)));
  sky.run(60);
  const Ids first = sky.watcher.ids(2000);
  EXPECT_GT(first.size(), 100);
  EXPECT_GE(first.front(), ids[2 * first.size()]);

  const EntityId dart = sky.dart({3, 1, 0}, {1, 0, 0}, 30);
  sky.run(20);
  EXPECT_EQ(sky.watcher.ids(2000).back(), dart);
  sky.run(600);
  EXPECT_EQ(sky.watcher.ids(2000), sky.live_ids());
  EXPECT_LE(sizes.most_entity_bytes, 250);
}

TEST(ShownEntities, WhenTooManyKeepChangingTheNearestStayRightAndNewOnesStillCome) {
  Sky sky(lagging);
  const EntityId nearest = sky.spawn(sky.flyers.moon, spiral(0));
  for (int i = 0; i < 60; ++i) sky.spawn(sky.flyers.moon, spiral(100 + 5 * i));
  sky.run(60);
  sky.watcher.sightings.clear();
  const EntityId pickup = sky.spawn(sky.flyers.pickup, {0, 0, 100});
  sky.run(120);
  EXPECT_LT(sky.worst_error(nearest), 0.05F);
  EXPECT_TRUE(sky.watcher.sightings.contains(pickup));
}

TEST(ShownEntities, PosesAndEntitiesShareADatagramThatBothCouldFill) {
  Sky sky(lagging, {.max_in_view = 400, .snapshot_bytes = 1200, .entity_bytes = 1000});
  sky.watcher.noting = false;
  SnapshotSizes sizes(sky.watcher.player);
  for (int i = 0; i < 200; ++i) add_driven(sky.rig, {spiral(20 + i)}, 1);
  for (int i = 0; i < 400; ++i) sky.spawn(sky.flyers.pickup, spiral(i));
  for (int i = 0; i < 60; ++i) sky.spawn(sky.flyers.moon, spiral(i));
  sky.run(90);
  EXPECT_LE(sizes.largest, max_unreliable_size);
  EXPECT_GT(sizes.largest, 1100);
  EXPECT_EQ(sky.watcher.log.count(ClientEvent::Kind::entered), 200);
  EXPECT_GT(sky.watcher.ids(1000).size(), 200);
}

TEST(ShownEntities, TheBudgetIsChecked) {
  for (const int bytes : {99, 1001}) {
    Game game = game_on();
    game.config.entity_bytes = bytes;
    EXPECT_EQ(Rig(game).server().status().message(),
              "ServerConfig::entity_bytes is out of range: use 100 to 1000");
  }
}

TEST(ShownEntities, DamagedListsDoNotCrashAClient) {
  Sky sky(Link{});
  sky.watcher.noting = false;
  detail::Random random(5);
  Path& downlink = sky.watcher.player.downlink();
  downlink.filter([&](const Packet& packet) {
    wire::Snapshot snapshot;
    if (type_of(packet) != wire::SNAPSHOT ||
        !detail::Envelope{wire::SNAPSHOT, packet.bytes.subspan(1)}.parse(snapshot)) {
      return true;
    }
    for (int copy = 0; copy < 8; ++copy) {
      for (std::string* list : {snapshot.mutable_entities(), snapshot.mutable_entity_events()}) {
        if (!list->empty())
          (*list)[random.next() % list->size()] = static_cast<char>(random.next());
      }
      inject(downlink, packet.peer, PacketKind::unreliable, wire::SNAPSHOT, snapshot);
    }
    return false;
  });
  for (int tick = 0; tick < 600; ++tick) {
    if (tick < 4) sky.spawn(sky.flyers.moon, spiral(tick));
    sky.dart(spiral(tick), {1, 2, 3}, 10);
    sky.run(1);
    for (const Entity& entity : sky.watcher.drawn())
      ASSERT_TRUE(std::isfinite(entity.position.x + entity.position.y + entity.position.z));
  }
  EXPECT_GT(sky.watcher.player.stats().malformed, 20);
}

}  // namespace
}  // namespace surefoot::test
