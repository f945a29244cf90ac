// Fields that other players get, and fields that only the server writes.
#include <cmath>
#include <map>
#include <set>

#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using ClientKind = ClientEvent::Kind;

struct Scores {
  Game game = game_on();
  ServerField<std::int32_t> health = game.rules.add<std::int32_t, Scope::server>(
      {.name = "health", .shown = true, .min = 0, .max = 1000}, 100);
  ServerField<std::int64_t> coins = game.rules.add<std::int64_t, Scope::server>({"coins"}, 5);
  ServerField<float> shield = game.rules.add<float, Scope::server>({"shield"});
};

ServerValues own_values(Player& player) {
  ServerValues values;
  EXPECT_TRUE(player.client().values(values));
  return values;
}

Pose seen(Player& watcher, CharacterId character) {
  const std::optional<Pose> pose = pose_seen(watcher, character);
  EXPECT_TRUE(pose);
  return pose.value_or(Pose{});
}

TEST(ServerFields, DrainingHealthOnEveryTickCostsNoCorrection) {
  Scores scores;
  CharacterId victim{};
  int health = 700;
  scores.game.on_tick = [&](Server& server) {
    if (victim == CharacterId{} || health == 100) return;
    EXPECT_TRUE(server.set(victim, scores.health, --health));
  };
  Rig rig{scores.game, {.rtt = 150ms, .jitter = 60ms, .loss = 0.1, .duplicate = 0.05}};
  Player& player = playing(rig);
  Player& watcher = playing(rig);
  player.client().set_pilot(roaming_bot(1));
  victim = player.client().character();
  ASSERT_TRUE(rig.server().set(victim, scores.coins, std::int64_t{1} << 40));
  rig.run(1s);
  for (int last = 700, step = 0; step < 1000; ++step) {
    rig.run(10ms);
    const int now = own_values(player).get(scores.health);
    ASSERT_LE(now, last) << "a reordered snapshot must not take it back";
    ASSERT_LT(now - health, 30);
    last = now;
  }
  EXPECT_EQ(player.stats().corrections, 0);
  EXPECT_EQ(own_values(player).get(scores.health), 100);
  EXPECT_EQ(own_values(player).get(scores.coins), std::int64_t{1} << 40);
  EXPECT_EQ(seen(player, victim).values, own_values(player));
  EXPECT_EQ(seen(watcher, victim).values.get(scores.health), 100);
  EXPECT_EQ(seen(watcher, victim).values.get(scores.coins), 0) << "it is not shown";
}

TEST(ServerFields, AreRightFromTheSpawnOnAndStartAfreshForANewCharacter) {
  Scores scores;
  Rig rig{scores.game, lossy};
  Player& player = playing(rig);
  Player& watcher = playing(rig);
  Server& server = rig.server();
  EXPECT_EQ(own_values(player), scores.game.rules.initial<Scope::server>());
  std::vector<int> at_spawn;
  player.on_event([&](const ClientEvent& event) {
    if (event.kind == ClientKind::spawned)
      at_spawn.push_back(own_values(player).get(scores.health));
    return false;
  });
  ASSERT_TRUE(server.set(player.client().character(), scores.coins, 9));
  rig.run(1s);
  ASSERT_TRUE(server.despawn(player.client().character()));
  ServerValues values = scores.game.rules.initial<Scope::server>();
  values.set(scores.health, 250);
  const auto heavy =
      server.spawn(spawn_state(server.world(), {}), player.client().id(), {.values = values});
  ASSERT_TRUE(rig.run_until([&] { return pose_seen(watcher, *heavy).has_value(); }));
  EXPECT_EQ(seen(watcher, *heavy).values.get(scores.health), 250);
  rig.run(2s);
  EXPECT_EQ(at_spawn, std::vector{250});
  EXPECT_EQ(own_values(player), values);
}

TEST(ServerFields, AChangeThatOvertakesItsCharacterIsKept) {
  const Scores scores;
  Rig rig{scores.game, lagging};
  Player& player = playing(rig);
  Server& server = rig.server();
  ASSERT_TRUE(server.despawn(player.client().character()));
  rig.run(1s);
  ServerValues values;
  EXPECT_FALSE(player.client().values(values));
  player.downlink().filter([&](const Packet& packet) {
    if (packet.kind == PacketKind::reliable) player.downlink().inject(packet, 800ms);
    return type_of(packet) == wire::SNAPSHOT;
  });
  const auto reborn = server.spawn(spawn_state(server.world(), {}), player.client().id());
  ASSERT_TRUE(server.set(*reborn, scores.health, 40));
  rig.run(2s);
  EXPECT_EQ(own_values(player).get(scores.health), 40);
  EXPECT_EQ(own_values(player).get(scores.coins), 5);
}

TEST(ServerFields, ArriveAfterAnOutageOrAResumeAndThenCostNothing) {
  const Scores scores;
  Rig rig{scores.game, lossy};
  Player& player = playing(rig);
  Player& watcher = playing(rig);
  const CharacterId id = player.client().character();
  for (const int health : {60, 30}) {
    for (Player* each : {&player, &watcher}) each->downlink().cut(3s);
    ASSERT_TRUE(rig.server().set(id, scores.health, health));
    rig.run(2s);
    ASSERT_TRUE(health == 60 || player.reconnect());
    rig.run(5s);
    EXPECT_EQ(own_values(player).get(scores.health), health);
    EXPECT_EQ(seen(watcher, id).values.get(scores.health), health);
  }
  int with_values = 0;
  player.downlink().filter([&](const Packet& packet) {
    wire::Snapshot snapshot;
    if (type_of(packet) == wire::SNAPSHOT &&
        detail::unframe(packet.kind, packet.bytes).parse(snapshot) && !snapshot.values().empty()) {
      ++with_values;
    }
    return true;
  });
  rig.run(1s);
  EXPECT_EQ(with_values, 0);
}

TEST(ServerFields, TheServersObserverSeesThem) {
  Scores scores;
  std::vector<int> healths;
  scores.game.config.observer = [&](const Change& change) {
    healths.push_back(change.values->get(scores.health));
  };
  Rig rig{scores.game};
  const CharacterId id = add_driven(rig, {});
  ASSERT_TRUE(rig.server().set(id, scores.health, 7));
  ASSERT_TRUE(rig.server().despawn(id));
  EXPECT_EQ(healths, (std::vector{100, 7}));
}

TEST(ServerFields, ABadValueIsRefusedByNameAndChangesNothing) {
  const Scores scores;
  Rig rig{scores.game};
  Server& server = rig.server();
  const CharacterId id = add_driven(rig, {});
  const Status low = server.set(id, scores.health, -1);
  EXPECT_EQ(low.message(), "health is -1, but must be from 0 to 1000");
  EXPECT_EQ(low.code(), StatusCode::invalid_argument);
  EXPECT_NE(server.set(id, scores.shield, std::nanf("")).message().find("shield"), Name::npos);
  EXPECT_EQ(server.set(id, ServerField<std::int32_t>{}, 5).code(), StatusCode::not_found);
  ServerValues values;
  ASSERT_TRUE(server.values(id, values));
  EXPECT_EQ(values, scores.game.rules.initial<Scope::server>());
  std::array<Pose, 1> present;
  ASSERT_EQ(server.rewind({}, present), 1);
  EXPECT_EQ(present[0].values, values);

  values.set(scores.health, 1001);
  EXPECT_FALSE(server.spawn(spawn_state(server.world(), {}), {}, {.values = values}));
  ASSERT_TRUE(server.despawn(id));
  EXPECT_FALSE(server.values(id, values));
  EXPECT_NE(server.set(id, scores.health, 1).message().find("not in the match"), Name::npos);
}

/// Three clocks that count ticks, and an event on every move to rewind by.
struct Clocks {
  Clocks() { game.rules.add_hook(Phase::after_mode, hook<&Clocks::run>(this)); }
  void run(Step& step) const {
    const auto tick = static_cast<float>(step.tick());
    step.state().set(smooth, {tick, -tick, 0.1F});
    step.state().set(stepped, tick);
    step.emit(moved);
  }

  Game game = game_on();
  StateField<Vec3> smooth =
      game.rules.add<Vec3, Scope::state>({.name = "smooth", .shown = true, .blended = true});
  StateField<float> stepped = game.rules.add<float, Scope::state>({"stepped", true});
  ServerField<float> bar =
      game.rules.add<float, Scope::server>({.name = "bar", .shown = true, .blended = true});
  EventId moved = game.rules.add_event("moved");
};

TEST(ShownFields, BlendedOnesFollowTheDrawnTimeAndRewindToTheSameBits) {
  Clocks clocks;
  CharacterId actor{};
  std::map<Tick, Pose> on_server;
  std::array<Pose, 1> poses;
  clocks.game.on_tick = [&](Server& server) {
    (void)server.set(actor, clocks.bar, static_cast<float>(server.tick() + 1));
  };
  clocks.game.on_event = [&](Server& server, const ServerEvent& event) {
    if (event.kind == ServerEvent::Kind::step && event.client != ClientId{} &&
        server.rewind(event.view, poses) == 1) {
      on_server[event.tick] = poses[0];
    }
    return false;
  };
  Rig rig{clocks.game, lagging};
  actor = add_driven(rig, {{5, 0, 0}});
  Player& watcher = playing(rig);
  rig.run(2s);
  float farthest_behind = 0;
  for (int frame = 0; frame < 50; ++frame) {
    rig.run(17ms);
    const Instant drawn = watcher.client().remote_time();
    const float time = static_cast<float>(drawn.tick) + drawn.fraction;
    const Pose pose = seen(watcher, actor);
    EXPECT_NEAR(pose.shown.get(clocks.smooth).x, time, 0.01);
    EXPECT_EQ(pose.shown.get(clocks.smooth).z, 0.1F) << "what does not change stays exact";
    EXPECT_NEAR(pose.values.get(clocks.bar), time, 0.01);
    farthest_behind = std::max(farthest_behind, time - pose.shown.get(clocks.stepped));
  }
  EXPECT_GT(farthest_behind, 1.9F);

  std::map<Tick, Pose> on_client;
  watcher.on_event([&](const ClientEvent& event) {
    if (event.kind == ClientKind::step && watcher.client().rewind(event.view, poses) == 1)
      on_client[event.tick] = poses[0];
    return false;
  });
  watcher.downlink().set(lossy);
  rig.run(3s);
  watcher.on_event([](const ClientEvent&) { return false; });
  rig.run(1s);
  EXPECT_GT(on_client.size(), 150);
  for (const auto& [tick, pose] : on_client) {
    ASSERT_EQ(pose.shown, on_server.at(tick).shown) << tick;
    ASSERT_EQ(pose.values, on_server.at(tick).values) << tick;
  }
}

/// All the state, shown fields and server fields that a game may have. The shown ones change on
/// every tick, and every move emits a shown event of the largest size.
struct Largest {
  Largest() {
    for (int i = 0; i < 128; ++i)
      state.push_back(game.rules.add<int, Scope::state>({"s" + std::to_string(i), i < 32}));
    for (int i = 0; i < 32; ++i)
      values.push_back(game.rules.add<int, Scope::server>({"v" + std::to_string(i)}));
    for (int i = 0; i < 12; ++i) game.rules.add<int, Scope::input>({"i" + std::to_string(i)});
    game.rules.show(noise);
    game.rules.add_hook(Phase::after_mode, hook<&Largest::run>(this));
  }
  void run(Step& step) const {
    for (std::size_t i = 0; i < 32; ++i)
      step.state().set(state[i], static_cast<int>(step.tick()) + static_cast<int>(i));
    if (step.state().get(state.back()) != 0) step.emit(noise, std::array<std::byte, max_payload>{});
  }

  Game game = game_on();
  std::vector<StateField<int>> state;
  std::vector<ServerField<int>> values;
  EventId noise = game.rules.add_event("noise");
};

TEST(ShownFields, TheLargestGameFitsADatagramAndEveryoneIsSentInTheEnd) {
  Largest largest;
  Game& game = largest.game;
  // A slow tick keeps the crowd cheap to simulate.
  game.config = {.tick_rate = 10, .player_contact = true, .max_in_view = 1024};
  game.config.snapshot_rate = 10;
  game.config.snapshot_bytes = 1200;
  ClientId client{};
  int edits = 0;
  game.on_tick = [&](Server& server) {
    const CharacterId own = server.character(client);
    State state;
    if (!server.state(own, state)) return;
    state.set(largest.state.back(), ++edits);
    EXPECT_TRUE(server.edit(own, state));
    for (const auto field : largest.values) EXPECT_TRUE(server.set(own, field, edits));
  };
  Rig rig{game, lagging};
  ASSERT_TRUE(rig.server().status());
  Player& player = playing(rig);
  player.keep_traces(false);
  client = player.client().id();
  for (int i = 0; i < 1024; ++i) {
    const CharacterId id = add_driven(rig, {{2 + static_cast<float>(i) / 8, 0, 0}});
    if (i == 0) edit(rig, id, [&](State& state) { state.set(largest.state.back(), 1); });
  }
  std::size_t biggest = 0;
  player.downlink().filter([&](const Packet& packet) {
    if (packet.kind == PacketKind::unreliable) biggest = std::max(biggest, packet.bytes.size());
    return true;
  });
  std::set<CharacterId> entered;
  int noises = 0;
  player.on_event([&](const ClientEvent& event) {
    if (event.kind == ClientKind::shown) ++noises;
    if (event.kind != ClientKind::entered) return false;
    entered.insert(event.character);
    const State shown = seen(player, event.character).shown;
    EXPECT_EQ(shown.get(largest.state[31]), shown.get(largest.state[0]) + 31);
    EXPECT_EQ(shown.get(largest.state[32]), 0);
    return false;
  });
  player.uplink().cut(1s);  // filled moves make a correction larger
  EXPECT_TRUE(rig.run_until([&] { return entered.size() == 1024; }, 150s)) << entered.size();
  EXPECT_LE(biggest + detail::Seal::overhead, max_unreliable_size);
  EXPECT_GT(biggest, 1000);
  EXPECT_GT(noises, edits / 2);
  EXPECT_NEAR(client_state(player).get(largest.state.back()), edits, 10);
  EXPECT_NEAR(own_values(player).get(largest.values.back()), edits, 3);
  EXPECT_EQ(player.stats().malformed, 0);
  EXPECT_EQ(player.stats().unexplained, 0);
}

TEST(ShownFields, NeighboursWhoFillEverySnapshotStarveNobody) {
  Largest largest;
  largest.game.config = {.player_contact = true, .snapshot_bytes = 200};
  Rig rig{largest.game, lagging};
  Player& player = playing(rig);
  constexpr int count = 61;
  std::vector<CharacterId> crowd;
  crowd.reserve(count);
  for (int i = 0; i < count; ++i)
    crowd.push_back(add_driven(rig, {{i < 12 ? 5.0F : 20.0F, 0, static_cast<float>(i) / 4}}));
  rig.run(8s);
  const Tick since = rig.server().tick();
  std::set<CharacterId> refreshed;
  std::vector<Pose> poses(count + 1);
  for (int step = 0; step < 40; ++step) {
    rig.run(250ms);
    for (const Pose& pose : std::span(poses).first(player.client().poses(poses))) {
      if (pose.shown.get(largest.state[0]) > since) refreshed.insert(pose.character);
    }
  }
  for (const CharacterId id : crowd) EXPECT_TRUE(refreshed.contains(id)) << static_cast<int>(id);
}

}  // namespace
}  // namespace surefoot::test
