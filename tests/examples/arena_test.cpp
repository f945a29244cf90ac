// Each feature of the arena example, played by hand over a bad link.
#include "bot.hpp"
#include "tests/examples/soaked.hpp"

namespace surefoot::story {
namespace {

/// A scout and a heavy, who start where the test says.
struct Bout {
  explicit Bout(Vec3 scout_at, Vec3 heavy_at = {25, 0, 25})
      : match(game({{scout_at}, {heavy_at}})) {}
  ~Bout() {
    EXPECT_EQ(scout.corrections() + heavy.corrections(), 0U);
    EXPECT_TRUE(match.of(OnServer::self_check).empty());
  }

  Game game(std::vector<Spawn> spawns) {
    Result<Game> loaded = parts.load();
    EXPECT_TRUE(works(loaded.status()));
    if (auto& level = loaded->level) level->spawns = std::move(spawns);
    return *loaded;
  }

  /// Looks at a point, holds the buttons for one move, and waits.
  void fire(Guest& guest, Vec3 at, const std::vector<Flag>& buttons, Time wait = 1s) {
    guest.client.set_pilot([at, buttons, moves = 0](const World& world, Tick, const State& state,
                                                    Command& command) mutable {
      command.input = facing(at - arena::eye(capsule_of(state, *world.tuning)));
      for (const Flag button : buttons) hold(command.input, button, moves == 0);
      ++moves;
    });
    match.run(wait);
  }

  /// Walks towards a point for this long, and stops if it gets there.
  void walk(Guest& guest, Vec3 to, Time duration) {
    guest.client.set_pilot([to](const World&, Tick, const State& state, Command& command) {
      const Vec3 way = horizontal(to - place(state));
      command.input = facing(way);
      command.input.set(field::forward, length(way) > 0.5F ? 1 : 0);
    });
    match.run(duration);
  }

  static Input facing(Vec3 way) {
    Input input;
    input.set(field::yaw, std::atan2(-way.x, -way.z) * 57.29578F);
    input.set(field::pitch, std::atan2(way.y, length(horizontal(way))) * 57.29578F);
    return input;
  }

  template <class T>
  static T value(const Guest& guest, ServerField<T> field) {
    ServerValues values;
    EXPECT_TRUE(guest.client.values(values));
    return values.get(field);
  }
  float health(const Guest& guest) const { return value(guest, parts.combat.health); }
  void set_health(const Guest& guest, float to) {
    EXPECT_TRUE(works(match.server.set(guest.client.character(), parts.combat.health, to)));
  }
  static float peak(const Guest& guest) {
    return place(std::ranges::max(guest.player.server_trace(), {},
                                  [](const State& state) { return place(state).y; }))
        .y;
  }
  std::vector<Kept<ServerEvent>> explosions() const {
    return match.of(parts.combat.exploded, OnServer::entity);
  }

  arena::Arena parts;
  Flag rocket = parts.rocket.trigger.button, rifle = parts.rifle.trigger.button;
  Match match;
  Guest& scout = match.join();
  Guest& heavy = match.join();
};

// Open ground, 10 m apart.
constexpr Vec3 west_spot{-5, 0, 14};
constexpr Vec3 east_spot{5, 0, 14};

TEST(Arena, ARocketJumpGoesHigherThanTheKeepAndCostsNoHealth) {
  Bout bout(west_spot);
  bout.fire(bout.scout, west_spot, {bout.rocket, flag::jump}, 2s);
  EXPECT_GT(Bout::peak(bout.scout), 5);
  EXPECT_EQ(bout.health(bout.scout), 100);
  EXPECT_EQ(bout.match.server.stats().effects_sent, 0U);
}

TEST(Arena, SplashHurtsAndPushesByDistance) {
  Bout bout(west_spot, east_spot);
  bout.fire(bout.scout, east_spot + Vec3{0, 1, 0}, {bout.rocket}, 2s);
  EXPECT_NEAR(bout.health(bout.heavy), 175 - 58.5F, 0.1F);  // the rocket's radius away
  const Vec3 thrown_to = bout.heavy.position();
  EXPECT_GT(thrown_to.x, east_spot.x + 0.5F);

  bout.set_health(bout.heavy, 175);
  bout.fire(bout.scout, thrown_to + Vec3{0, 0, 2.5F}, {bout.rocket}, 2s);
  EXPECT_NEAR(bout.health(bout.heavy), 175 - 30, 5);
  EXPECT_LT(bout.heavy.position().z, thrown_to.z);
  EXPECT_EQ(bout.heavy.of(bout.parts.combat.exploded, OnClient::entity).size(), 2U);
}

TEST(Arena, CoverStopsSplash) {
  Bout bout({-3, 0, -12}, {-3, 0, -21.5F});  // behind the vault's wall
  bout.fire(bout.scout, {-3, 1, -20}, {bout.rocket});
  ASSERT_EQ(bout.explosions().size(), 1U);
  EXPECT_LT(length(bout.explosions()[0].position - bout.heavy.position()), 2.5F);
  EXPECT_EQ(bout.health(bout.heavy), 175);
}

TEST(Arena, AGrenadeBouncesBackOffAWallAndExplodesOnItsFuse) {
  Bout bout({4, 0, 10});
  bout.fire(bout.scout, {4, 1.6F, 6}, {bout.parts.grenade.trigger.button}, 1900ms);
  EXPECT_TRUE(bout.explosions().empty());
  bout.match.run(600ms);
  ASSERT_EQ(bout.explosions().size(), 1U);
  EXPECT_GT(bout.explosions()[0].position.z, 12);
}

TEST(Arena, TheRifleHitsHarderInTheHeadAndEveryoneSeesTheShot) {
  Bout bout(west_spot, east_spot);
  for (const auto& [height, left] : {std::pair(1.0F, 155), {2.0F, 105}, {2.4F, 105}}) {
    bout.fire(bout.scout, east_spot + Vec3{0, height, 0}, {bout.rifle});
    EXPECT_EQ(bout.health(bout.heavy), left) << height;
  }
  const auto seen = bout.heavy.of(bout.parts.rifle.fired, OnClient::shown);
  ASSERT_EQ(seen.size(), 3U);
  EXPECT_EQ(seen[1].payload<arena::Shot>().damage, 50);
}

TEST(Arena, HoldingATriggerFiresAtTheClasssRate) {
  Bout bout(west_spot);
  const std::uint64_t pickups = bout.match.server.stats().entities_spawned;
  for (Guest* guest : {&bout.scout, &bout.heavy}) {
    guest->client.set_pilot(
        [&, moves = 0](const World&, Tick, const State&, Command& command) mutable {
          command.input.set(field::pitch, 90);
          hold(command.input, bout.rocket, moves++ < 130);
        });
  }
  bout.match.run(3s);
  EXPECT_EQ(bout.match.server.stats().entities_spawned - pickups, 3U + 4U);
}

TEST(Arena, AKillScoresAndTheVictimComesBackWhole) {
  Bout bout(west_spot, east_spot);
  const CharacterId first_life = bout.heavy.client.character();
  bout.set_health(bout.heavy, 20);
  bout.fire(bout.scout, east_spot + Vec3{0, 1, 0}, {bout.rifle});
  EXPECT_EQ(bout.heavy.client.character(), CharacterId{});
  EXPECT_EQ(Bout::value(bout.scout, bout.parts.deathmatch.score), 1);
  bout.match.run(3s);
  EXPECT_NE(bout.heavy.client.character(), first_life);
  EXPECT_EQ(bout.health(bout.heavy), 175);
}

TEST(Arena, ADeadShootersRocketStillScores) {
  Bout bout({-20, 0, 10}, {20, 0, 10});
  bout.set_health(bout.scout, 1);
  bout.set_health(bout.heavy, 1);
  bout.fire(bout.scout, {20, 1, 10}, {bout.rocket}, 200ms);
  bout.fire(bout.heavy, {-20, 1, 10}, {bout.rifle}, 800ms);
  EXPECT_EQ(bout.scout.client.character(), CharacterId{});
  EXPECT_NE(bout.heavy.client.character(), CharacterId{});
  bout.match.run(5s);
  EXPECT_EQ(Bout::value(bout.scout, bout.parts.deathmatch.score), 1);
  EXPECT_EQ(Bout::value(bout.heavy, bout.parts.deathmatch.score), 1);
}

TEST(Arena, AHeavyWhoBecomesAScoutShrinksAndLosesTheExtraHealth) {
  Bout bout(west_spot, east_spot);
  const auto height = [&] {
    return bout.scout.sees(bout.heavy.client.character()).value_or(Pose{}).capsule.height;
  };
  EXPECT_NEAR(height(), 2.2F, 0.02F);
  ASSERT_TRUE(works(bout.heavy.client.request(bout.parts.deathmatch.change_class)));
  bout.match.run(1500ms);
  EXPECT_NEAR(height(), 1.8F, 0.02F);
  EXPECT_EQ(bout.health(bout.heavy), 100);
}

TEST(Arena, OneOfTwoGetsTheHealthAndItComesBack) {
  constexpr Vec3 pickup{-21, 0, 21};
  Bout bout(pickup + Vec3{3, 0, 0}, pickup + Vec3{-3, 0, 0});
  bout.set_health(bout.scout, 10);
  bout.set_health(bout.heavy, 10);
  bout.walk(bout.scout, pickup, 0s);
  bout.walk(bout.heavy, pickup, 2s);
  EXPECT_EQ(bout.health(bout.scout) + bout.health(bout.heavy), 70);
  bout.match.run(8s);
  EXPECT_GT(bout.health(bout.scout) + bout.health(bout.heavy), 100);
}

TEST(Arena, TheLadderLeadsToTheSpeedPickupWhichWearsOff) {
  Bout bout({0, 0, 8});
  bout.walk(bout.scout, {0, 4, 0}, 4s);
  EXPECT_GT(ticks_in(bout.scout.player.server_trace(), mode::ladder), 30);
  bout.walk(bout.scout, {-27, 0, 10}, 2s);
  EXPECT_NEAR(speed(bout.scout.state()), 9, 0.1F);
  bout.match.run(3s);
  bout.walk(bout.scout, {27, 0, 10}, 2s);
  EXPECT_NEAR(speed(bout.scout.state()), 6, 0.1F);
}

TEST(Arena, APadLeadsOntoTheKeepAndTheTeleporterOntoTheVault) {
  Bout bout({-16, 0, 0}, {0, 0, 20});
  bout.walk(bout.scout, {-3, 4, 0}, 0s);
  bout.walk(bout.heavy, {0, 0, 24}, 800ms);
  bout.walk(bout.heavy, {0, 0, -23}, 2s);
  EXPECT_NEAR(bout.scout.position().y, 4, 0.05F);
  EXPECT_NEAR(bout.heavy.position().y, 3.5F, 0.05F);
}

TEST(Arena, TheButtonOpensTheDoorForAWhile) {
  Bout bout({0, 0, -18}, {3, 0, -13});
  bout.walk(bout.scout, {0, 0, -22}, 1s);
  EXPECT_GT(bout.scout.position().z, -20);
  bout.walk(bout.heavy, {3, 0, -16}, 3s);
  EXPECT_LT(bout.scout.position().z, -21);
  bout.match.run(3s);
  bout.walk(bout.scout, {0, 0, -15}, 1s);
  EXPECT_LT(bout.scout.position().z, -20.5F);
}

TEST(Arena, AWallStopsShotsUntilARocketBringsItDown) {
  Bout bout(west_spot, east_spot);
  const Vec3 chest = east_spot + Vec3{0, 1, 0};
  bout.fire(bout.heavy, west_spot, {bout.parts.walls.trigger.button}, 1500ms);
  bout.fire(bout.scout, chest, {bout.rifle});
  bout.fire(bout.scout, chest, {bout.rocket}, 1500ms);
  EXPECT_EQ(bout.health(bout.heavy), 175);
  bout.fire(bout.scout, chest, {bout.rifle});
  EXPECT_EQ(bout.health(bout.heavy), 155);
}

TEST(Arena, ASecondWallReplacesTheFirst) {
  Bout bout(west_spot);
  bout.fire(bout.scout, east_spot, {bout.parts.walls.trigger.button}, 3200ms);
  bout.fire(bout.scout, {-20, 0, 14}, {bout.parts.walls.trigger.button}, 1500ms);
  std::vector<float> standing;
  for (const AddedBody& wall : bout.heavy.client.world().bodies->all()) {
    if (wall.stands_at(bout.heavy.client.tick())) standing.push_back(std::round(wall.def.center.x));
  }
  EXPECT_EQ(standing, std::vector{-8.0F});
}

TEST(Arena, NoWallIsBuiltPastALedge) {
  Bout bout({4.5F, 4, -3});
  bout.fire(bout.scout, {20, 4, -3}, {bout.parts.walls.trigger.button});
  EXPECT_TRUE(bout.match.server.world().bodies->all().empty());
  bout.fire(bout.scout, {-20, 4, -3}, {bout.parts.walls.trigger.button});
  EXPECT_EQ(bout.match.server.world().bodies->all().size(), 1U);
}

TEST(Arena, AMissingAssetIsNamed) {
  EXPECT_TRUE(fails(arena::Arena().load("nowhere").status(), "scout.tuning.txtpb"));
}

TEST(ArenaBots, FightAndUseTheWholeLevel) {
  arena::Arena parts;
  Game game = *parts.load();
  std::map<std::string, int> done;
  game.on_event = [&, games = game.on_event](Server& server, const ServerEvent& event) {
    const World world = server.world();
    if (event.kind == OnServer::step && event.id == event::entered_volume) {
      ++done[std::string(volume_info(*world.level, from_bytes<VolumeId>(event.bytes))->name)];
    } else if (event.kind == OnServer::step) {
      ++done[std::string(world.rules->name(event.id))];
    } else if (event.kind == OnServer::hit) {
      ++done[std::string(event.entity == EntityId{} ? "rifle"
                                                    : world.rules->name(event.entity_kind))];
    }
    return games(server, event);
  };
  Rig rig(game, bad_link);
  std::vector<Player*> players;
  int deaths = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Player& player = *players.emplace_back(&rig.join());
    player.keep_traces(false);
    player.client().set_pilot(arena::bots(parts)(seed, player.client()));
    player.on_event([&](const ClientEvent& event) {
      deaths += event.kind == OnClient::despawned ? 1 : 0;
      return false;
    });
  }
  rig.run(60s);

  for (const char* what : {"rocket", "grenade", "rifle", "health", "speed", "pad", "teleporter",
                           "ladder", "button", "built"}) {
    EXPECT_GT(done[what], 0) << what;
  }
  EXPECT_GT(rig.server().stats().mode_ticks[static_cast<std::size_t>(mode::ladder)], 30U);
  EXPECT_GT(deaths, 8);
  for (const Player* player : players) EXPECT_EQ(player->stats().corrections, 0U);
}

}  // namespace
}  // namespace surefoot::story
