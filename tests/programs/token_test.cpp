#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

struct TokenCommand : testing::Test {
  Scratch files;

  std::string key(const std::string& name) const {
    EXPECT_TRUE(ends_with(0, "", "surefoot", {"token", "keygen", "--out", files.path(name)}));
    return files.path(name);
  }

  std::string token(const std::string& from, const std::string& player) const {
    EXPECT_TRUE(ends_with(0, "", "surefoot",
                          {"token", "issue", "--key", from, "--player", player, "--expires", "600",
                           "--out", from + ".token"}));
    return from + ".token";
  }
};

TEST_F(TokenCommand, SecretsAreForTheirOwnerAlone) {
  const std::string ours = key("ours");
  for (const std::string& path : {ours, token(ours, "7")}) {
    EXPECT_EQ(fs::status(path).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
}

TEST_F(TokenCommand, AKeyIsReplacedOnlyOnPurpose) {
  const std::string path = key("ours");
  const std::string before = files.read("ours");
  EXPECT_TRUE(ends_with(2, "--force", "surefoot", {"token", "keygen", "--out", path}));
  EXPECT_TRUE(ends_with(2, "holds a key", "surefoot",
                        {"token", "issue", "--key", path, "--player", "7", "--out", path}));
  EXPECT_EQ(files.read("ours"), before);
  EXPECT_TRUE(ends_with(0, "", "surefoot", {"token", "keygen", "--out", path, "--force"}));
  EXPECT_NE(files.read("ours"), before);
}

TEST_F(TokenCommand, OnlyOurTokenAdmitsAndOnlyOneClientAtATime) {
  const std::string ours = key("ours");
  const std::string ticket = token(ours, "7");
  ServerProcess server({"--key", ours});
  Process holder("surefoot-client", server.connect({"--token", ticket}));
  ASSERT_TRUE(holder.logs("connected"));
  EXPECT_TRUE(ends_with(1, "in use", "surefoot-client", server.connect({"--token", ticket})));
  EXPECT_TRUE(ends_with(1, "token", "surefoot-client", server.connect({})));
  EXPECT_TRUE(ends_with(1, "token", "surefoot-client",
                        server.connect({"--token", token(key("theirs"), "7")})));
  EXPECT_FALSE(mentions(server.log() + server.output(), files.read("ours").substr(15, 20)));
}

TEST_F(TokenCommand, ATokenForOneServerOpensNoOther) {
  const std::string ours = key("ours");
  const std::string path = files.path("token");
  const auto for_server = [&](const std::string& name) {
    return Words{"token", "issue", "--key", ours, "--player", "7", "--server", name, "--out", path};
  };
  EXPECT_TRUE(ends_with(2, "--server", "surefoot", for_server("")));
  EXPECT_FALSE(fs::exists(path));
  ASSERT_TRUE(ends_with(0, "", "surefoot", for_server("south")));
  ServerProcess server({"--key", ours, "--name", "north"});
  EXPECT_TRUE(ends_with(1, R"(for the server "south")", "surefoot-client",
                        server.connect({"--token", path})));
}

TEST_F(TokenCommand, APlayersIdStaysInsideItsJsonLogLine) {
  const std::string ours = key("ours");
  ServerProcess server({"--key", ours, "--json-logs"});
  Process client("surefoot-client", server.connect({"--token", token(ours, "a\"}\nb")}));
  EXPECT_TRUE(server.logs(
      R"("level":"info","event":"hello","message":"client 1 connected as player a\"}\\x0ab"})"));
}

}  // namespace
}  // namespace surefoot
