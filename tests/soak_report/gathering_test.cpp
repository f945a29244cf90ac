#include <gtest/gtest.h>

#include <algorithm>

#include "surefoot/mesh_level.hpp"
#include "tools/testing/src/soak/floor_plan.hpp"
#include "tools/testing/src/soak/path_sample.hpp"
#include "tools/testing/src/soak/series.hpp"

namespace surefoot::detail {
namespace {

TEST(SoakReport, ASpikeSurvivesEightHoursOfMerging) {
  Series series;
  for (int second = 0; second < 8 * 3600; ++second) series.add(second, second == 777 ? 900 : 10);
  EXPECT_LE(series.buckets().size(), Series::max_buckets);
  EXPECT_EQ(series.buckets().at(static_cast<std::size_t>(777 / series.width())).max, 900);
  EXPECT_EQ(series.buckets().back().mean(), 10);
  Series::Bucket all;
  for (const Series::Bucket& bucket : series.buckets()) all.merge(bucket);
  EXPECT_EQ(all.count, 8 * 3600);
}

TEST(SoakReport, OneUnexplainedCorrectionIsKeptAmongThousandsOfShoves) {
  const Rules rules;
  const State state;
  PathSample sample;
  for (Tick tick = 0; tick < 60'000; tick += 30) {
    for (std::uint32_t client = 1; client <= 4; ++client) {
      sample.observe(client, {.kind = Change::Kind::corrected,
                              .character = CharacterId{client},
                              .tick = tick,
                              .world = {.rules = &rules},
                              .state = &state,
                              .before = &state,
                              .causes = {.edit = client != 3 || tick != 30'270}});
    }
    sample.settle(tick, 60);
  }
  const std::vector<Stretch> kept = sample.finish();
  ASSERT_EQ(kept.size(), PathSample::max_stretches);
  EXPECT_EQ(kept[0].client, 3U);
  EXPECT_EQ(kept[0].start, 500);
  EXPECT_EQ(kept[0].marks.size(), PathSample::max_marks);
  EXPECT_EQ(kept[0].marks[0].cause, Cause::unexplained);
  EXPECT_GT(std::ranges::max(kept, {}, &Stretch::start).start, 800);
  EXPECT_LT(std::ranges::min(kept, {}, &Stretch::start).start, 200);
}

TEST(SoakReport, OfOneCauseTheCorrectionThatMovedAPlayerFarthestComesFirst) {
  const Rules rules;
  const State state;
  PathSample sample;
  for (Tick tick = 0; tick < 3000; tick += 30) {
    sample.observe(1, {.kind = Change::Kind::corrected,
                       .character = CharacterId{1},
                       .tick = tick,
                       .world = {.rules = &rules},
                       .state = &state,
                       .before = &state,
                       .causes = {.filled = true},
                       .distance = tick == 1470 ? 2.5F : 0.1F});
  }
  const Mark first = sample.finish().at(0).marks.at(0);
  EXPECT_EQ(first.distance, 2.5F);
  EXPECT_LT(first.explanation.find("2.5"), first.explanation.find("filled ticks"));
}

TEST(SoakReport, TheFloorPlanLooksUnderTheRoofWithOrWithoutRays) {
  LevelDef room{.water = {{{-2, 0, -2}, {2, 1, 2}}}};
  add_box(room, {{0, 2, 0}, {8, 4, 8}});
  Level level = *make_level(room);
  const Rules rules;
  for (int pass = 0; pass < 2; ++pass, level.collision.ray = nullptr) {
    const std::string file =
        floor_plan({.rules = &rules, .level = &level}, {-8, -8, 16, 16}, std::array{Vec3{}}, 16);
    ASSERT_EQ(file.size(), 118U + 16 * 8);
    const auto row = [&](std::size_t from_top) {
      std::string colours;
      for (const char pair : file.substr(118 + (15 - from_top) * 8, 8)) {
        colours += std::to_string(pair >> 4 & 15) + std::to_string(pair & 15);
      }
      return colours;
    };
    // Nothing is 0, a wall 1, water 3 and the lowest floor 6.
    EXPECT_EQ(row(5), "0000633666610000");
    EXPECT_EQ(row(9), "0000666666610000");
  }
}

}  // namespace
}  // namespace surefoot::detail
