#include <map>

#include "surefoot/pilot.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

/// A walled yard with one of everything.
LevelDef park() {
  LevelDef def{.spawns = {{{0, 0, 0}}, {{2, 0, 2}}}};
  def.surfaces = {{"ice", {{"walk_braking", 0.1F}, {"ground_friction", 0.1F}}},
                  {"mud", {{"walk_speed", 0.15F}, {"sprint_speed", 0.1F}, {"crouch_speed", 0.2F}}},
                  {"belt", {}, {0, 0, 2}}};
  add_box(def, {{0, -0.5F, 0}, {32, 1, 32}});
  for (const float side : {-15.0F, 15.0F}) {
    add_box(def, {{side, 10, 0}, {1, 20, 32}});
    add_box(def, {{0, 10, side}, {32, 20, 1}});
  }
  add_box(def, {{8, 0, 8}, {8, 0.1F, 8}}, "ice");
  add_box(def, {{-10, 0, 10}, {5, 0.1F, 5}}, "mud");
  add_box(def, {{-5, 0, 0}, {2, 0.2F, 12}}, "belt");
  add_box(def, {{0, 1.5F, -12}, {14, 3, 5}});
  def.markers = {{"east", {10, 0, -3}}, {"west", {-10, 0, -3}}};
  def.volumes = {
      {.name = "pad", .center = {3, 0, -3}, .size = {3, 1, 3}, .launch = Vec3{0, 9, 0}},
      {.name = "east", .center = {10, 1, -3}, .size = {4, 2, 0.05F}, .teleport_to = "west"},
      {.name = "west", .center = {-10, 1, -3}, .size = {4, 2, 0.05F}, .teleport_to = "east"},
      {.name = "rungs", .center = {0, 1.5F, -9.4F}, .size = {10, 3, 0.2F}, .ladder = true},
      {.name = "moon",
       .center = {0, 3, 9},
       .size = {6, 6, 6},
       .yaw = 30,
       .scales = {{"gravity", 0.25F}}},
      {.name = "lava", .center = {12, 0, -12}, .size = {5, 1, 5}, .kill = true}};
  LevelDef raft;
  add_box(raft, {{}, {4, 0.2F, 4}});
  add_box(raft, {{0, 1, -2}, {4, 2, 0.2F}});
  def.platforms = {{.size = {},
                    .path = {{0, 0.2F, 6}, {6, 0.2F, 2}},
                    .period = 9,
                    .spin = 25,
                    .triangles = raft.triangles,
                    .surface = "ice"}};
  return def;
}

TEST(Places, BotsAmongAllOfItAreNeverCorrected) {
  Game game = game_on(park());
  std::map<Name, int> entries;
  int climbing_ticks = 0;
  game.config.self_check = true;
  game.config.observer = [&](const Change& change) {
    climbing_ticks += change.state->get(field::mode) == mode::ladder ? 1 : 0;
  };
  game.on_event = [&](Server& server, const ServerEvent& event) {
    EXPECT_NE(event.kind, ServerEvent::Kind::self_check) << event.text;
    if (event.kind == ServerEvent::Kind::step && event.id == event::entered_volume) {
      ++entries[volume_info(*server.world().level, from_bytes<VolumeId>(event.bytes))->name];
    }
    return false;
  };
  // A crate comes or goes every half second, with a second's notice.
  BodyId crate{};
  game.on_tick = [&](Server& server) {
    const Tick tick = server.tick();
    if (tick % 30 != 0) return;
    EXPECT_TRUE(crate == BodyId{} || server.remove_body(tick + 120, crate));
    const Vec3 place = look_direction(static_cast<float>(tick * 7 % 360)) * 5;
    crate = *server.add_body(tick + 60, {place, {3, 1.6F, 2}, static_cast<float>(tick % 360)});
  };
  Rig rig(game, lossy);
  std::vector<Player*> players;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    players.push_back(&rig.join({.self_check = true}));
    players.back()->client().set_pilot(roaming_bot(seed));
    players.back()->keep_traces(false);
  }
  rig.run(60s);
  for (Player* player : players) {
    EXPECT_GT(player->stats().moves_made, 3400);
    EXPECT_EQ(player->stats().corrections, 0);
  }
  EXPECT_EQ(entries.size(), park().volumes.size());
  EXPECT_GT(climbing_ticks, 30);
}

TEST(Places, ACorrectionsReplayRepeatsNoVolumesEvent) {
  LevelDef def = floor_with();
  def.markers = {{"exit", {50, 0, 0}}};
  def.volumes = {
      {.name = "hall", .center = {0, 1, -4}, .size = {9, 2, 0.1F}},
      {.name = "gate", .center = {0, 1, -5}, .size = {9, 2, 0.1F}, .teleport_to = "exit"}};
  Rig rig(game_on(def), {.rtt = 400ms});
  Player& player = playing(rig, script("0 move 1 0"));
  ClientLog log;
  listen(player, log);
  // The client has passed both by the time that it hears of this, and passes them again.
  run_to_move(rig, player, 62);
  edit(rig, player.client().character(), [](State& state) {
    state.set(field::position, state.get(field::position) + Vec3{0.5F, 0, 0});
  });
  rig.run(2s);
  EXPECT_EQ(player.stats().corrections, 1);
  std::map<EventId, int> counts;
  for (const ClientEvent& event : log.of(ClientEvent::Kind::step)) ++counts[event.id];
  EXPECT_EQ(counts,
            (std::map<EventId, int>{
                {event::teleported, 1}, {event::entered_volume, 2}, {event::left_volume, 2}}));
}

TEST(Places, NothingTrapsARoamingBot) {
  const Game game = game_on(park());
  const Tuning tuning = game.rules.initial<Scope::tuning>();
  const WorldState fields;
  const World world{&game.rules, &*game.level, &tuning, &fields};
  // In the mud, at the belt's end, on the pad, in a gate, and at the ladder's foot and top.
  for (const Vec3 start : {Vec3{-10, 0.05F, 10}, Vec3{-5, 0.1F, 5}, Vec3{3, 0, -3}, Vec3{10, 0, -3},
                           Vec3{0, 0, -9}, Vec3{0, 3, -11}}) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
      const Pilot bot = roaming_bot(seed);
      State state = spawn_state(world, {start});
      Command command;
      StepResult result;
      Vec3 anchor = start;
      Tick anchored = 0;
      for (Tick tick = 1; tick <= 90 * 60; ++tick) {
        bot(world, tick, state, command);
        step(state, {tick, quantized(game.rules, command.input)}, world, result);
        if (length(horizontal(state.get(field::position) - anchor)) > 4) {
          anchor = state.get(field::position);
          anchored = tick;
        }
        ASSERT_LT(tick - anchored, 40 * 60)
            << "seed " << seed << " near " << anchor.x << ", " << anchor.z;
      }
    }
  }
}

}  // namespace
}  // namespace surefoot::test
