#include <gmock/gmock.h>

#include <string>

#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

LevelDef with(std::vector<Volume> volumes, std::vector<Marker> markers = {}) {
  LevelDef def = flat();
  def.volumes = std::move(volumes);
  def.markers = std::move(markers);
  return def;
}

Volume sheet(const char* name, float z) { return {name, {0, 2, z}, {8, 4, 0.05F}}; }

Volume gate(const char* name, float z, const char* exit) {
  Volume volume = sheet(name, z);
  volume.teleport_to = exit;
  return volume;
}

/// Such as "+pad -pad teleported".
std::string story(const Walker& walker) {
  std::string text;
  for (const StepEvent& event : walker.events) {
    if (event.id == event::teleported || event.id == event::out_of_world) {
      text += " " + std::string(walker.rules.name(event.id));
    } else if (event.id == event::entered_volume || event.id == event::left_volume) {
      text += event.id == event::entered_volume ? " +" : " -";
      text += volume_info(walker.level, from_bytes<VolumeId>(event.payload.bytes()))->name;
    }
  }
  return text.empty() ? text : text.substr(1);
}

float apex(Walker& walker, int ticks) {
  float highest = 0;
  for (int i = 0; i < ticks; ++i) highest = std::max(highest, walker.run(1).position().y);
  return highest;
}

Walker& rush(Walker& walker) {
  walker.tick_rate = 20;
  walker.tuning.set(field::walk_speed, 200);
  walker.state.set(field::velocity, {0, 0, -200});
  return walker.move(1);
}

TEST(Volumes, APadLaunchesOnceOnEntering) {
  Walker walker(
      with({{"pad", {0, 0.25F, -5}, {4, 0.5F, 2}, 0, 0, 0, {}, {}, {}, Vec3{0, 14, -5}}}));
  EXPECT_NEAR(apex(walker.move(1), 180), 5.73, 0.02);
  EXPECT_EQ(story(walker), "+pad -pad");
}

TEST(Volumes, FactorsOfOverlappingOnesMultiply) {
  const Volume half{.name = "half", .size = {20, 40, 20}, .scales = {{"gravity", 0.5F}}};
  Walker walker(with({half, half}));
  EXPECT_NEAR(apex(walker.tap(flag::jump), 240), 5.73, 0.02);
  EXPECT_EQ(story(walker), "+half +half");
}

TEST(Volumes, OneThatShrinksTheCapsuleDoesNotLoseIt) {
  Walker walker(with(
      {{.name = "tiny", .center = {0, 2, -3}, .size = {4, 4, 2}, .scales = {{"radius", 0.2F}}}}));
  walker.move(0.1F).run(300);
  EXPECT_EQ(story(walker), "+tiny");
  EXPECT_FLOAT_EQ(walker.result.capsule.radius, 0.07F);
}

TEST(Volumes, AThinGateIsNotSkippedAt200MetresASecond) {
  for (float z = -20; z > -30; z -= 0.37F) {
    Walker walker(with({gate("gate", z, "exit")}, {{"exit", {50, 0, 0}, 180}}));
    rush(walker).run(3);
    EXPECT_EQ(story(walker), "+gate teleported -gate");
    EXPECT_EQ(walker.position().x, 50);
  }
}

TEST(Volumes, ThoseInOneSubstepComeInOrderAndAGateEndsThePath) {
  Walker walker(with({sheet("beyond", -3), gate("gate", -2.8F, "exit"), sheet("second", -1.5F),
                      sheet("first", -0.5F)},
                     {{"exit", {50, 0, 0}}}));
  rush(walker).run(1);
  EXPECT_EQ(story(walker), "+first -first +second -second +gate teleported -gate");
}

TEST(Volumes, GatesThatExitInEachOtherMakeNoLoop) {
  Walker walker(with({gate("near", -3, "in_far"), gate("far", -30, "in_near")},
                     {{"in_far", {0, 0, -30}}, {"in_near", {0, 0, -3}}}));
  walker.move(1).run(120);
  EXPECT_EQ(story(walker), "+near teleported -near +far -far");
  walker.events.clear();
  walker.move(-1).run(150);
  EXPECT_EQ(story(walker), "+far teleported -far +near -near");
}

TEST(Volumes, AGateMayLaunchAtItsExit) {
  Volume cannon = gate("cannon", -1, "exit");
  cannon.launch = Vec3{0, 9, 0};
  Walker walker(with({cannon}, {{"exit", {50, 0, 0}}}));
  walker.move(1).run_until(mode::falling);
  EXPECT_EQ(walker.position(), (Vec3{50, 0, 0}));
  EXPECT_EQ(walker.velocity(), (Vec3{0, 9, 0}));
}

TEST(Volumes, OneThatKillsIsAsFallingOutOfTheWorld) {
  const LevelDef def =
      with({{.name = "lava", .center = {0, 0, -4}, .size = {4, 1, 2}, .kill = true}});
  Walker walker(def);
  walker.move(1).run(45);
  EXPECT_EQ(story(walker), "+lava out_of_world teleported -lava");
  EXPECT_GT(walker.position().z, -0.5);

  Walker left_to_the_game(def);
  left_to_the_game.tuning.set(field::respawn_out_of_world, false);
  EXPECT_EQ(story(left_to_the_game.move(1).run(120)), "+lava out_of_world -lava");
}

TEST(Volumes, ASpawnInAGateThatLeadsToLavaMakesNoLoop) {
  Walker walker(with({gate("gate", 0, "exit"),
                      {.name = "lava", .center = {50, 0, 0}, .size = {4, 1, 4}, .kill = true}},
                     {{"exit", {50, 0, 0}}}));
  EXPECT_EQ(story(walker.run(60)),
            "+gate teleported -gate +lava out_of_world teleported -lava +gate");
}

TEST(Volumes, AnEditEntersAndLeavesOnceAndTouchesNothingBetween) {
  Walker walker(with({sheet("here", 0), sheet("between", -10), sheet("there", -20)}));
  walker.run(5);
  walker.state.set(field::position, {0, 0, -20});
  walker.run(5);
  walker.state.set(field::velocity, {0.1F, 0, 0});
  teleport(walker.state, {{1, 0, -20}});
  EXPECT_EQ(story(walker.run(5)), "+here -here +there");
}

TEST(Volumes, AHooksTeleportTouchesNothingBetween) {
  Rules rules;
  const auto blink = [](Step& step) {
    if (step.tick() == 3) step.teleport({step.markers()[0].position});
  };
  rules.add_hook(Phase::before_mode, hook_of(blink));
  Walker walker(with({sheet("between", -10), sheet("there", -20)}, {{"far", {0, 0, -20}}}), {},
                rules);
  EXPECT_EQ(story(walker.run(9)), "teleported +there");
}

TEST(Volumes, AReplayFromAnyTickGivesTheSameEventsOnce) {
  const LevelDef def =
      with({sheet("a", -2), sheet("b", -2.3F), gate("gate", -5, "exit")}, {{"exit", {0, 0, -2}}});
  Walker straight(def);
  Walker replayed(def);
  straight.move(1).run(200);
  replayed.move(1);
  while (replayed.tick < 200) {
    const auto saved = std::tuple{replayed.state, replayed.tick, replayed.events};
    replayed.run(7);
    std::tie(replayed.state, replayed.tick, replayed.events) = saved;
    replayed.run(1);
  }
  EXPECT_THAT(story(straight), testing::StartsWith("+a +b -a -b +gate teleported -gate +a +b -a"));
  EXPECT_EQ(story(replayed), story(straight));
}

TEST(Volumes, AHookReadsThoseItIsInUpToTheLimit) {
  Rules rules;
  std::string teams;
  const auto look = [&](Step& step) {
    teams.clear();
    for (const VolumeId id : step.volumes()) {
      teams += find_property(step.info(id)->properties, "team").value_or("?");
    }
  };
  rules.add_hook(Phase::after_mode, hook_of(look));
  std::vector<Volume> zones;
  for (int i = 0; i < 10; ++i) {
    const float reach = i < 2 ? 2.0F : 40.0F;
    zones.push_back(
        {.name = "", .size = {9, 9, reach}, .properties = {{"team", std::to_string(i)}}});
  }
  Walker walker(with(zones), {}, rules);
  walker.run(1);
  EXPECT_EQ(teams, "01234567");
  walker.move(1).run(60);
  EXPECT_EQ(teams, "23456789");
}

TEST(Volumes, AGamesOwnTableSuppliesThem) {
  static const Factor slow{field::walk_speed.slot, 0.5F};
  static const VolumeInfo swamp{.name = "swamp", .factors = {&slow, 1}};
  Walker walker;
  walker.level = through_plain_table(walker.level);
  walker.level.collision.volume = [](const void*, VolumeId) noexcept { return &swamp; };
  // It rises everywhere at tick 10, round a character who stands still.
  walker.level.collision.crossings = [](const void*, const Moment& moment, const Sweep&,
                                        std::span<Crossing> out) noexcept -> std::size_t {
    out[0] = {VolumeId{7}};
    return moment.tick >= 10 ? 1 : 0;
  };
  EXPECT_EQ(story(walker.run(20)), "+swamp");
  EXPECT_NEAR(walker.move(1).run(60).speed(), 2.5, 1e-3);
}

TEST(Volumes, FoundSpawnsKeepOutOfThoseThatKill) {
  LevelDef def;
  add_box(def, {{0, -0.5F, 0}, {40, 1, 40}});
  def.volumes = {{.name = "lava", .center = {-10, 0, 0}, .size = {30, 1, 50}, .kill = true}};
  const Level level = *make_level(def);
  for (const Spawn& spawn : level.spawns) EXPECT_GT(spawn.position.x, 5.3);
}

}  // namespace
}  // namespace surefoot::test
