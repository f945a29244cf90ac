#include <map>

#include "client/src/session/snapshot_buffer.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using ClientKind = ClientEvent::Kind;

TEST(Snapshots, EveryoneEndsWithTheServersStanceEvenALatecomer) {
  Rig rig{game_on(), lossy};
  Player& watcher = playing(rig);
  const CharacterId actor = add_driven(rig, {{5, 0, 0}});
  std::vector<Player*> watchers{&watcher};
  using enum Stance;
  for (const Stance stance : {crouch, prone, stand, prone, crouch, stand}) {
    if (watchers.size() == 1 && stance == stand) watchers.push_back(&rig.join());
    edit(rig, actor, [&](State& state) {
      state.set(field::stance, stance);
      state.set(field::crouch_wish, stance != stand);
      state.set(field::mode, stance == prone ? mode::prone : mode::walking);
    });
    rig.run(1500ms);
    State truth;
    ASSERT_TRUE(rig.server().state(actor, truth));
    ASSERT_EQ(truth.get(field::stance), stance);
    for (Player* each : watchers) {
      EXPECT_EQ(pose_seen(*each, actor)->stance, stance);
      EXPECT_FLOAT_EQ(pose_seen(*each, actor)->capsule.height,
                      capsule_of(truth, *rig.server().world().tuning).height);
    }
  }
}

TEST(Snapshots, EveryDecodedPoseIsTheServersThoughReorderedAndUnacknowledged) {
  std::map<std::pair<CharacterId, Tick>, Vec3> truth;
  Game game = game_on();
  game.config.snapshot_bytes = 200;
  game.config.observer = [&](const Change& change) {
    if (change.kind == Change::Kind::moved)
      truth[{change.character, change.tick}] = change.state->get(field::position);
  };
  Rig rig{game, lagging};
  Player& watcher = rig.join();
  // Pass the snapshots in their shuffled order to a second decoder as well, to look inside it.
  detail::EventQueue<ClientEvent> ignored(64);
  detail::ShownEvents no_events(game.rules, ignored);
  detail::SnapshotBuffer decoder(0, no_events);
  const detail::Timeline timeline{.phase = 1};
  std::multimap<Time, std::string> in_flight;
  detail::Random random(3);
  int checked = 0;
  watcher.downlink().filter([&](const Packet& packet) {
    if (type_of(packet) != wire::SNAPSHOT) return true;
    const Time delay = 1ms * random.below(180);
    if (random.chance(0.9)) {
      watcher.downlink().inject(packet, delay);
      in_flight.emplace(rig.now() + delay, detail::text_in(packet.bytes.subspan(1)));
    }
    return false;
  });
  rig.run(200ms);
  for (std::uint64_t seed = 0; seed < 8; ++seed) rig.join().client().set_pilot(roaming_bot(seed));
  for (int i = 0; i < 50; ++i) add_driven(rig, {}, 1, 0, 7.0F * static_cast<float>(i));
  for (int step = 0; step < 800; ++step) {
    if (step == 300) watcher.uplink().cut(2s);
    rig.run(10ms);
    for (; !in_flight.empty() && in_flight.begin()->first <= rig.now();
         in_flight.erase(in_flight.begin())) {
      wire::Snapshot snapshot;
      ASSERT_TRUE(snapshot.ParseFromString(in_flight.begin()->second));
      const std::int64_t number = timeline.snapshot_at(snapshot.tick());
      detail::Frame frame;
      ASSERT_TRUE(decoder.add(number, snapshot, timeline, ignored) && decoder.frame(number, frame));
      for (const std::uint16_t slot : frame.slots) {
        if (slot >= detail::not_sent) continue;
        const detail::PackedPose& pose = frame.poses[slot];
        const Vec3 wanted = truth[{pose.id, frame.tick - pose.trail}];  // the origin until it moves
        EXPECT_NEAR(pose.position[0], wanted.x * 100, 0.51);
        EXPECT_NEAR(pose.position[2], wanted.z * 100, 0.51);
        ++checked;
      }
    }
  }
  EXPECT_GT(checked, 2000);
  EXPECT_EQ(watcher.stats().malformed, 0);
}

TEST(Snapshots, NobodyStarvesWhenACrowdDoesNotFit) {
  Game game = game_on();
  game.config.snapshot_bytes = 300;
  game.config.max_in_view = 200;
  Rig rig{game, lossy};
  Player& watcher = playing(rig);
  std::vector<CharacterId> crowd;
  crowd.reserve(200);
  for (int i = 0; i < 200; ++i)
    crowd.push_back(add_driven(rig, {{static_cast<float>(i), 0, 0}}, 1));
  std::size_t largest = 0;
  watcher.downlink().filter(
      [&](const Packet& packet) { return largest = std::max(largest, packet.bytes.size()), true; });
  rig.run(6s);
  EXPECT_LE(largest, 300);
  for (const CharacterId id : crowd) {
    State truth;
    ASSERT_TRUE(rig.server().state(id, truth));
    ASSERT_TRUE(pose_seen(watcher, id));
    EXPECT_NEAR(pose_seen(watcher, id)->capsule.feet.z, truth.get(field::position).z, 4);
  }
}

TEST(Snapshots, TheLargestViewStillFitsOneDatagram) {
  Game game = game_on();
  game.config = {.max_in_view = 1024, .snapshot_bytes = 1200, .key = ServerKey{}, .unix_time = [] {
                   return 0;
                 }};
  Rig rig{game, lagging};
  Player& watcher = playing(rig, {}, {.token = *issue_token(ServerKey{}, "7", 9)});
  for (int i = 0; i < 1100; ++i) add_driven(rig, {{static_cast<float>(i) / 10, 0, 0}});
  std::size_t largest = 0;
  watcher.downlink().filter(
      [&](const Packet& packet) { return largest = std::max(largest, packet.bytes.size()), true; });
  ASSERT_TRUE(rig.shove(watcher));
  rig.run(2s);
  EXPECT_LE(largest, max_unreliable_size);
  std::vector<Pose> poses(2000);
  EXPECT_EQ(watcher.client().poses(poses), 1025);
}

TEST(Relevance, CharactersEnterAndLeaveByDistanceAndByHiding) {
  Game game = game_on();
  game.config.view_distance = 20;
  ClientLog log;
  Rig rig{game, lossy};
  Player& watcher = playing(rig);
  listen(watcher, log);
  const CharacterId passer = add_driven(rig, {{0, 0, 30}}, 1);
  rig.run(1s);
  EXPECT_FALSE(pose_seen(watcher, passer));
  rig.run(3s);
  EXPECT_TRUE(pose_seen(watcher, passer));
  for (const bool hidden : {true, false}) {
    ASSERT_TRUE(rig.server().hide(watcher.client().id(), passer, hidden));
    rig.run(400ms);
    EXPECT_EQ(pose_seen(watcher, passer).has_value(), !hidden);
  }
  rig.run(8s);
  EXPECT_FALSE(pose_seen(watcher, passer));
  EXPECT_EQ(log.count(ClientKind::entered), 2);
  EXPECT_EQ(log.count(ClientKind::left), 2);
}

TEST(Relevance, AFullViewFindsTheNearestAfterTheCrowdAroundItLeaves) {
  Game game = game_on();
  game.config.max_in_view = 4;
  Rig rig{game, lagging};
  Player& watcher = playing(rig);
  std::vector<CharacterId> close;
  std::vector<CharacterId> distant;
  for (int i = 0; i < 6; ++i) {
    close.push_back(add_driven(rig, {{2 + static_cast<float>(i), 0, 0}}));
    distant.push_back(add_driven(rig, {{100 + 20 * static_cast<float>(i), 0, 0}}));
  }
  const auto expect_first_four_of = [&](const std::vector<CharacterId>& group) {
    rig.run(2s);
    for (std::size_t i = 0; i < group.size(); ++i)
      EXPECT_EQ(pose_seen(watcher, group[i]).has_value(), i < 4) << i;
  };
  expect_first_four_of(close);
  for (const CharacterId id : close) ASSERT_TRUE(rig.server().despawn(id));
  expect_first_four_of(distant);
}

TEST(Relevance, ARunnerIsAlreadyMovingWhenItComesIntoView) {
  Game game = game_on();
  game.config.view_distance = 20;
  Rig rig{game, lossy};
  Player& watcher = playing(rig);
  watcher.set_frame_rate(100);
  const CharacterId runner = add_driven(rig, {{0, 0, 40}}, 1);
  ASSERT_TRUE(rig.run_until([&] { return pose_seen(watcher, runner).has_value(); }));
  const float first = pose_seen(watcher, runner)->capsule.feet.z;
  rig.run(100ms);
  EXPECT_NEAR(first - pose_seen(watcher, runner)->capsule.feet.z, 0.5, 0.05);
}

TEST(Relevance, ANewcomerInheritsNothingFromWhoeverJustLeft) {
  ClientLog log;
  Rig rig{game_on(), lagging};
  Player& watcher = playing(rig);
  listen(watcher, log);
  const CharacterId old = add_driven(rig, {{-10, 0, 0}}, 1);
  rig.run(2s);
  ASSERT_TRUE(rig.server().despawn(old));
  const CharacterId fresh = add_driven(rig, {{10, 0, 0}});
  ASSERT_TRUE(rig.run_until([&] { return !pose_seen(watcher, old); }, 150ms));
  for (int frame = 0; frame < 30; ++frame, rig.run(10ms)) {
    ASSERT_TRUE(pose_seen(watcher, fresh));
    EXPECT_EQ(horizontal(pose_seen(watcher, fresh)->capsule.feet), (Vec3{10, 0, 0}));
  }
  EXPECT_NE(fresh, old);
  EXPECT_EQ(log.of(ClientKind::left).at(0).character, old);
  EXPECT_EQ(log.of(ClientKind::entered).at(1).character, fresh);
}

TEST(Interpolation, StaysSmoothWhileACharacterTrailsAndCatchesUp) {
  Rig rig{game_on(), lagging};
  Player& watcher = playing(rig);
  Player& runner = playing(rig, script("0 move 1 0"));
  watcher.set_frame_rate(100);
  rig.run(2s);
  runner.uplink().hold(200ms);
  const auto drawn = [&] {
    return -pose_seen(watcher, runner.client().character())->capsule.feet.z;
  };
  for (int frame = 0; frame < 100; ++frame) {
    const float before = drawn();
    rig.run(10ms);
    EXPECT_GE(drawn() - before, -0.001);
    EXPECT_LE(drawn() - before, 0.15) << "three times its speed";
  }
}

TEST(Interpolation, ItsDelayFollowsJitterAndLossAndItGuessesOnlyBriefly) {
  Rig rig{game_on(), lagging};
  Player& watcher = playing(rig);
  const CharacterId runner = add_driven(rig, {}, 1);
  const auto ticks_behind = [&](const Link& link) {
    watcher.downlink().set(link);
    rig.run(12s);
    return rig.server().tick() - watcher.client().remote_time().tick;
  };
  const Tick clean = ticks_behind(lagging);
  EXPECT_LE(clean, 10);
  EXPECT_GE(ticks_behind({.rtt = 150ms, .jitter = 50ms}), clean + 2);
  EXPECT_GE(ticks_behind({.rtt = 150ms, .loss = 0.2}), clean + 4);

  State truth;
  ASSERT_TRUE(rig.server().state(runner, truth));
  watcher.downlink().cut(3s);
  rig.run(900ms);
  EXPECT_GE(pose_seen(watcher, runner)->capsule.feet.z, truth.get(field::position).z - 0.51);
}

TEST(Riding, NeedsNoCorrectionAndOthersSeeTheFeetOnTheDeck) {
  LevelDef def = floor_with({{{20, 0, 0}}, {{2, 1.25F, 0}}});
  def.platforms.push_back(
      {.size = {16, 0.5F, 16}, .path = {{0, 1, 0}, {0, 9, 0}}, .period = 6, .spin = 45});
  Game game = game_on(def);
  game.on_event = [spawned = 0](Server& server, const ServerEvent& event) mutable {
    if (event.kind != ServerEvent::Kind::ready) return false;
    // High enough to land on the lift wherever it is.
    const Spawn spawn = spawned++ == 0 ? Spawn{{20, 0, 0}} : Spawn{{2, 10, 0}};
    return server.spawn(spawn_state(server.world(), spawn, server.tick()), event.client)
        .status()
        .ok();
  };
  Rig rig{game, lossy};
  Player& watcher = playing(rig);
  Player& rider =
      playing(rig, script("5 move 0.3 0; 5 turn 180; 9 tap jump; 11 move 1 0; 11 look 0"));
  rig.run(2500ms);
  for (int frame = 0; frame < 120; ++frame, rig.run(50ms)) {
    const World world = watcher.client().world();
    const Instant time = watcher.client().body_time();
    std::array<Placement, 2> deck;
    for (const Tick i : {0, 1}) {
      ASSERT_TRUE(world.level->collision.place(world.level->collision.user, {time.tick + i},
                                               BodyId{1}, deck.at(static_cast<std::size_t>(i))));
    }
    const float top =
        deck[0].origin.y + (deck[1].origin.y - deck[0].origin.y) * time.fraction + 0.25F;
    EXPECT_NEAR(pose_seen(watcher, rider.client().character())->capsule.feet.y, top + 0.015, 0.02);
  }
  rig.run(7s);
  EXPECT_EQ(server_state(rig, rider).get(field::base), BodyId{});
  EXPECT_TRUE(ends_in_agreement(rig, rider));
  EXPECT_EQ(rider.stats().corrections, 0);
}

}  // namespace
}  // namespace surefoot::test
