// `level check` among volumes and markers.
#include "tests/pilot/stage.hpp"
#include "tools/command/level_survey.hpp"

namespace surefoot::cli {
namespace {

constexpr Tick bot_minute = 3600;

TEST(LevelCheck, WhatVolumesDoIsNoFault) {
  LevelDef def = square_room(12);
  add_box(def, {{0, 6.5F, 0}, {14, 1, 14}});
  def.markers = {{"exit", {-4, 0, -4}}};
  def.volumes = {{.center = {4, 1, 0}, .size = {0.1F, 2, 12}, .teleport_to = "exit"},
                 {.center = {0, 0, 5}, .size = {12, 1, 2}, .kill = true},
                 {.center = {-3, 0, 0}, .size = {2, 1, 2}, .launch = Vec3{0, 12, 0}},
                 {.center = {0, 3, -5.75F}, .size = {4, 6, 0.5F}, .ladder = true}};
  const Stage stage(def);
  const Survey survey = survey_level(stage.world(), 2 * bot_minute, 1);
  EXPECT_EQ(survey.places.size(), 0U);
  EXPECT_GT(survey.mode_ticks[static_cast<std::size_t>(mode::ladder)], 0);
}

TEST(LevelCheck, BotsStartAtMarkersThatNoPathLeadsTo) {
  LevelDef def = square_room(12);
  add_box(def, {{100, -0.5F, 0}, {4, 1, 4}});
  def.markers = {{"camera", {50, 30, 0}}};
  EXPECT_EQ(survey_level(Stage(def).world(), bot_minute, 1).places.size(), 0U);

  def.markers.push_back({"island", {100, 0, 0}});
  const Survey survey = survey_level(Stage(def).world(), bot_minute, 1);
  ASSERT_FALSE(survey.places.empty());
  EXPECT_EQ(survey.places[0].fault.kind, FaultKind::fell_out);
  EXPECT_NEAR(survey.places[0].fault.where.x, 100, 3);
}

}  // namespace
}  // namespace surefoot::cli
