#include "bullet_level.hpp"
#include "tests/examples/soaked.hpp"

namespace surefoot::story {
namespace {

/// The built-in course without what moves or is wet, from this place.
LevelDef dry_course(const std::vector<Spawn>& spawns) {
  return {.name = "dry", .triangles = builtin_course().triangles, .spawns = spawns};
}

TEST(BulletExample, StairsRampsWallsAndDuctsWorkAsWithTheBuiltInCollision) {
  const std::vector<std::pair<Spawn, Name>> walks = {
      {{{0, 0, -10}}, "0 move 1 0\n4 end"},                  // stairs, then a wall
      {{{-8, 0, -10}}, "0 move 1 0\n2 end"},                 // a ramp
      {{{12, 0, -12}}, "0 move 1 0\n2 end"},                 // one that is too steep
      {{{-10, 0, -4}, 90}, "0 look 90\n0 move 1 0\n2 end"},  // standing at the duct
      {{{-10, 0, -4}, 90}, "0 look 90\n0 move 1 0\n0 tap crouch\n3.5 end"},
      {{{20, 0, -4}}, "0 move 1 0\n0.2 tap jump\n1.2 end"}};  // onto a ledge
  for (const auto& [spawn, script] : walks) {
    const LevelDef def = dry_course({spawn});
    const State ours = offline(game_on(def), script).back();
    const State bullets = offline({.level = *bullet_level(def, 1)}, script).back();
    EXPECT_LT(length(place(ours) - place(bullets)), 0.1) << differences(Rules(), ours, bullets);
    EXPECT_EQ(bullets.get(field::mode), ours.get(field::mode)) << script;
  }
}

TEST(BulletExample, RoamingBotsAreNeverCorrectedAndNeverSink) {
  const LevelDef def = dry_course(builtin_course().spawns);
  Match match({.level = *bullet_level(def, 1)});
  const auto guests = soak(match, roaming_bot, 3, 30s);
  expect_flawless(match, guests);
  for (const ModeId mode : {mode::walking, mode::falling, mode::slide, mode::prone}) {
    EXPECT_GT(match.server.stats().mode_ticks[static_cast<std::size_t>(mode)], 30U);
  }

  const Level judge = *make_level(def);
  float deepest = 0;
  for (const Guest* guest : guests) {
    for (const State& state : guest->player.server_trace()) {
      const Capsule body = capsule_of(state, *match.server.world().tuning);
      if (Overlap overlap; judge.collision.overlap(judge.collision.user, {}, body, overlap)) {
        deepest = std::max(deepest, overlap.depth);
      }
    }
  }
  EXPECT_LT(deepest, 0.02);
}

TEST(BulletExample, ALevelWithNoTrianglesIsRefused) {
  EXPECT_TRUE(fails(bullet_level({}, 1).status(), "no triangles"));
}

}  // namespace
}  // namespace surefoot::story
