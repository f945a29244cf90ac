#include "surefoot/step.hpp"
#include "tests/pilot/stage.hpp"
#include "tools/command/level_survey.hpp"

namespace surefoot::cli {
namespace {

constexpr Tick minute = 3600;

int faults(const Survey& survey, FaultKind kind) {
  return survey.faults[static_cast<std::size_t>(kind)];
}

TEST(LevelGauge, MeasuresToFacesEdgesAndCorners) {
  const LevelGauge gauge({{{0, 0, 0}, {4, 0, 0}, {0, 0, 4}}, {{9, 1, 0}, {9, 1, 1}, {9, 1, 2}}});
  const auto gap = [&](Vec3 feet) { return gauge.clearance({feet, 0.5F, 2}, 10); };
  EXPECT_NEAR(gap({1, 0.25F, 1}), 0.25, 1e-6);
  EXPECT_NEAR(gap({1, -0.1F, 1}), -0.1, 1e-6);
  EXPECT_NEAR(gap({1, -1, 1}), -0.5, 1e-6);
  EXPECT_NEAR(gap({-2, -1, 1}), 1.5, 1e-6);
  EXPECT_NEAR(gap({-3, 3.5F, 0}), 4.5, 1e-6);
  EXPECT_NEAR(gap({9.25F, 0, 0.5F}), -0.25, 1e-6);
  EXPECT_TRUE(gauge.crosses({1, 1, 1}, {1, -1, 1}));
  EXPECT_FALSE(gauge.crosses({3, 1, 3}, {3, -1, 3}));
}

TEST(LevelCheck, ASoundRoomHasNoFaults) {
  const Stage stage(square_room(16));
  const Survey survey = survey_level(stage.world(), 2 * minute, 1);
  EXPECT_EQ(survey.places.size(), 0U);
  EXPECT_GT(survey.cells_visited, 40U);
}

TEST(LevelCheck, FindsAPillarThatTheSweepsMiss) {
  Stage stage(square_room(12));
  LevelDef with_pillar = square_room(12);
  add_box(with_pillar, {{3, 3, 3}, {1, 6, 1}});
  stage.level.mesh = std::make_shared<LevelDef>(with_pillar);

  const Survey survey = survey_level(stage.world(), 2 * minute, 1);
  ASSERT_FALSE(survey.places.empty());
  EXPECT_GT(faults(survey, FaultKind::penetrated), static_cast<int>(survey.places.size()));
  for (const FaultPlace& place : survey.places) {
    EXPECT_LT(length(horizontal(place.fault.where - Vec3{3, 0, 3})), 1.1F);
    const auto moves = stage.play(place.script, minute, {place.spawn});
    EXPECT_EQ(static_cast<Tick>(moves.size()), place.fault.tick);
    EXPECT_EQ(moves.back().state.get(field::position), place.fault.where);
  }
}

TEST(LevelCheck, FindsAFloorThatIsNotInTheMesh) {
  LevelDef with_slab = square_room(12);
  add_box(with_slab, {{3, 0.1F, 3}, {4, 0.2F, 4}});
  Stage stage(with_slab);
  stage.level.mesh = std::make_shared<LevelDef>(square_room(12));
  EXPECT_GT(faults(survey_level(stage.world(), minute, 1), FaultKind::hung), 0);
}

TEST(LevelCheck, FindsAFallThatGoesNowhere) {
  Rules rules;
  rules.add_hook(Phase::after_mode, {[](Step& step, const void*) noexcept {
                   step.state().set(field::position, {0, 3, 0});
                   step.set_mode(mode::falling);
                 }});
  const Stage stage(square_room(12), rules);
  const Survey survey = survey_level(stage.world(), 300, 1);
  ASSERT_EQ(survey.places.size(), 1U);
  EXPECT_EQ(survey.places[0].fault.kind, FaultKind::hung);
}

TEST(LevelCheck, AShaftIsATrapUnlessOneCanCrawlOut) {
  const auto traps = [](float gap) {
    LevelDef def = square_room(16);
    for (const float edge : {-0.7F, 0.7F}) {
      add_box(def, {{edge, 3 + gap, 0}, {0.2F, 6, 1.6F}});
      add_box(def, {{0, 3 + gap, edge}, {1.6F, 6, 0.2F}});
    }
    const Stage stage(def);
    return faults(survey_level(stage.world(), 600, 1), FaultKind::trapped);
  };
  EXPECT_GT(traps(0), 0);
  EXPECT_EQ(traps(0.9F), 0);
}

/// A room with a wall that begins at x = 3, each course of it set back from the last.
LevelDef coursed_wall(float set_back, float course) {
  LevelDef def = square_room(16);
  for (int i = 0; i < static_cast<int>(4.5F / course); ++i) {
    const auto n = static_cast<float>(i);
    add_box(def, {{7 + n * set_back / 2, (n + 0.5F) * course, 0}, {8 - n * set_back, course, 16}});
  }
  return def;
}

TEST(LevelCheck, FindsAWallThatCanBeClimbedAndItsScriptClimbsItAgain) {
  const Stage stage(coursed_wall(0.13F, 0.6F));
  const Survey survey = survey_level(stage.world(), minute, 1);
  ASSERT_GT(faults(survey, FaultKind::climbed), 0);
  for (const FaultPlace& place : survey.places) {
    if (place.fault.kind != FaultKind::climbed) continue;
    EXPECT_NEAR(place.fault.where.x, 3.3, 0.6);
    EXPECT_GT(place.fault.where.y, 1.8);
    const auto moves = stage.play(place.script, minute, {place.spawn});
    EXPECT_EQ(moves.back().state.get(field::position), place.fault.where);
  }
}

TEST(LevelCheck, SliversTerracesAndStairsAreNoClimb) {
  for (const LevelDef& def : {coursed_wall(0.005F, 0.6F), coursed_wall(0.06F, 0.6F),
                              coursed_wall(0.9F, 1.2F), coursed_wall(0.3F, 0.3F)}) {
    const Stage stage(def);
    const Survey survey = survey_level(stage.world(), minute / 3, 1);
    EXPECT_GT(survey.climbs_tried, 10U);
    EXPECT_EQ(faults(survey, FaultKind::climbed), 0);
  }
}

TEST(LevelCheck, AFallIsListedAtTheEdgeAndItsScriptFallsAgain) {
  const Stage stage(square_floor(8));
  const Survey survey = survey_level(stage.world(), minute, 1);
  ASSERT_FALSE(survey.places.empty());
  for (const FaultPlace& place : survey.places) {
    EXPECT_EQ(place.fault.kind, FaultKind::fell_out);
    EXPECT_GT(place.fault.where.y, -0.5F);
    const auto moves = stage.play(place.script, minute, {place.spawn});
    EXPECT_EQ(moves[moves.size() - 2].state.get(field::teleports) + 1,
              moves.back().state.get(field::teleports));
  }
}

}  // namespace
}  // namespace surefoot::cli
