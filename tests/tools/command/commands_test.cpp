// `surefoot sim`, `level info` and `level check`, run as a user runs them.
#include <algorithm>
#include <cstdio>

#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

const std::string small_floor = "v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nf 1 2 3 4\n";

std::string last_line(const std::string& text, std::size_t back = 0) {
  std::size_t end = text.size() - 1;
  for (; back > 0; --back) end = text.rfind('\n', end - 1);
  const std::size_t start = text.rfind('\n', end - 1) + 1;
  return text.substr(start, end - start);
}

TEST(Sim, WritesTheSameTraceToStandardOutputAndToAFile) {
  const Scratch scratch;
  Words arguments = {"sim", "--script", scratch.write("hold.txt", "0 press crouch\n0.5 end\n")};
  Process printed("surefoot", arguments);
  ASSERT_EQ(printed.wait(), 0);
  const std::string trace = printed.output();
  EXPECT_EQ(std::count(trace.begin(), trace.end(), '\n'), 31);
  EXPECT_TRUE(last_line(trace).starts_with("30,"));
  EXPECT_TRUE(last_line(trace).ends_with(",0,0,0,prone,prone"));

  arguments.insert(arguments.end(), {"--trace", scratch.path("hold.csv")});
  ASSERT_EQ(Process("surefoot", arguments).wait(), 0);
  EXPECT_EQ(scratch.read("hold.csv"), trace);
}

TEST(Sim, RefusesAScriptThatNeverEndsOrHasATypo) {
  const Scratch scratch;
  EXPECT_TRUE(ends_with(2, "a.txt: sim needs a script that ends", "surefoot",
                        {"sim", "--script", scratch.write("a.txt", "1 loop")}));
  EXPECT_TRUE(ends_with(2, "b.txt:2: unknown action", "surefoot",
                        {"sim", "--script", scratch.write("b.txt", "1 end\n0 mvoe 1 0")}));
}

const std::string examples = SUREFOOT_TEST_DIR "/../docs/examples/";

TEST(LevelInfo, ListsWhatASceneHoldsAndHowMuchOfItHasEachSurface) {
  Process info("surefoot", {"level", "info", examples + "blender/yard.level.txtpb"});
  ASSERT_EQ(info.wait(), 0);
  const std::string listed = info.output();
  EXPECT_PRED2(mentions, listed, R"(name "ice"  triangles 12)");
  EXPECT_PRED2(mentions, listed, R"(max [9.5,3.0,0.05]  teleport_to "Roof")");
  EXPECT_PRED2(mentions, listed, R"(yaw 135.0  properties {"team":"red"})");
}

TEST(Park, IsMappedInTheReportAndReplayedFromItsRecordingAlone) {
  const Scratch scratch;
  Process soak("surefoot", {"soak", "--level", examples + "park/park.level.txtpb", "--clients", "2",
                            "--duration", "10", "--html", scratch.path("a.html"), "--record",
                            scratch.path("a.rec")});
  ASSERT_EQ(soak.wait(), 0);
  EXPECT_PRED2(mentions, scratch.read("a.html"), "<title>launch pad: pad</title>");
  EXPECT_PRED2(mentions, scratch.read("a.html"), "<title>marker: pickup</title>");
  Process replay("surefoot", {"replay", scratch.path("a.rec")});
  ASSERT_EQ(replay.wait(), 0);
  EXPECT_PRED2(mentions, replay.output(), " 0 differed, 0 could not be run again");
}

TEST(LevelCheck, ThePrintedCommandRepeatsTheFaultEvenWithAnAwkwardFileName) {
  const Scratch scratch;
  Words arguments = {"level",      "check", scratch.write("Jo's $yard.obj", small_floor),
                     "--duration", "30",    "--scale",
                     "1.1",        "--out", scratch.path("found")};
  Process check("surefoot", arguments);
  ASSERT_EQ(check.wait(), 1);
  const std::string report = check.output();
  ASSERT_TRUE(report.starts_with("fell-out at")) << report;
  const std::size_t start = report.find("surefoot sim");
  const std::string command = report.substr(start, report.find('\n', start) - start);
  const std::string line = "'" SUREFOOT_BIN_DIR "'/" + command + " >'" + scratch.path("t.csv'");
  ASSERT_EQ(std::system(line.c_str()), 0);

  // The last row is the return to the spawn, and the one before it is just over the kill height.
  float height = 0;
  ASSERT_EQ(std::sscanf(last_line(scratch.read("t.csv"), 1).c_str(), "%*d,%*f,%f", &height), 1);
  EXPECT_NEAR(height, -49.5, 0.5);

  arguments.insert(arguments.end(), {"--ignore", "fell-out"});
  EXPECT_EQ(Process("surefoot", arguments).wait(), 0);
}

}  // namespace
}  // namespace surefoot
