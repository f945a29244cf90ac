#include <csignal>

#include "shared/src/program/clock.hpp"
#include "surefoot/enet.hpp"
#include "tests/programs/process.hpp"
#include "tools/testing/src/relay/relay.hpp"

namespace surefoot {
namespace {

std::string loopback(std::uint16_t port) { return "127.0.0.1:" + std::to_string(port); }

TEST(ClientProgram, AScriptGivesTheSameTraceAtBothEndsAndOffline) {
  Scratch files;
  const auto script = files.write("dive.txt", "0 move 1 0\n0 press crouch\n30t end\n");
  ServerProcess server({"--trace", files.path("served"), "--report", files.path("server.json")});
  ASSERT_TRUE(ends_with(0, "", "surefoot-client",
                        server.connect({"--script", script, "--trace", files.path("client.csv"),
                                        "--report", files.path("client.json")})));
  ASSERT_EQ(server.stop(), 0);
  Process offline("surefoot", {"sim", "--script", script});
  ASSERT_EQ(offline.wait(), 0);

  EXPECT_EQ(files.read("client.csv"), offline.output());
  EXPECT_EQ(files.read("served/1.csv"), offline.output());
  EXPECT_EQ(figure(files.read("client.json"), "requests_sent"), 1);
  EXPECT_EQ(figure(files.read("client.json"), "requests_run"), 1);
  EXPECT_EQ(figure(files.read("server.json"), "requests_run"), 1);
  EXPECT_EQ(figure(files.read("server.json"), "moves_simulated"), 30);
}

TEST(ClientProgram, EachOfManyBotsPlaysItsWholeDurationAtTheServersRate) {
  Scratch files;
  ServerProcess server({"--tick-rate", "100", "--threads", "2", "--report", files.path("s.json")});
  Process bots("surefoot-client",
               server.connect({"--count", "8", "--duration", "0.3", "--report", "-"}));
  ASSERT_EQ(bots.wait(), 0) << bots.log();
  ASSERT_EQ(server.stop(), 0);
  EXPECT_EQ(figure(bots.output(), "moves_made"), 8 * 30);
  EXPECT_EQ(figure(files.read("s.json"), "moves_simulated"), 8 * 30);
}

TEST(ClientProgram, ASignalMakesItLeavePolitely) {
  ServerProcess server;
  Process client("surefoot-client", server.connect({}));
  ASSERT_TRUE(client.logs("connected"));
  client.signal(SIGINT);
  EXPECT_EQ(client.wait(), 0) << client.log();
  EXPECT_TRUE(server.logs("client 1 left\n"));
}

TEST(ClientProgram, AServerThatNeverAnswersIsNamed) {
  const auto deaf = EnetHost::listen("127.0.0.1", 0, 1);
  const std::string address = loopback(deaf->port());
  EXPECT_TRUE(ends_with(1, address, "surefoot-client", {"--connect", address}));
}

TEST(ClientProgram, AfterALongSilenceItKeepsItsCharacterFromANewPort) {
  ServerProcess server;
  detail::Relay relay(server.port());
  ASSERT_TRUE(relay.add({}, cli::steady_now()));
  Process client("surefoot-client",
                 {"--connect", loopback(relay.port(0)), "--duration", "2", "--report", "-"});
  const auto relay_until = [&](const std::function<bool()>& holds) {
    return eventually([&] { return relay.pump(cli::steady_now()), holds(); });
  };
  ASSERT_TRUE(relay_until([&] { return relay.traffic().bytes_up > 2000; }));
  relay.set_link(0, {.loss = 1});
  ASSERT_TRUE(relay_until([&] { return mentions(client.log(), "reconnecting"); }));
  relay.set_link(0, {});
  ASSERT_TRUE(relay_until([&] { return client.has_ended(); }));

  EXPECT_EQ(client.wait(), 0) << client.log();
  EXPECT_GE(figure(client.output(), "reconnects"), 1);
  EXPECT_TRUE(server.logs("client 1 is heard again"));
  EXPECT_FALSE(mentions(server.log(), "client 2"));
}

TEST(ClientProgram, BadInputIsNamedBeforeItConnects) {
  Scratch files;
  ServerProcess server;
  const auto refuses = [&](const std::string& words, const Words& options) {
    return ends_with(2, words, "surefoot-client", server.connect(options));
  };
  EXPECT_TRUE(refuses("needs a port", {"--connect", "127.0.0.1"}));
  EXPECT_TRUE(refuses("needs a port", {"--connect", "127.0.0.1:70000"}));
  EXPECT_TRUE(refuses("bad.txt:2", {"--script", files.write("bad.txt", "\n0 press sprnt\n")}));
  EXPECT_TRUE(refuses("not a token", {"--token", files.write("notes", "hello")}));
  EXPECT_TRUE(refuses("as many --token", {"--token", files.path("notes"), "--count", "2"}));
  EXPECT_TRUE(refuses("absent/t.csv", {"--trace", files.path("absent/t.csv")}));
  EXPECT_FALSE(mentions(server.log(), "client"));
}

}  // namespace
}  // namespace surefoot
