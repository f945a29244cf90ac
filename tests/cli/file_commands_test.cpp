// `surefoot level info`, `asset` and `replay`, run as a user runs them.
#include <gtest/gtest.h>
#include <sys/wait.h>

#include "surefoot/recording.hpp"
#include "tests/files/scratch.hpp"
#include "tests/recording/actor.hpp"

namespace surefoot {
namespace {

class FileCommands : public testing::Test {
 protected:
  int surefoot(const std::string& arguments, const std::string& first = "true") {
    const std::string line = "cd '" + scratch.path() + "' && exec >out 2>err && " + first +
                             " && exec '" SUREFOOT_BIN_DIR "/surefoot' " + arguments;
    const int status = std::system(line.c_str());
    out = scratch.read("out");
    err = scratch.read("err");
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  }

  const std::string old_jab = "# jab\nhit_stop_time: 0.4\n";
  Scratch scratch;
  std::string out;
  std::string err;
};

TEST_F(FileCommands, LevelInfoHintsUntilTheOptionsAreRight) {
  scratch.write("a.obj", "v 0 0 0\nv 4000 0 0\nv 0 3000 0\nf 1 2 3\n");
  EXPECT_EQ(surefoot("level info a.obj"), 0);
  EXPECT_PRED2(mentions, err, "--scale 0.01");
  EXPECT_PRED2(mentions, err, "--up z");
  EXPECT_EQ(surefoot("level info a.obj --scale 0.01 --up Z --json"), 0);
  EXPECT_EQ(out + err, R"({"triangles": 1, "area": 600, "min": [0, 0, -30], "max": [40, 0, 0]})"
                       "\n");
}

TEST_F(FileCommands, AnUpgradeGoesOnPastABadFileAndSumsUp) {
  scratch.write("moves/a.ability.txtpb", "\ndamge: 1\n");
  scratch.write("moves/deep/b.ability.txtpb", old_jab);
  scratch.write("moves/c.weapon.txtpb", "range: 1\n");
  scratch.write("moves/.history/b.ability.txtpb", old_jab);
  EXPECT_EQ(surefoot("asset upgrade --dry-run moves"), 2);
  EXPECT_EQ(scratch.read("moves/deep/b.ability.txtpb"), old_jab);
  EXPECT_EQ(surefoot("asset upgrade moves"), 2);
  EXPECT_PRED2(mentions, err, "a.ability.txtpb:2: ");
  EXPECT_PRED2(mentions, out, "1 upgraded, 0 up to date, 1 refused, 1 of other kinds skipped\n");
  EXPECT_PRED2(mentions, scratch.read("moves/deep/b.ability.txtpb"), "hit_stop_frames: 24");
}

// A limit of zero on file sizes kills the program at its first write.
TEST_F(FileCommands, AKillInMidWriteLeavesTheOldFile) {
  scratch.write("moves/a.ability.txtpb", old_jab);
  EXPECT_EQ(surefoot("asset upgrade moves", "ulimit -c 0 && ulimit -f 0"), -SIGXFSZ);
  EXPECT_EQ(scratch.read("moves/a.ability.txtpb"), old_jab);
  EXPECT_EQ(surefoot("asset upgrade moves"), 0);
  EXPECT_PRED2(mentions, out, "1 upgraded, 0 up to date, 0 refused\n");
}

TEST_F(FileCommands, ACookedFolderNeedsNoMeshFiles) {
  const auto mesh = scratch.write("src/maps/a.obj", "v 0 0 0\nv 4 0 0\nv 0 0 3\nf 1 2 3\n");
  scratch.write("src/maps/a.level.txtpb", "meshes { path: 'a.obj' }");
  scratch.write("src/jab.ability.txtpb", old_jab);
  EXPECT_EQ(surefoot("asset cook src cooked"), 0);
  std::filesystem::remove(mesh);
  EXPECT_EQ(surefoot("asset check src cooked"), 2);
  EXPECT_EQ(out, "3 good, 1 refused\n");
  EXPECT_PRED2(mentions, err, "a.level.txtpb:1: meshes[0].path: src/maps/a.obj: cannot read");
  EXPECT_EQ(surefoot("asset show cooked"), 0);
  EXPECT_PRED2(mentions, out, "\"cooked/jab.ability.binpb\": {");
  EXPECT_PRED2(mentions, out, "\"hit_stop_frames\": 24");
}

TEST_F(FileCommands, CookingAFolderTakesInAnAssetThatIsOnlyBinary) {
  scratch.write("jab.ability.txtpb", old_jab);
  EXPECT_EQ(surefoot("asset cook jab.ability.txtpb src/jab.ability.binpb"), 0);
  EXPECT_EQ(surefoot("asset cook src cooked"), 0);
  EXPECT_EQ(scratch.read("cooked/jab.ability.binpb"), scratch.read("src/jab.ability.binpb"));
}

TEST_F(FileCommands, ReplayTracesEachSourceAndFailsOnAStateThatDoesNotFollow) {
  auto recorder = Recorder::open(scratch.path("a.rec"), Rules());
  Actor server(recorder->observer(0), 4);
  Actor client(recorder->observer(2), 4);
  server.run(3);
  client.correct({1, 0, 0}, {.filled = true});
  client.state.set(field::position, {0, 9, 0});
  client.run(2);
  ASSERT_TRUE(recorder->finish());
  EXPECT_EQ(surefoot("replay a.rec --trace t --explain"), 1);
  EXPECT_PRED2(mentions, out, "source 2, character 4, tick 0: filled ticks");
  EXPECT_PRED2(mentions, out, "5 moves: 4 gave the same bits, 1 differed");
  EXPECT_PRED2(mentions, scratch.read("t/4.csv"), "\n3,");
  EXPECT_PRED2(mentions, scratch.read("t/source-2/4.csv"), "falling");
}

TEST_F(FileCommands, ReplayNamesTheEntityAndTheFieldThatDifferedWithoutTheGamesRules) {
  EXPECT_EQ(surefoot("replay '" SUREFOOT_TEST_DIR "/recording/frozen/v1-entities.rec' --explain"),
            1);
  EXPECT_PRED2(mentions, out,
               "seeker 1: position: (1, 2, 3) and (1, 4, 3); seeker 2: live and missing\n");
}

TEST_F(FileCommands, ReplayNamesTheEffectsThatTheServerForced) {
  auto recorder = Recorder::open(scratch.path("a.rec"), Rules());
  Actor server(recorder->observer(0), 4);
  Actor client(recorder->observer(1), 4);
  const Effect retune{effect::retune};
  const Effect launch{effect::launch, bytes_of(Vec3{0, 9, 0})};
  client.run(1, {.effects = {&retune, 1}});
  client.run(1);
  server.run(1, {.effects = {&retune, 1}});
  server.run(1, {.effects = {&launch, 1}});
  client.correct({0, 9, 0}, {.effect = true}, 1.5F);
  ASSERT_TRUE(recorder->finish());
  EXPECT_EQ(surefoot("replay a.rec --explain"), 0);
  EXPECT_TRUE(out.starts_with("moved 1.500 m: source 1, character 4, tick 2: an effect")) << out;
  EXPECT_PRED2(mentions, out, ". The server ran: launch on tick 2\n");
}

}  // namespace
}  // namespace surefoot
