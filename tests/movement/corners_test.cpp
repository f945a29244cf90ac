// Where controllers stick: seams, wedges, great speed, great distance and random triangles.
#include "tests/movement/pinned_run.hpp"
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

LevelDef stairs_along_a_wall() {
  LevelDef def = flat();
  for (int i = 0; i < 12; ++i) {
    const auto step = static_cast<float>(i);
    add_block(def, {-30, 0, -40}, {1, 0.2F * (step + 1), -1 - 0.3F * step});
  }
  add_block(def, {1, 0, -40}, {2, 9, 40});
  return def;
}

LevelDef narrow_gap() {
  LevelDef def = flat();
  add_block(def, {-9, 0, -5}, {-0.345F, 3, -1});
  add_block(def, {0.345F, 0, -5}, {9, 3, -1});
  return def;
}

LevelDef slope_by_a_leaning_wall(float lean) {
  LevelDef def = profile({{100, -50}, {-100, 50}});
  add_quad(def, {1 - 60 * lean, -60, 50}, {1 - 60 * lean, -60, -50}, {1 + 60 * lean, 60, -50},
           {1 + 60 * lean, 60, 50});
  return def;
}

LevelDef sharp_wedge() {
  LevelDef def = flat();
  for (const float x : {-3.0F, 3.0F}) add_quad(def, {0, 0, -4}, {x, 0, 9}, {x, 3, 9}, {0, 3, -4});
  return def;
}

/// Walks out and back on 16 headings in each stance.
void expect_no_trouble(const LevelDef& def) {
  for (const Stance stance : {Stance::stand, Stance::crouch, Stance::prone}) {
    for (int heading = 0; heading < 16; ++heading) {
      SCOPED_TRACE(std::to_string(heading) + " in stance " + std::to_string(int(stance)));
      Walker walker(def);
      walker.run(30).take(stance).events.clear();
      const float top_speed = stance == Stance::stand ? 5 : 3;
      Vec3 last = walker.position();
      walker.after_each_move = [&] {
        ASSERT_LT(walker.speed(), top_speed + 1e-3);
        ASSERT_LT(length(horizontal(walker.position() - last)), top_speed / 60 + 0.025);
        ASSERT_LT(walker.depth(), 1e-3);
        last = walker.position();
      };
      walker.look(22.5F * static_cast<float>(heading)).move(1).run(90);
      EXPECT_EQ(walker.count(event::mode_changed), 0);
      const Vec3 stop = walker.position();
      float escape = 0;
      for (const float right : {0.0F, 1.0F}) {
        escape = std::max(escape, length(walker.move(right - 1, right).run(30).position() - stop));
      }
      EXPECT_GT(escape, 0.3);
    }
  }
}

TEST(Seams, ARampMeetingTheFlat) {
  expect_no_trouble(profile({{100, 0}, {-1, 0}, {-3, 1.6F}, {-100, 1.6F}}));
}
TEST(Seams, AGapJustTooNarrow) {
  expect_no_trouble(narrow_gap());
  EXPECT_GT(Walker(narrow_gap()).move(1).run(600).position().z, -1);
}
TEST(Seams, StairsAlongAWall) { expect_no_trouble(stairs_along_a_wall()); }
TEST(Seams, ASlopeByALeaningWall) {
  for (const float lean : {-0.2F, 0.02F, 0.3F}) expect_no_trouble(slope_by_a_leaning_wall(lean));
}
TEST(Seams, AVOfSteepSlopes) {
  LevelDef def = profile({{3, 5.2F}, {0, 0}, {-3, 5.2F}});
  def.spawns = {{{0, 1, 0}}};
  expect_no_trouble(def);
}
TEST(Seams, ASharpWedge) { expect_no_trouble(sharp_wedge()); }

TEST(Seams, LeaningOnAWallDoesNotSnagOnStairsOrSlopes) {
  for (const LevelDef& def :
       {stairs_along_a_wall(), slope_by_a_leaning_wall(-0.1F), slope_by_a_leaning_wall(0.02F)}) {
    for (const float yaw : {-20.0F, -160.0F}) {
      Walker walker(def, def.triangles.size() > 9 && yaw < -90 ? Vec3{0, 2.4F, -6} : Vec3{});
      walker.look(yaw).move(1).run(40);
      walker.after_each_move = [&] { ASSERT_GT(walker.speed(), 4) << walker.position(); };
      EXPECT_EQ(walker.run(80).count(event::mode_changed), 0);
    }
  }
}

TEST(Seams, TheLedgeGuardDoesNotStopAFlightOfStairs) {
  for (const float stick : {0.2F, 1.0F}) {
    Walker walker(stairs_along_a_wall());
    walker.tuning.set(field::walk_off_ledges, false);
    EXPECT_NEAR(walker.move(stick).run(360).position().y, 2.415, 0.01);
    EXPECT_NEAR(walker.move(-stick).run(420).position().y, 0.015, 0.01);
  }
}

TEST(Seams, AGentlePushAgainstAWallDoesNotShake) {
  for (const float stick : {0.05F, 0.3F, 1.0F}) {
    Walker walker(ledge(3), Vec3{0, 0, -2.5F});
    const Vec3 rest = walker.move(stick).run(120).position();
    walker.after_each_move = [&] { ASSERT_EQ(walker.position(), rest); };
    walker.run(30);
  }
}

TEST(Seams, AFallThroughAShaftThatBarelyFitsDoesNotHang) {
  LevelDef def = flat();
  add_block(def, {-9, 0, -9}, {-0.3503F, 9, 9});
  add_block(def, {0.3503F, 0, -9}, {9, 9, 9});
  Walker walker(def, Vec3{0, 5, 0});
  EXPECT_NEAR(walker.move(0, 1).run_until(mode::walking), 46, 1);
}

TEST(Tunnelling, NothingPassesAThinWallCornerOrFloorAt200MetresASecond) {
  LevelDef def = flat();
  add_block(def, {-30, 0, -30.01F}, {30, 9, -30});
  add_block(def, {30, 0, -30}, {30.01F, 9, 30});
  for (const float yaw : {0.0F, -45.0F, -44.0F}) {
    Walker walker(def, Vec3{0, 150, 0});
    walker.tick_rate = 20;
    walker.tuning.set(field::max_substep, 1);
    for (const auto speed : {field::walk_speed, field::terminal_speed})
      walker.tuning.set(speed, 200);
    walker.tuning.set(field::acceleration, 5000);
    walker.tuning.set(field::gravity, 500);
    EXPECT_NEAR(walker.run(40).position().y, 0.015, 0.01);
    EXPECT_NEAR(walker.look(yaw).move(1).run(20).position().z, -29.65, 0.01);
    EXPECT_LT(walker.position().x, 29.651);
    EXPECT_GT(walker.move(-1).run(3).position().z, -20);
  }
}

std::vector<Vec3> path_up_stairs(Vec3 scale, Vec3 offset) {
  Walker walker(transformed(stairs_along_a_wall(), scale, offset));
  std::vector<Vec3> path;
  walker.after_each_move = [&] { path.push_back(walker.position() - offset); };
  EXPECT_EQ(walker.look(-20 * scale.x).move(1).run(120).move(0).run(30).events.size(), 0U);
  EXPECT_EQ(path.back(), path[path.size() - 10]);
  return path;
}

TEST(FarAway, ACourseRunsAlikeAtFiveKilometres) {
  const auto home = path_up_stairs({1, 1, 1}, {});
  const auto away = path_up_stairs({1, 1, 1}, {5000, 5000, -5000});
  EXPECT_LT(length(home.back() - away.back()), 0.05);
  for (std::size_t i = 1; i < away.size(); ++i) EXPECT_GT(away[i].y, away[i - 1].y - 0.008) << i;
}

TEST(FarAway, StairsAreStillClimbedAtTheLimitOfALevel) {
  EXPECT_NEAR(path_up_stairs({1, 1, 1}, {99'000, 0, 99'000}).back().y, 2.415, 0.02);
}

TEST(Mirrored, StairsGiveTheMirroredPath) {
  const auto plain = path_up_stairs({1, 1, 1}, {});
  const auto mirrored = path_up_stairs({-1, 1, 1}, {});
  for (std::size_t i = 0; i < plain.size(); ++i) {
    EXPECT_LT(length(plain[i] - Vec3{-mirrored[i].x, mirrored[i].y, mirrored[i].z}), 1e-4) << i;
  }
}

class Soup : public testing::TestWithParam<int> {};

TEST_P(Soup, AWandererStaysFiniteOutsideAndNoFasterForCollisions) {
  const int seed = GetParam();
  const LevelDef def =
      soup(seed, 60 + 20 * (seed % 8), seed % 3 == 0 ? Vec3{5000, 0, 5000} : Vec3{});
  Walker walker(def);
  if (seed % 4 == 1) walker.level = through_plain_table(walker.level);
  // With these off, only the stick, a jump and gravity can add speed.
  for (const auto boost :
       {field::slide_impulse, field::prone_slide_impulse, field::slide_slope_pull}) {
    walker.tuning.set(boost, 0);
  }
  walker.tuning.set(field::walk_off_ledges_low, seed % 2 == 0);
  Wanderer wanderer(seed);
  Vec3 hung_at;
  int hung_for = 0;
  for (int i = 0; i < 2000; ++i) {
    const Vec3 from = walker.position() + Vec3{0, 0.37F, 0};
    const float speed = length(walker.velocity());
    walker.input = wanderer.next(walker.rules);
    const float jump = held(walker.input, flag::jump) ? 7 : 0;
    ASSERT_FALSE(walker.run(1).result.refused) << i;
    const double gap = clearance(def, walker.capsule());
    ASSERT_GT(gap, -0.002) << i;
    ASSERT_TRUE(walker.mode() == mode::falling || gap < 0.03) << "standing on nothing at " << i;
    ASSERT_FALSE(crosses_surface(def, from, walker.position() + Vec3{0, 0.37F, 0})) << i;
    ASSERT_LT(length(walker.velocity()), speed + jump + (15 + 17.15) / 60) << i;
    if (walker.mode() != mode::falling || length(walker.position() - hung_at) > 0.1F) {
      hung_at = walker.position();
      hung_for = 0;
    }
    ASSERT_LT(++hung_for, 60) << i;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Soup, testing::Range(0, 24));

}  // namespace
}  // namespace surefoot::test
