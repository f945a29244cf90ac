// No program loses a file or mixes two outputs, whatever its options, streams or game do.
#include <sys/wait.h>

#include "surefoot/recording.hpp"
#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

constexpr const char* throwing_server = "../test-bin/throwing_server";

class ProgramOutputs : public testing::Test {
 protected:
  /// Runs a shell command in the scratch folder, with our programs on its path.
  int shell(const std::string& command) {
    const std::string line = "cd '" + files.path() +
                             "' && PATH='" SUREFOOT_BIN_DIR "':'" SUREFOOT_BIN_DIR
                             "/../test-bin':$PATH && exec >out 2>err && " +
                             command;
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  testing::AssertionResult refuses(const std::string& command, const std::string& words) {
    const int status = shell(command);
    return testing::AssertionResult(status == 2 && mentions(files.read("err"), words))
           << command << " exited " << status << ": " << files.read("err");
  }

  testing::AssertionResult is_whole_recording(const std::string& name) const {
    const auto report = replay(files.path(name));
    return testing::AssertionResult(report && !report->cut_short) << report.status().message();
  }

  Scratch files;
  const std::string server = "surefoot-server --port 0 --duration 0.02 ";
  const std::string soak = "surefoot soak --clients 1 --duration 0.2 ";
  const std::string script_text = "0 move 1 0\n0.1 end\n";
  const std::string script = files.write("s.txt", script_text);
};

TEST_F(ProgramOutputs, StandardOutputHoldsOneThingUnderAnyOfItsNames) {
  for (const char* name : {"-", "/dev/stdout", "/dev/fd/1", "/dev/fd/1 | cat"}) {
    ASSERT_EQ(shell(std::string("throwing_server --port 0 --duration 0.02 --report ") + name), 0);
    EXPECT_EQ(figure(files.read("out"), "moves_simulated"), 0) << name;
    EXPECT_PRED2(mentions, files.read("err"), "listening on 127.0.0.1:");
    EXPECT_PRED2(mentions, files.read("err"), "the game's own text");
  }
  for (const std::string& program : {server, soak}) {
    ASSERT_EQ(shell(program + "--record -"), 0);
    EXPECT_TRUE(is_whole_recording("out")) << program;
  }
  ASSERT_EQ(shell(soak + "--html -"), 0);
  EXPECT_TRUE(files.read("out").starts_with("<!"));
}

TEST_F(ProgramOutputs, TwoOutputsCannotShareAFileOrAStream) {
  ASSERT_EQ(shell("ln -s new link && ln -s . here"), 0);
  for (const std::string& program :
       {server, soak, std::string("surefoot-client --connect 127.0.0.1:0 ")}) {
    EXPECT_TRUE(refuses(program + "--report - --record /dev/stdout", "standard output"));
    EXPECT_TRUE(refuses(program + "--report new --record here/link", "the same file"));
    EXPECT_TRUE(refuses(program + "--report - --record out", "the same file"));
    EXPECT_TRUE(refuses(program + "--record err", "standard error"));
  }
  EXPECT_TRUE(refuses(server + "--trace t/ --report t/1.csv", "the same file"));
  EXPECT_TRUE(refuses(server + "--trace -", "a folder"));
  EXPECT_FALSE(std::filesystem::exists(files.path("new")));
  EXPECT_EQ(shell(server + "--report /dev/null --record /dev/null >/dev/null"), 0);
  EXPECT_EQ(shell(server + "--trace . --report report.json"), 0);
}

TEST_F(ProgramOutputs, NoOutputReplacesAnInput) {
  ASSERT_EQ(shell("ln -s s.txt soft && ln s.txt hard"), 0);
  for (const char* name : {"s.txt", "./s.txt", "soft", "hard", "- >>s.txt"}) {
    EXPECT_TRUE(refuses(std::string("surefoot sim --script s.txt --trace ") + name, "s.txt: "));
  }
  EXPECT_TRUE(refuses(soak + "--script soft --html s.txt", "--html name the same file"));
  EXPECT_EQ(files.read("s.txt"), script_text);

  const std::string mesh = "v 0 0 0\nv 4 0 0\nv 0 0 3\nf 1 3 2\n";
  files.write("a.obj", mesh);
  files.write("a.level.txtpb", "meshes { path: 'a.obj' }");
  EXPECT_TRUE(refuses(server + "--level a.level.txtpb --record a.obj", "--record name the same"));
  EXPECT_EQ(files.read("a.obj"), mesh);

  ASSERT_EQ(shell("surefoot token keygen --out key && " + soak + "--record 1.csv"), 0);
  EXPECT_TRUE(refuses(server + "--key key --report key", "--report name the same"));
  EXPECT_TRUE(refuses("surefoot replay 1.csv --trace .", "--trace name the same"));
  EXPECT_TRUE(is_whole_recording("1.csv"));
}

TEST_F(ProgramOutputs, TextForAClosedStreamReachesNoFile) {
  for (const std::string& program : {server, soak}) {
    for (const char* closed : {"<&- >&- 2>&-", ">&- 2>&-", ">&-"}) {
      EXPECT_EQ(shell(program + "--record a.rec " + closed), 0) << program << closed;
      EXPECT_TRUE(is_whole_recording("a.rec")) << program << closed;
    }
  }
  EXPECT_TRUE(refuses("surefoot sim --script s.txt >&-", "standard output is closed"));
  files.write("a.tuning.txtpb", "gravity: 9");
  EXPECT_TRUE(refuses("surefoot asset show a.tuning.txtpb >&-", "cannot write to standard output"));
}

TEST_F(ProgramOutputs, AnExceptionFromTheGameEndsTheMatchCleanly) {
  for (const std::string callback : {"on_tick", "on_event", "observer"}) {
    ServerProcess game({"--record", files.path("a.rec"), "--report", files.path(callback)},
                       {"THROW_FROM=" + callback}, throwing_server);
    EXPECT_TRUE(ends_with(1, "stopped after an error", "surefoot-client", game.connect({})));
    EXPECT_EQ(game.wait(), 1);
    EXPECT_PRED2(mentions, game.log(), callback + " threw: out of ammo");
    EXPECT_TRUE(is_whole_recording("a.rec"));
    EXPECT_GT(figure(files.read(callback), "ticks"), 0);
  }
  EXPECT_TRUE(ends_with(1, "on_start threw: out of ammo", throwing_server,
                        {"--port", "0", "--record", script}, {"THROW_FROM=on_start"}));
  EXPECT_EQ(files.read("s.txt"), script_text);
}

}  // namespace
}  // namespace surefoot
