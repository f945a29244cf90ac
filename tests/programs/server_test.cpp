#include <csignal>

#include "server/src/dedicated/options.hpp"
#include "surefoot/enet.hpp"
#include "surefoot/recording.hpp"
#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

TEST(ServerProgram, OnSigtermItTellsItsClientsAndWritesItsFiles) {
  Scratch files;
  ServerProcess server({"--report", files.path("report.json")});
  Process client("surefoot-client", server.connect({}));
  ASSERT_TRUE(client.logs("connected"));
  EXPECT_EQ(server.stop(), 0);
  EXPECT_EQ(client.wait(), 1);
  EXPECT_TRUE(client.logs("the server was shut down"));
  EXPECT_GT(figure(files.read("report.json"), "tick_ms_p99"), 0);
}

TEST(ServerProgram, AFullMatchSaysSo) {
  ServerProcess server({"--max-players", "1"});
  Process first("surefoot-client", server.connect({}));
  ASSERT_TRUE(first.logs("connected"));
  EXPECT_TRUE(ends_with(1, "full", "surefoot-client", server.connect({})));
}

TEST(ServerProgram, SighupChangesTheTuningWithNoCorrectionAndABadFileChangesNothing) {
  Scratch files;
  const auto level = files.write("flat.level.txtpb",
                                 "boxes { center: [0, -0.5, 0] size: [200, 1, 200] }\n"
                                 "spawns { position: [0, 0, 0] }\n");
  ServerProcess server({"--level", level, "--tuning", files.write("t.tuning.txtpb", "#\n")});
  const auto script = files.write("run.txt", "0 move 1 0\n0 press sprint\n4 end\n");
  Process client("surefoot-client", server.connect({"--level", level, "--script", script, "--trace",
                                                    files.path("run.csv"), "--report", "-"}));
  ASSERT_TRUE(client.logs("connected"));
  files.write("t.tuning.txtpb", "sprint_speed: 9\n");
  server.signal(SIGHUP);
  ASSERT_TRUE(server.logs("applies from tick"));
  files.write("t.tuning.txtpb", "sprint_sped: 20\n");
  server.signal(SIGHUP);
  ASSERT_TRUE(server.logs("the old tuning stays"));

  ASSERT_EQ(client.wait(), 0);
  EXPECT_EQ(figure(client.output(), "corrections"), 0);
  EXPECT_TRUE(mentions(files.read("run.csv"), ",-7.5,walking"));
  EXPECT_TRUE(files.read("run.csv").ends_with(",-9,walking,stand\n"));
}

TEST(ServerProgram, WhatCannotWorkIsRefusedBeforeTheMatchStarts) {
  Scratch files;
  const auto refuses = [](const std::string& words, const std::string& option,
                          const std::string& value) {
    return ends_with(2, words, "surefoot-server", {"--port", "0", option, value});
  };
  const auto taken = EnetHost::listen("127.0.0.1", 0, 1);
  EXPECT_TRUE(refuses("in use", "--port", std::to_string(taken->port())));
  EXPECT_TRUE(refuses("absent/r.json", "--report", files.path("absent/r.json")));
  EXPECT_TRUE(refuses("cannot write traces", "--trace", files.write("a-file", "")));
  EXPECT_TRUE(refuses("not a key", "--key", files.write("notes", "hello")));
  EXPECT_TRUE(refuses("--max-players", "--max-players", "0"));
}

TEST(ServerProgram, OnlyAServerBeyondLoopbackWithNoKeyWarnsThatItIsOpen) {
  EXPECT_TRUE(mentions(cli::open_warning("0.0.0.0", false), "is open"));
  EXPECT_EQ(cli::open_warning("0.0.0.0", true), "");
  ServerProcess server({"--duration", "0.01"});
  EXPECT_EQ(server.wait(), 0);
  EXPECT_FALSE(mentions(server.log(), "is open"));
}

TEST(ServerProgram, ANameWithNoKeyIsWarnedOf) {
  ServerProcess server({"--name", "north", "--duration", "0.01"});
  EXPECT_EQ(server.wait(), 0);
  EXPECT_TRUE(mentions(server.log(), "--name does nothing without --key"));
}

TEST(ServerProgram, RecordingsOfBothEndsRerun) {
  Scratch files;
  ServerProcess server({"--shove-every", "0.1", "--record", files.path("match.rec")});
  ASSERT_TRUE(ends_with(0, "", "surefoot-client",
                        server.connect({"--duration", "0.5", "--record", files.path("mine.rec")})));
  ASSERT_EQ(server.stop(), 0);
  for (const std::string name : {"match.rec", "mine.rec"}) {
    const auto report = replay(files.path(name));
    ASSERT_TRUE(report) << report.status().message();
    EXPECT_GE(report->moves, 30);
    EXPECT_EQ(report->mismatches, 0);
    EXPECT_FALSE(report->cut_short);
  }
}

TEST(ServerProgram, AFullDiskStopsTheRecordingAndNotTheMatch) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP();
  ServerProcess server({"--record", "/dev/full"});
  EXPECT_TRUE(ends_with(0, "", "surefoot-client", server.connect({"--duration", "0.6"})));
  EXPECT_TRUE(server.logs("No space left"));
  EXPECT_EQ(server.stop(), 0);
}

TEST(ServerProgram, AStreamOfRubbishCostsOneLineOfLog) {
  Scratch files;
  ServerProcess server({"--report", files.path("report.json")});
  auto host = EnetHost::client();
  PeerId peer = *host->connect("127.0.0.1", server.port());
  int hang_ups = 0;
  const std::array<std::byte, 3> rubbish{std::byte{255}};
  ASSERT_TRUE(eventually([&] {
    Packet packet;
    while (host->poll(packet)) {
      if (packet.kind != PacketKind::close) continue;
      ++hang_ups;
      peer = *host->connect("127.0.0.1", server.port());
    }
    host->send({peer, PacketKind::unreliable, rubbish});
    host->flush();
    return hang_ups >= 5 && mentions(server.log(), "bad input");
  }));
  ASSERT_EQ(server.stop(), 0);
  EXPECT_GT(figure(files.read("report.json"), "malformed"), 1);
  EXPECT_EQ(server.log().find("bad input"), server.log().rfind("bad input"));
}

}  // namespace
}  // namespace surefoot
