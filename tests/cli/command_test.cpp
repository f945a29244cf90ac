#include "shared/src/program/command.hpp"

#include <gtest/gtest.h>

#include "shared/src/loading/meshes/mesh_summary.hpp"
#include "shared/src/loading/world_options.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::cli {
namespace {

class CommandLine : public testing::Test {
 protected:
  int run(std::vector<const char*> words) {
    Command program("game", "");
    Command play = program.subcommand("play", "");
    world.add_level_options(play);
    world.add_tuning_options(play);
    play.option("--seed", seed, "");
    play.option("files", files, "");
    play.action([&] { return seed == 10 ? 7 : exit_ok; });
    words.insert(words.begin(), "game");
    testing::internal::CaptureStderr();
    const int status = program.run(static_cast<int>(words.size()), words.data());
    said = testing::internal::GetCapturedStderr();
    return status;
  }

  WorldOptions world;
  std::uint64_t seed = 1;
  std::vector<std::string> files;
  std::string said;
};

TEST_F(CommandLine, OptionsReachTheirTargetsAndTheLastOneWins) {
  EXPECT_EQ(run({"play", "--seed", "3", "--seed=010", "--spawn", "-1,2,3", "--spawn=4, 5, +6, 90",
                 "a", "b"}),
            7);
  EXPECT_EQ(seed, 10U);
  EXPECT_EQ(files, (std::vector<std::string>{"a", "b"}));
  const auto spawns = world.load_level_def()->spawns;
  EXPECT_EQ(spawns.at(0).position, (Vec3{-1, 2, 3}));
  EXPECT_EQ(spawns.at(1).yaw, 90);
}

TEST_F(CommandLine, BadUsageGetsOneLineThatNamesTheCause) {
  for (const auto& [word, cause] : {std::pair{"--tick-rate=500", "from 10 to 240"},
                                    {"--tick-rate=60.5", "--tick-rate: \"60.5\""},
                                    {"--scale=nan", "--scale: \"nan\""},
                                    {"--seed=-1", "--seed: \"-1\""},
                                    {"--sed=\n", "--sed"}}) {
    EXPECT_EQ(run({"play", word}), exit_bad_input);
    EXPECT_PRED2(mentions, said, cause);
    EXPECT_EQ(said.find('\n'), said.size() - 1);
  }
  EXPECT_EQ(run({}), exit_bad_input);
  EXPECT_PRED2(mentions, said, "the commands are play");
}

TEST(WorldOptions, WhatWouldBeIgnoredOrMisreadIsRefused) {
  const auto refusal = [](const WorldOptions& world) {
    return world.load_level(Rules()).status().message();
  };
  for (const char* spawn : {"1,2", "1,2,3,", "1;2;3", "1,nan,3", "1,2,3,4,5"}) {
    EXPECT_PRED2(mentions, refusal({.spawns = {spawn}}), "--spawn");
  }
  EXPECT_PRED2(mentions, refusal({.level = "a.obj", .up = "x"}), "--up");
  EXPECT_PRED2(mentions, refusal({.level = "a.level.txtpb", .scale = 2}), "--scale");
  const WorldOptions scaled{.scale = 2};
  EXPECT_FALSE(scaled.load_level(Rules(), *make_level(builtin_course())));
}

TEST(MeshHints, TheCourseGetsOneOnlyInCentimetresOrOnItsSide) {
  const auto course_with = [](Vec3 (*change)(Vec3)) {
    auto triangles = builtin_course().triangles;
    for (Triangle& t : triangles) t = {change(t.a), change(t.b), change(t.c)};
    const MeshSummary summary = summarize(triangles);
    return std::pair{summary.looks_like_centimetres(), summary.looks_z_up()};
  };
  EXPECT_EQ(course_with([](Vec3 at) { return at; }), std::pair(false, false));
  EXPECT_EQ(course_with([](Vec3 at) { return at * 100; }), std::pair(true, false));
  EXPECT_EQ(course_with([](Vec3 at) { return Vec3{at.x, -at.z, at.y}; }), std::pair(false, true));
}

}  // namespace
}  // namespace surefoot::cli
