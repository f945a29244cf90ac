// Doors, live tuning, changing the map, and a game's own collision.
#include "tests/game_api/match.hpp"

namespace surefoot::story {
namespace {

/// A door 3 m ahead of the spawn point, and a lift 20 m to its right.
class Doors : public testing::Test {
 protected:
  Game game() const {
    LevelDef def = plain();
    def.platforms = {{.size = {4, 4, 0.2F}, .path = {{0, 2, -3}}, .open_field = "open"},
                     {.size = {4, 0.2F, 4},
                      .path = {{20, 0.1F, 0}, {20, 5.1F, 0}},
                      .period = 2,
                      .start_field = "lift_start",
                      .reverse_field = "lift_down"}};
    return game_on(def, rules);
  }
  void open_in(Tick ticks) {
    WorldState world = *match.server.world().state;
    world.set(open, true);
    EXPECT_TRUE(works(match.server.schedule(match.server.tick() + ticks, world)));
  }
  Guest& at_the_door() {
    Guest& guest = match.join();
    match.play(guest, "0 move 1 0");
    match.run(2s);
    return guest;
  }

  Rules rules;
  WorldField<bool> open = rules.add<bool, Scope::world>({.name = "open"});
  WorldField<std::int64_t> start = rules.add<std::int64_t, Scope::world>({.name = "lift_start"});
  WorldField<bool> down = rules.add<bool, Scope::world>({.name = "lift_down"});
  Match match{game()};
};

TEST_F(Doors, OneThatIsScheduledAheadCostsNoCorrection) {
  Guest& ann = at_the_door();
  EXPECT_GT(ann.position().z, -3);
  open_in(60);
  match.run(3s);
  EXPECT_LT(ann.position().z, -8);
  EXPECT_EQ(ann.corrections(), 0U);
}

TEST_F(Doors, OneThatOpensAtOnceCostsOne) {
  Guest& ann = at_the_door();
  open_in(1);
  match.run(3s);
  EXPECT_LT(ann.position().z, -8);
  ASSERT_EQ(ann.corrections(), 1U);
  EXPECT_TRUE(ann.of(OnClient::corrected)[0].causes.late_change);
}

TEST_F(Doors, AJoiningClientLearnsOfAChangeThatIsWaitingAndOfOneLongPast) {
  open_in(300);
  Guest& ann = at_the_door();
  EXPECT_GT(ann.position().z, -3);
  match.run(30s);
  Guest& bob = at_the_door();
  for (const Guest* guest : {&ann, &bob}) {
    EXPECT_LT(guest->position().z, -5);
    EXPECT_EQ(guest->corrections(), 0U);
  }
}

TEST_F(Doors, ALiftTakesItsStartTickAndDirectionFromWorldFields) {
  Guest& ann = match.join();
  ASSERT_TRUE(works(match.server.despawn(ann.client.character())));
  ASSERT_TRUE(works(match.server.spawn(match.state_at({{20, 0.2F, 0}}), ann.client.id()).status()));
  for (const bool going_down : {false, true}) {
    WorldState world = *match.server.world().state;
    world.set(start, match.server.tick() + 90);
    world.set(down, going_down);
    ASSERT_TRUE(works(match.server.schedule(match.server.tick() + 60, world)));
    match.run(5s);
    EXPECT_NEAR(ann.position().y, going_down ? 0.2 : 5.2, 0.03);
  }
  EXPECT_EQ(ann.corrections(), 0U);
}

TEST(LiveTuning, CostsNothingWithNoticeAndAtMostOneCorrectionWithout) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    for (const Tick notice : {60, 1}) {
      Match match(game_on(), bad_link, seed);
      Guest& ann = match.join();
      match.play(ann, "0 move 1 0");
      match.run(1s);
      Tuning tuning = *match.server.world().tuning;
      tuning.set(field::walk_speed, 9);
      ASSERT_TRUE(works(match.server.schedule(match.server.tick() + notice, tuning)));
      match.run(3s);
      EXPECT_FLOAT_EQ(ann.state().get(field::velocity).z, -9);
      EXPECT_LE(ann.corrections(), notice == 1 ? 1U : 0U) << "seed " << seed;
      EXPECT_EQ(ann.client.stats().unexplained, 0U) << "seed " << seed;
    }
  }
}

Level roof() {
  LevelDef def{.name = "roof", .spawns = {{{0, 10, 0}}}};
  add_box(def, {{0, 9.5F, 0}, {200, 1, 200}});
  return *make_level(def);
}

TEST(MapChange, ClientsStayCharactersGoAndEachIsReadyOnceItHasLoaded) {
  Match match(game_on());
  Guest& ann = match.join();
  Guest& bob = match.join();
  const CharacterId guard = *match.server.spawn(match.state_at({}));
  const ClientId id = bob.client.id();
  bob.loads_levels = false;
  match.run(1s);
  ASSERT_TRUE(works(match.server.set_level(roof())));
  match.run(50s);
  EXPECT_NEAR(ann.position().y, 10, 0.03);
  EXPECT_FALSE(ann.sees(guard));
  EXPECT_EQ(bob.of(OnClient::level).at(0).words, "roof");
  EXPECT_EQ(bob.client.character(), CharacterId{});

  EXPECT_TRUE(fails(bob.client.set_level(*make_level(plain("roof"))), "differs"));
  ASSERT_TRUE(works(bob.client.set_level(roof())));
  match.run(2s);
  EXPECT_EQ(bob.client.id(), id);
  EXPECT_TRUE(match.agree(bob));
  EXPECT_TRUE(bob.sees(ann.client.character()));
  EXPECT_EQ(ann.corrections() + bob.corrections(), 0U);
}

TEST(MapChange, DatagramsFromTheOldMapDoNothing) {
  Match match(game_on());
  Guest& ann = match.join();
  const CharacterId guard = *match.server.spawn(match.state_at({}));
  std::vector<std::tuple<Path*, PeerId, std::vector<std::byte>>> old;
  for (Path* path : {&ann.player.uplink(), &ann.player.downlink()}) {
    path->filter([&old, path](const Packet& packet) {
      if (packet.kind == PacketKind::unreliable) {
        old.push_back({path, packet.peer, {packet.bytes.begin(), packet.bytes.end()}});
      }
      return true;
    });
  }
  match.play(ann, "0 move 1 0\n1 move 0 0");
  ASSERT_TRUE(works(match.rig.shove(ann.player)));
  match.run(1100ms);
  ann.player.uplink().filter({});
  ann.player.downlink().filter({});
  const std::uint64_t corrections = ann.corrections();

  ASSERT_TRUE(works(match.server.set_level(roof())));
  std::ranges::reverse(old);
  Time delay{};
  for (const auto& [path, peer, bytes] : old) {
    path->inject({peer, PacketKind::unreliable, bytes}, delay += 20ms);
  }
  match.run(3s);
  EXPECT_EQ(horizontal(ann.position()), Vec3{});
  EXPECT_TRUE(match.agree(ann));
  EXPECT_FALSE(ann.sees(guard));
  EXPECT_EQ(ann.of(OnClient::entered).size(), 1U);
  EXPECT_EQ(ann.corrections(), corrections);
}

TEST(MapChange, TwoInARowEndOnTheSecond) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Match match(game_on(), bad_link, seed);
    Guest& ann = match.join();
    ASSERT_TRUE(works(match.server.set_level(*make_level(builtin_course()))));
    match.run(seed * 25ms);
    ASSERT_TRUE(works(match.server.set_level(roof())));
    match.run(3s);
    EXPECT_NEAR(ann.position().y, 10, 0.03);
    EXPECT_TRUE(match.agree(ann));
  }
}

TEST(MapChange, AClientThatJoinsWithNoLevelIsToldWhichToLoad) {
  Match match(game_on());
  Guest& ann = match.knock(Rules(), Level{});
  match.run(3s);
  EXPECT_EQ(ann.of(OnClient::level).at(0).words, "plain");
  EXPECT_TRUE(match.agree(ann));
}

/// Collision with no mesh at all: a floor at y = 0.
Level endless_floor() {
  const Collision collision{
      .sweep =
          [](const void*, const Moment&, const Sweep& sweep, Hit& hit) noexcept {
            const float gap = std::max(sweep.capsule.feet.y, 0.0F);
            if (sweep.delta.y >= 0 || gap > -sweep.delta.y) return false;
            const float fraction = gap / -sweep.delta.y;
            hit = {fraction, sweep.delta * fraction, {0, 1, 0}, {0, 1, 0}};
            return true;
          },
      .overlap =
          [](const void*, const Moment&, const Capsule& capsule, Overlap& overlap) noexcept {
            overlap = {{0, 1, 0}, -capsule.feet.y};
            return overlap.depth > 0;
          }};
  return {.name = "endless", .hash = 7, .collision = collision};
}

TEST(OwnCollision, TwoFunctionsAndAHashAreALevel) {
  Match match({.level = endless_floor()});
  Guest& ann = match.join();
  ann.client.set_pilot(roaming_bot(1));
  match.run(30s);
  EXPECT_EQ(ann.corrections(), 0U);
  for (const ModeId mode : {mode::walking, mode::falling, mode::slide, mode::prone}) {
    EXPECT_GT(match.server.stats().mode_ticks[static_cast<std::size_t>(mode)], 10U);
  }
  const auto hit = raycast(match.server.world(), 0, {{0, 5, 0}, {0, -1, 0}}, {});
  EXPECT_NEAR(hit.value_or(RayHit{}).distance, 5, 0.02);
}

TEST(OwnCollision, AnotherHashIsRefusedByTheLevelsName) {
  Match match({.level = endless_floor()});
  Level other = endless_floor();
  other.hash = 8;
  Guest& ann = match.knock(Rules(), other);
  match.run(2s);
  EXPECT_TRUE(says(ann.of(OnClient::disconnected).at(0).words, "\"endless\""));
}

}  // namespace
}  // namespace surefoot::story
