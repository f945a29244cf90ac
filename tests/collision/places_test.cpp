#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <functional>
#include <set>

#include "shared/src/core/random.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot {
namespace {

using testing::HasSubstr;

LevelDef park() {
  LevelDef def;
  def.surfaces = {{"ice", {{"walk_braking", 0.1F}}}, {"belt", {}, {2, 0, 0}}};
  add_box(def, {{0, -0.5F, 0}, {10, 1, 10}}, "ice");
  add_box(def, {{10, -0.5F, 0}, {10, 1, 10}});
  def.platforms = {{.size = {2, 1, 2}, .path = {{0, 0, 20}}, .surface = "belt"},
                   {.size = {}, .path = {{0, 0, 40}}, .spin = 90, .surface = "ice"}};
  def.platforms[1].triangles = {{{0, 0, 0}, {4, 0, -1}, {4, 0, 1}},
                                {{0, 0, 0}, {-4, 0, -1}, {-4, 0, 1}}};
  def.platforms[1].surface_runs = {{"belt", 1, 1}};
  def.volumes = {{.name = "gate", .size = {1, 1, 1}, .teleport_to = "exit"}};
  def.volumes[0].properties = {{"team", "red"}};
  def.markers = {{"exit", {1, 0, 0}}};
  return def;
}

Level level_with(std::vector<Volume> volumes) {
  LevelDef def;
  add_box(def, {{0, -900, 0}, {1, 1, 1}});
  def.volumes = std::move(volumes);
  def.spawns = {{}};
  auto level = make_level(def);
  EXPECT_TRUE(level) << level.status().message();
  return *level;
}

std::vector<Crossing> crossings(const Level& level, const Sweep& sweep, std::size_t room = 64) {
  std::vector<Crossing> out(room);
  out.resize(level.collision.crossings(level.collision.user, {}, sweep, out));
  return out;
}

bool touches(const Level& level, Vec3 feet, float radius = 0, float height = 0) {
  return !crossings(level, {{feet, radius, height}, {}}).empty();
}

TEST(Surfaces, SweepsAndRaysSayWhichTheyHit) {
  const Level level = *make_level(park());
  const Collision& table = level.collision;
  const auto expect = [&](Vec3 above, Tick tick, Name name) {
    Hit swept;
    Hit shot;
    ASSERT_TRUE(table.sweep(table.user, {tick}, {{above, 0.3F, 1.8F}, {0, -5, 0}}, swept));
    ASSERT_TRUE(table.ray(table.user, {tick}, above, {0, -5, 0}, shot));
    EXPECT_EQ(swept.surface, find_surface(level, name)) << name;
    EXPECT_EQ(shot.surface, swept.surface) << name;
  };
  expect({1, 2, 2}, 0, "ice");
  expect({9, 2, 2}, 0, "");
  expect({0, 2, 20}, 0, "belt");
  expect({3, 2, 40}, 0, "ice");
  expect({-3, 2, 40}, 0, "belt");
  // A quarter turn later.
  expect({0, 2, 37}, 60, "ice");
  expect({0, 2, 43}, 60, "belt");
  EXPECT_EQ(surface_info(level, SurfaceId{2})->name, "belt");
  EXPECT_EQ(surface_info(level, SurfaceId{3}), nullptr);
  EXPECT_EQ(find_property(volume_info(level, VolumeId{1})->properties, "team"), "red");
  EXPECT_EQ(volume_info(level, VolumeId{-1}), nullptr);
}

TEST(Volumes, ASweepSaysWhereItEntersAndLeaves) {
  const Level level = level_with({{.name = "gate", .center = {0, 0, -50}, .size = {8, 8, 0.05F}}});
  const auto found = crossings(level, {{{}, 0.5F, 2}, {0, 0, -100}});
  ASSERT_EQ(found.size(), 1);
  EXPECT_NEAR(found[0].enter, 0.49475, 1e-5);
  EXPECT_NEAR(found[0].leave, 0.50525, 1e-5);
}

TEST(Volumes, ABoxTurnsByRollThenPitchThenYaw) {
  const Level level =
      level_with({{.name = "rod", .size = {20, 1, 1}, .yaw = 90, .pitch = 45, .roll = 90}});
  EXPECT_TRUE(touches(level, {6, 6, 0}));
  EXPECT_FALSE(touches(level, {-6, 6, 0}));
  EXPECT_FALSE(touches(level, {0, 6, 6}));
}

TEST(Volumes, AHullHoldsItsPointsAndLittleMore) {
  detail::Random random(3);
  Volume ball{.name = "ball", .center = {500, 20, -300}};
  for (int i = 0; i < 1024; ++i) {
    const Vec3 way = look_direction(random.between(0, 360), random.between(-90, 90));
    ball.points.push_back(way * (i % 2 == 0 ? 5 : random.between(0, 5)));
  }
  const Level level = level_with({ball});
  for (const Vec3 point : ball.points) {
    EXPECT_TRUE(touches(level, ball.center + point * 0.999F));
    EXPECT_FALSE(touches(level, ball.center + normalized(point) * 5.01F));
  }
  for (const Triangle& t : volume_triangles(ball)) {
    EXPECT_GT(dot(cross(t.b - t.a, t.c - t.a), t.a - ball.center), 0);
  }
}

TEST(Volumes, AFlatOneIsTouchedByWhatPassesThroughIt) {
  const Level level =
      level_with({{.name = "sheet", .yaw = 30, .points = {{-2, 0, 0}, {2, 0, 0}, {0, 4, 0}}}});
  EXPECT_EQ(crossings(level, {{{0, 0.5F, 9}, 0.3F, 1}, {0, 0, -18}}).size(), 1);
  EXPECT_EQ(crossings(level, {{{1.6F, 2.9F, 9}, 0.3F, 1}, {0, 0, -18}}).size(), 0);
}

TEST(Volumes, ASharpCornerIsNotLengthened) {
  const Level level = level_with(
      {{.name = "spike", .points = {{0, 0, -0.1F}, {0, 0, 0.1F}, {0, 0.2F, 0}, {10, 0, 0}}}});
  EXPECT_TRUE(touches(level, {10.3F, -1, 0}, 0.35F, 1.8F));
  EXPECT_FALSE(touches(level, {10.4F, -1, 0}, 0.35F, 1.8F));
}

TEST(Volumes, ThousandsOfAllSizesAreFoundAsAPlainSearchFindsThem) {
  detail::Random random(5);
  const auto point = [&](float range) {
    return Vec3{random.between(-range, range), random.between(-range, range) / 4,
                random.between(-range, range)};
  };
  std::vector<Volume> volumes;
  for (int i = 0; i < 2000; ++i) {
    const float side = i % 100 == 0 ? 900 : random.between(1, 70);
    volumes.push_back({.name = "", .center = point(700), .size = {side, side / 2, side}});
  }
  const Level level = level_with(volumes);
  std::size_t total = 0;
  for (int i = 0; i < 300; ++i) {
    const Vec3 from = point(700);
    const Vec3 to = from + Vec3{random.between(0, 200), 0, 0};
    std::set<VolumeId> expected;
    for (std::size_t v = 0; v < volumes.size(); ++v) {
      const Vec3 low = volumes[v].center - volumes[v].size / 2;
      const Vec3 high = volumes[v].center + volumes[v].size / 2;
      if (to.x > low.x && from.x < high.x && from.y > low.y && from.y < high.y && from.z > low.z &&
          from.z < high.z) {
        expected.insert(static_cast<VolumeId>(v + 1));
      }
    }
    std::multiset<VolumeId> found;
    for (const Crossing& c : crossings(level, {{from, 0, 0}, to - from})) found.insert(c.volume);
    EXPECT_THAT(found, testing::ElementsAreArray(expected));
    total += expected.size();
  }
  EXPECT_GT(total, 1000);
}

TEST(Volumes, WithTooLittleRoomThoseEnteredFirstAreGiven) {
  std::vector<Volume> row;
  for (const float x : {5.0F, 1.0F, 4.0F, 2.0F}) row.push_back({"", {x, 0, 0}, {0.1F, 1, 1}});
  std::set<VolumeId> found;
  for (const Crossing& c : crossings(level_with(row), {{}, {9, 0, 0}}, 2)) found.insert(c.volume);
  EXPECT_THAT(found, testing::ElementsAre(VolumeId{2}, VolumeId{4}));
}

TEST(Volumes, ALadderFacesAlongItsThinnestLevelAxis) {
  const Level level = level_with(
      {{.name = "", .center = {1, 3, 2}, .size = {1, 6, 0.2F}, .yaw = 30, .ladder = true}});
  const Ladder ladder = volume_info(level, VolumeId{1})->ladder.value_or(Ladder{});
  EXPECT_NEAR(std::abs(dot(ladder.normal, look_direction(30))), 1, 1e-5);
  EXPECT_NEAR(ladder.depth, 0.2, 1e-4);
  EXPECT_LT(length(ladder.foot - Vec3{1, 0, 2}), 1e-4);
}

using Edit = std::function<void(LevelDef&)>;

TEST(PlacesInALevel, EachPartIsInTheHash) {
  const std::vector<Edit> edits = {[](LevelDef&) {},
                                   [](LevelDef& d) { d.surfaces[0].scales[0].by = 0.2F; },
                                   [](LevelDef& d) { d.surfaces[0].scales[0].field = "gravity"; },
                                   [](LevelDef& d) { d.surfaces[1].carry.z = 1; },
                                   [](LevelDef& d) { d.surface_runs[0].count = 11; },
                                   [](LevelDef& d) { d.platforms[0].surface = "ice"; },
                                   [](LevelDef& d) { d.platforms[1].surface_runs.clear(); },
                                   [](LevelDef& d) { d.platforms[1].triangles[0].a.y = 1; },
                                   [](LevelDef& d) { d.volumes[0].name = "door"; },
                                   [](LevelDef& d) { d.volumes[0].center.x = 1; },
                                   [](LevelDef& d) { d.volumes[0].size.x = 2; },
                                   [](LevelDef& d) { d.volumes[0].roll = 1; },
                                   [](LevelDef& d) { d.volumes[0].properties[0].value = "blue"; },
                                   [](LevelDef& d) {
                                     d.volumes[0].scales = {{"gravity", 2}};
                                   },
                                   [](LevelDef& d) { d.volumes[0].launch = Vec3{}; },
                                   [](LevelDef& d) { d.volumes[0].teleport_to.clear(); },
                                   [](LevelDef& d) { d.volumes[0].kill = true; },
                                   [](LevelDef& d) { d.volumes[0].ladder = true; },
                                   [](LevelDef& d) { d.markers[0].yaw = 1; },
                                   [](LevelDef& d) { d.markers[0].position.y = 1; },
                                   [](LevelDef& d) {
                                     d.markers[0].properties = {{"a", ""}};
                                   }};
  std::set<std::uint64_t> hashes;
  for (const Edit& edit : edits) {
    LevelDef def = park();
    def.spawns = {{}};
    edit(def);
    const auto level = make_level(def);
    ASSERT_TRUE(level) << level.status().message();
    hashes.insert(level->hash);
  }
  EXPECT_EQ(hashes.size(), edits.size());

  LevelDef cut = park();
  cut.surface_runs = {{"ice", 0, 5}, {"ice", 5, 7}};
  EXPECT_EQ(make_level(cut)->hash, make_level(park())->hash);
}

TEST(PlacesInALevel, MistakesAreNamed) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  const std::vector<std::pair<Edit, const char*>> mistakes = {
      {[](LevelDef& d) { d.surface_runs[0].surface = "glass"; }, "surface \"glass\""},
      {[](LevelDef& d) { d.surface_runs[0].first = 20; }, "past its last"},
      {[](LevelDef& d) { d.surface_runs.resize(17, d.surface_runs[0]); }, "8 times over"},
      {[](LevelDef& d) { d.platforms[0].surface = "Ice"; }, "platform 1 names the surface \"Ice\""},
      {[](LevelDef& d) { d.platforms[1].size.x = 1; }, "both a size and a mesh"},
      {[](LevelDef& d) { d.platforms[1].triangles[0].a.x = nan; }, "a corner of its mesh"},
      {[](LevelDef& d) { d.surfaces[1].name = "ice"; }, "earlier surface"},
      {[](LevelDef& d) { d.surfaces[1].carry.y = 1; }, "0 in y"},
      {[](LevelDef& d) { d.surfaces[0].scales[0].field = "wlak"; }, "(\"ice\") scales \"wlak\""},
      {[](LevelDef& d) { d.surfaces[0].scales[0].by = -1; }, "from 0 to"},
      {[](LevelDef& d) { d.surfaces[0].scales.resize(33); }, "limit of 32"},
      {[](LevelDef& d) { d.surfaces.resize(1025); }, "limit of 1024"},
      {[](LevelDef& d) { d.volumes[0].teleport_to = "nowhere"; }, "teleports to \"nowhere\""},
      {[](LevelDef& d) { d.markers.push_back(d.markers[0]); }, "several markers"},
      {[](LevelDef& d) { d.markers[0].position.x = nan; }, "marker 1 (\"exit\") is not finite"},
      {[](LevelDef& d) { d.markers.resize(65'536); }, "limit of 65535"},
      {[](LevelDef& d) { d.volumes.resize(65'536); }, "limit of 65535"},
      {[](LevelDef& d) { d.volumes[0].size.y = 0; }, "volume 1 (\"gate\") needs a size"},
      {[](LevelDef& d) { d.volumes[0].pitch = nan; }, "finite yaw"},
      {[](LevelDef& d) {
         d.volumes[0].launch = Vec3{0, nan, 0};
       },
       "launch"},
      {[](LevelDef& d) {
         d.volumes[0].properties.push_back({"team", ""});
       },
       "\"team\" twice"},
      {[](LevelDef& d) { d.volumes[0].properties.resize(65); }, "limit of 64"},
      {[](LevelDef& d) { d.volumes[0] = {.name = "", .points = std::vector<Vec3>(1025)}; }, "1024"},
      {[](LevelDef& d) {
         d.volumes[0] = {.name = "", .points = {{}, {1, 1, 1}, {2, 2, 2}}};
       },
       "one line"}};
  for (const auto& [edit, words] : mistakes) {
    LevelDef def = park();
    edit(def);
    EXPECT_THAT(make_level(def).status().message(), HasSubstr(words));
  }
}

}  // namespace
}  // namespace surefoot
