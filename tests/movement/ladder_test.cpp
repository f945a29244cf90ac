#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

struct Layout {
  const char* name;
  Box solid;  // its top is at y = 6, and its edge at z = -5
  Box ladder;
};

constexpr Box ladder_wall{{0, 3, -25}, {40, 6, 40}};
constexpr Box rungs{{0, 3, -4.75F}, {1, 6, 0.5F}};
constexpr std::array<Layout, 6> layouts = {{
    {"flush", ladder_wall, rungs},
    {"thin", ladder_wall, {{0, 3, -4.99F}, {1, 6, 0.02F}}},
    {"thick", ladder_wall, {{0, 3, -4.5F}, {1.5F, 6, 1}}},
    {"rails", ladder_wall, {{0, 3.5F, -4.75F}, {1, 7, 0.5F}}},
    {"sunk", ladder_wall, {{0, 2.5F, -5}, {1, 7, 0.5F}}},
    {"catwalk", {{0, 5.9F, -25}, {40, 0.2F, 40}}, {{0, 3, -4.9F}, {1, 6, 0.2F}}},
}};

LevelDef level_of(const Layout& layout = layouts[0], LevelDef def = flat()) {
  add_box(def, layout.solid);
  def.volumes = {
      {.name = "", .center = layout.ladder.center, .size = layout.ladder.size, .ladder = true}};
  return def;
}

int mounts(const Walker& walker) {
  return static_cast<int>(std::ranges::count_if(walker.events, [](const StepEvent& event) {
    return event.id == event::mode_changed &&
           from_bytes<ModeChange>(event.payload.bytes()).to == mode::ladder;
  }));
}

void climb_halfway(Walker& walker) {
  ASSERT_GT(walker.move(1).run_until(mode::ladder), 0);
  walker.run(60).move(0).run(1);
}

TEST(Ladders, EachLayoutIsClimbedFromTheBottomAndLeftAtTheTop) {
  for (const Layout& layout : layouts) {
    for (const int rate : {20, 60, 128}) {
      SCOPED_TRACE(testing::Message() << layout.name << " at " << rate);
      Walker walker(level_of(layout));
      walker.tick_rate = rate;
      walker.move(1).run(5 * rate);
      EXPECT_NEAR(walker.position().y, 6, 0.02);
      EXPECT_LT(walker.position().z, -7);
      EXPECT_EQ(mounts(walker), 1);
    }
  }
}

TEST(Ladders, EachLayoutIsMountedFromTheTopAndLeftAtTheBottom) {
  for (const Layout& layout : layouts) {
    for (const int rate : {20, 60, 128}) {
      for (const bool guarded : {false, true}) {
        SCOPED_TRACE(testing::Message() << layout.name << " at " << rate << ", " << guarded);
        Walker walker(level_of(layout), Vec3{0, 6, -9});
        walker.tick_rate = rate;
        walker.tuning.set(field::walk_off_ledges, !guarded);
        walker.press(flag::sprint).move(-1).run(5 * rate);
        EXPECT_NEAR(walker.position().y, 0, 0.02);
        EXPECT_GT(walker.position().z, -2);
        EXPECT_EQ(mounts(walker), 1);
        EXPECT_EQ(walker.count(event::landed), 0);
      }
    }
  }
}

TEST(Ladders, AClimberHangsAndGoesBothWaysAtLadderSpeed) {
  Walker walker(level_of());
  climb_halfway(walker);
  const Vec3 held = walker.position();
  EXPECT_NEAR(held.y, 3, 0.05);
  EXPECT_LT(length(walker.run(60).position() - held), 1e-4);
  EXPECT_NEAR(walker.move(-1).run(20).position().y, held.y - 1, 0.01);
  EXPECT_NEAR(walker.look(30).move(1).run(20).position().x, 0, 1e-4);
  EXPECT_EQ(walker.mode(), mode::ladder);
}

TEST(Ladders, AJumpLeavesItThoughTheStickStillPushes) {
  Walker walker(level_of());
  climb_halfway(walker);
  walker.move(1).tap(flag::jump);
  EXPECT_EQ(walker.count(event::jumped), 1);
  EXPECT_NEAR(walker.velocity().z, 4, 0.1);
  ASSERT_GT(walker.run_until(mode::walking), 0);
  EXPECT_EQ(mounts(walker), 1);
}

TEST(Ladders, OneIsCaughtInTheAirAndLeftSideways) {
  Walker walker(level_of(), Vec3{0, 5, -4.5F});
  walker.run(20).move(1).run(1);
  EXPECT_EQ(walker.mode(), mode::ladder);
  EXPECT_GT(walker.move(0, 1).run_until(mode::falling), 0);
  EXPECT_NEAR(walker.position().x, 0.95, 0.1);
}

TEST(Ladders, WalkingPastOrAwayDoesNotMount) {
  for (const Layout& layout : layouts) {
    Walker past(level_of(layout), Vec3{-3, 0, -4.6F});
    EXPECT_EQ(mounts(past.move(0, 1).run(90)), 0) << layout.name;
    Walker away(level_of(layout), Vec3{0, 0, -4.64F});
    EXPECT_EQ(mounts(away.move(-1).run(30)), 0) << layout.name;
  }
}

TEST(Ladders, OneLeadsOutOfDeepWater) {
  LevelDef pool = flat();
  pool.water = {{{0, 2, 0}, {40, 4, 10}}};
  Walker walker(level_of(layouts[0], pool), Vec3{0, 2.5F, 0});
  ASSERT_GT(walker.run_until(mode::swimming), 0);
  EXPECT_NEAR(walker.move(1).run(300).position().y, 6, 0.02);
}

TEST(Ladders, AGameCanTurnThemOff) {
  Rules rules;
  rules.disable(mode::ladder);
  Walker walker(level_of(), {}, rules);
  EXPECT_NEAR(walker.move(1).run(180).position().y, 0, 0.02);
}

}  // namespace
}  // namespace surefoot::test
