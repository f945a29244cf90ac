#include <gtest/gtest.h>

#include "surefoot/mesh_level.hpp"
#include "surefoot/step.hpp"
#include "tests/files/scratch.hpp"
#include "tools/testing/src/soak/html.hpp"

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

Game game_on_a_floor(const std::string& name = "floor") {
  LevelDef def{.name = name, .spawns = {Spawn{}}};
  add_box(def, {{0, -1, 0}, {200, 2, 200}});
  return {.name = name, .level = *make_level(def)};
}

int soak(const std::vector<std::string>& words, const Game& game = game_on_a_floor()) {
  std::vector<const char*> argv = {"game", "--clients", "2"};
  for (const std::string& word : words) argv.push_back(word.c_str());
  return soak_main(static_cast<int>(argv.size()), argv.data(), game);
}

TEST(SoakReport, TheVerdictComesFirstThenTheMapThenTheTimelines) {
  const Scratch scratch;
  ASSERT_EQ(
      soak({"--duration=3", "--rtt=100", "--shove-every=2", "--html", scratch.path("a.html")}), 0);
  const std::string page = scratch.read("a.html");
  std::size_t at = 0;
  for (const char* part :
       {"<h1>PASS", "<th>diverged<td>0 of 2 clients", "<th>remote error<td>", "a server edit (2)",
        "data:image/bmp", "<circle", "Predicted and true", "<h3>Mode", "<h3>Round trip", "<h3>Lead",
        "<h3>Bandwidth", "<h3>Server tick"}) {
    at = page.find(part, at);
    ASSERT_NE(at, std::string::npos) << part;
  }
  EXPECT_FALSE(mentions(page, "<script"));
  EXPECT_FALSE(mentions(page, "http:") || mentions(page, "https:"));
}

TEST(SoakReport, TheTimelinesAgreeWithTheLinkAndTheVerdict) {
  SoakPlan plan{.game = game_on_a_floor(), .link = {.rtt = 200ms}, .clients = 3, .duration = 10s};
  const SoakLog log(plan);
  const auto result = run_soak(plan);
  const auto whole = [](const Series& series) {
    Series::Bucket all;
    for (const Series::Bucket& bucket : series.buckets()) all.merge(bucket);
    return all;
  };
  const Timelines& lines = log.timelines();
  EXPECT_EQ(lines.seconds, 10);
  EXPECT_NEAR(whole(lines.round_trip_ms).mean(), 200, 25);
  EXPECT_NEAR(whole(lines.up_kb).mean() * 1000 / result->bytes_up_per_s, 1, 0.1);
  EXPECT_NEAR(whole(lines.down_kb).mean() * 1000 / result->bytes_down_per_s, 1, 0.1);
  EXPECT_NEAR(whole(lines.tick_ms).count, 600, 2);
  EXPECT_NEAR(whole(lines.mode_ticks.at(0)).sum, static_cast<double>(result->server.mode_ticks[0]),
              40);
}

TEST(SoakReport, AClientWithOtherRulesFailsAndItsCorrectionsAreMarked) {
  const auto rules_with = [](Hook on_move) {
    Rules rules;
    rules.add_hook(Phase::before_mode, on_move);
    return rules;
  };
  SoakPlan plan{.game = game_on_a_floor(), .clients = 1, .duration = 2s};
  plan.game.rules = rules_with({[](Step&, const void*) noexcept {}});
  plan.rules_of = [&](int) {
    return rules_with(
        {[](Step& step, const void*) noexcept { step.tuning().set(field::acceleration, 30); }});
  };
  SoakLog log(plan);
  const auto result = run_soak(plan);
  const std::string page = html_report(plan, *result, log);
  EXPECT_TRUE(mentions(page, "<h1>FAIL"));
  EXPECT_TRUE(mentions(page, "<li>client 1 had"));
  EXPECT_TRUE(
      mentions(page, "correction: unexplained (" + std::to_string(result->clients.unexplained)));
  EXPECT_TRUE(mentions(page, ": unexplained. Predicted and true: position"));
}

TEST(SoakReport, ARunInWhichNobodyConnectsStillMakesASoundPage) {
  SoakPlan plan{.game = game_on_a_floor(), .link = {.loss = 1}, .clients = 1, .duration = 100ms};
  SoakLog log(plan);
  const auto result = run_soak(plan);
  const std::string page = html_report(plan, *result, log);
  EXPECT_TRUE(mentions(page, "no client made a move"));
  const std::string charts = page.substr(page.find("Over time"));
  EXPECT_FALSE(mentions(charts, "nan") || mentions(charts, "inf"));
}

TEST(SoakReport, NamesStayText) {
  const Scratch scratch;
  const std::string script = scratch.write("<u>\"it's\"&.txt", "0 move 1 0\n");
  ASSERT_EQ(soak({"--duration=1", "--script", script, "--html", scratch.path("a.html")},
                 game_on_a_floor("</title><u>\xff")),
            0);
  const std::string page = scratch.read("a.html");
  EXPECT_TRUE(mentions(page, "&#60;u&#62;&#34;it&#39;s&#34;&#38;.txt"));
  EXPECT_TRUE(mentions(page, "&#60;/title&#62;&#60;u&#62;\\xff"));
  EXPECT_FALSE(mentions(page, "<u>"));
}

TEST(SoakReport, ABadPathIsRefusedBeforeAVeryLongRun) {
  const Scratch scratch;
  const std::string months = "--duration=1e7";
  const std::string script = scratch.write("walk.txt", "0 move 1 0\n");
  EXPECT_EQ(soak({months, "--html", scratch.path("walk.txt/a.html")}), 2);
  EXPECT_EQ(soak({months, "--html", scratch.path()}), 2);
  EXPECT_EQ(soak({months, "--html", scratch.path("./walk.txt"), "--script", script}), 2);
  EXPECT_EQ(soak({months, "--html", scratch.path("a"), "--report", scratch.path("a")}), 2);
  EXPECT_EQ(soak({months, "--html", scratch.path("a"), "--sweep-rtt=0,100"}), 2);
  EXPECT_EQ(scratch.entries(), 1);
  EXPECT_EQ(scratch.read("walk.txt"), "0 move 1 0\n");
}

}  // namespace
}  // namespace surefoot::detail
