// A server without the mesh importer, run as its operator runs it.
#include <csignal>
#include <filesystem>
#include <string>

#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

class CookedServer : public testing::Test {
 protected:
  Scratch files;
  std::string mesh = files.write("deck.obj", "v -9 3 -9\nv -9 3 9\nv 9 3 9\nv 9 3 -9\nf 1 2 3 4\n");
  std::string level = files.write(
      "deck.level.txtpb", "meshes { path: \"deck.obj\" }\nspawns { position: [0, 3, 0] }\n");
};

TEST_F(CookedServer, PlaysACookedLevelWithAClientThatReadsTheMesh) {
  const std::string cooked = files.path("shipped/deck.level.binpb");
  std::filesystem::create_directory(files.path("shipped"));
  ASSERT_EQ(Process("surefoot", {"asset", "cook", level, cooked}).wait(), 0);

  Process server("cooked-server", {"--port", "0", "--wait-limit", "1000", "--level", cooked});
  ASSERT_TRUE(eventually([&] { return server.output().ends_with('\n') || server.has_ended(); }));
  const std::string banner = server.output();
  ASSERT_PRED2(mentions, banner, "127.0.0.1:") << server.log();
  const std::string port = std::to_string(std::stoi(banner.substr(banner.rfind(':') + 1)));

  Process client("surefoot-client", {"--connect", "127.0.0.1:" + port, "--level", level, "--script",
                                     files.write("walk.txt", "0 move 1 0\n0.5 end\n"), "--trace",
                                     files.path("walk.csv"), "--report", "-"});
  ASSERT_EQ(client.wait(), 0) << client.log();
  EXPECT_EQ(figure(client.output(), "corrections"), 0);
  EXPECT_TRUE(files.read("walk.csv").ends_with(",walking,stand\n")) << files.read("walk.csv");
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0) << server.log();
}

TEST_F(CookedServer, RefusesAMeshFileAndSaysToCookIt) {
  for (const std::string& file : {mesh, level}) {
    for (const char* words : {"deck.obj: this program reads no mesh", "surefoot asset cook"}) {
      EXPECT_TRUE(ends_with(2, words, "cooked-server", {"--port", "0", "--level", file}));
    }
  }
}

}  // namespace
}  // namespace surefoot
