// The example programs, run as a reader runs them.
#include <csignal>

#include "parkour.hpp"
#include "surefoot/enet.hpp"
#include "tests/game_api/match.hpp"
#include "tests/programs/process.hpp"

namespace surefoot::story {
namespace {

TEST(OwnSoak, TakesTheOptionsAndGivesTheReportAndVerdict) {
  const Scratch folder;
  Process soak("parkour-soak", {"--clients", "4", "--duration", "30", "--rtt", "150", "--loss",
                                "10", "--self-check", "--report", folder.path("report.json")});
  EXPECT_EQ(soak.wait(), 0) << soak.output() << soak.log();
  for (const char* words : {"PASS", "wall_run", "mantle"}) EXPECT_TRUE(says(soak.output(), words));
  EXPECT_EQ(figure(folder.read("report.json"), "corrections"), 0);
  EXPECT_GT(figure(folder.read("report.json"), "requests_run"), 10);
}

TEST(OwnSoak, TheShooterPassesWithKillsShovesAndPlayersComingAndGoing) {
  Process soak("shooter-soak", {"--clients", "12", "--duration", "60", "--rtt", "150", "--loss",
                                "10", "--self-check", "--shove-every", "5", "--churn", "20"});
  EXPECT_EQ(soak.wait(), 0) << soak.output() << soak.log();
  EXPECT_TRUE(says(soak.output(), " kills"));
  EXPECT_FALSE(says(soak.output(), " 0 kills"));
}

TEST(OwnSoak, TheArenaHasNoCorrectionAndEveryHitThatWasSeenIsGranted) {
  const Scratch folder;
  Process soak("arena-soak",
               {"--clients", "12", "--duration", "20", "--rtt", "300", "--jitter", "20", "--loss",
                "20", "--strict", "--self-check", "--report", folder.path("report.json")});
  EXPECT_EQ(soak.wait(), 0) << soak.output() << soak.log();
  const std::string report = folder.read("report.json");
  EXPECT_EQ(figure(report, "corrections"), 0);
  EXPECT_GT(figure(report, "entities_spawned"), 70);
  EXPECT_GT(figure(report, "hits_seen"), 40);
  EXPECT_EQ(figure(report, "hits_granted"), figure(report, "hits_seen"));
}

TEST(OwnServer, RunsTheGamesRulesForAClientOverEnet) {
  Process server("parkour-server", {"--port", "0", "--wait-limit", "1000"});
  ASSERT_TRUE(eventually([&] { return server.output().ends_with('\n'); })) << server.log();
  const std::string banner = server.output();
  const auto port = static_cast<std::uint16_t>(std::stoi(banner.substr(banner.rfind(':') + 1)));

  const Parkour parkour;
  Result<EnetHost> host = EnetHost::client();
  const Result<PeerId> peer = host->connect("127.0.0.1", port);
  ASSERT_TRUE(works(peer.status()));
  Client client(parkour.rules, parkour.game().level.value_or(Level{}), {.peer = *peer});
  client.set_pilot(script_of("0 request dash\n10t end", parkour.rules).play());
  Log<ClientEvent> log;
  ASSERT_TRUE(eventually([&] {
    const Time now = std::chrono::steady_clock::now().time_since_epoch();
    for (Packet packet; host->poll(packet);) client.receive(now, packet);
    client.advance(now);
    for (Packet packet; client.poll(packet);) host->send(packet);
    host->flush();
    for (ClientEvent event; client.poll(event);) log.all.emplace_back(event);
    return !log.of(OnClient::disconnected).empty();
  }));
  ASSERT_EQ(log.of(OnClient::despawned).size(), 1U) << log.all.back().words;
  EXPECT_TRUE(log.of(OnClient::despawned)[0].finished);
  EXPECT_EQ(log.of(OnClient::outcome).size(), 1U);
  EXPECT_EQ(client.stats().unexplained, 0U);

  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0) << server.log();
}

std::string read(const std::filesystem::path& path) {
  std::ifstream file(std::filesystem::path(SUREFOOT_TEST_DIR "/../docs") / path);
  EXPECT_TRUE(file) << path;
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(Tutorial, ShowsTheFilesThatTheBuildCompiles) {
  const std::string page = read("tutorial.md");
  for (const std::string file : {"tutorial/CMakeLists.txt", "abilities/dash.hpp",
                                 "tutorial/play.cpp", "tutorial/soak.cpp"}) {
    EXPECT_TRUE(mentions(page, "\n" + read("examples/" + file) + "```\n")) << file;
  }
}

TEST(Tutorial, ShowsWhatItsProgramsPrint) {
  const std::string page = read("tutorial.md");
  Process play("dash-play", {});
  EXPECT_EQ(play.wait(), 0);
  EXPECT_TRUE(mentions(page, "```text\n" + play.output() + "```\n")) << play.output();

  Process soak("dash-soak", {"--clients", "8", "--duration", "30", "--rtt", "150", "--loss", "10",
                             "--self-check"});
  EXPECT_EQ(soak.wait(), 0);
  for (const std::string line : {"  corrections   0 after 0 shoves", "PASS: every client ended"}) {
    EXPECT_TRUE(says(soak.output(), line));
    EXPECT_TRUE(mentions(page, line)) << line;
  }
}

TEST(RocketTutorial, ShowsTheFilesThatTheBuildCompiles) {
  const std::string page = read("tutorial-rocket.md");
  for (const std::string file :
       {"CMakeLists.txt", "launcher.hpp", "jump.cpp", "soak.cpp", "play.cpp"}) {
    EXPECT_TRUE(mentions(page, "\n" + read("examples/rocket_jump/" + file) + "```\n")) << file;
  }
}

TEST(RocketTutorial, ShowsWhatItsProgramsPrint) {
  const std::string page = read("tutorial-rocket.md");
  Process jump("rocket-jump", {});
  EXPECT_EQ(jump.wait(), 0);
  EXPECT_TRUE(mentions(page, "```text\n" + jump.output() + "```\n")) << jump.output();

  Process soak("rocket-soak", {"--clients", "8", "--duration", "20", "--rtt", "150", "--loss", "10",
                               "--strict", "--self-check"});
  EXPECT_EQ(soak.wait(), 0) << soak.output();
  for (const std::string line : {" seen by their shooters, ", "  corrections   0 after 0 shoves",
                                 "PASS: every client ended"}) {
    EXPECT_TRUE(says(soak.output(), line));
    EXPECT_TRUE(mentions(page, line)) << line;
  }
}

TEST(AbilityExamples, EachIsUnderAHundredLinesAndIncludesOnlyTheStep) {
  for (const std::string name : {"stamina", "dash", "wall_run", "mantle"}) {
    const std::string code = read("examples/abilities/" + name + ".hpp");
    EXPECT_LT(std::ranges::count(code, '\n'), 100) << name;
    EXPECT_EQ(code.find("<surefoot/"), code.find("<surefoot/step.hpp>")) << name;
    EXPECT_EQ(code.rfind("<surefoot/"), code.find("<surefoot/step.hpp>")) << name;
  }
}

}  // namespace
}  // namespace surefoot::story
