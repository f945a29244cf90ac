// Shoves by effect, and classes, in a soak.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>

#include "server/src/match/options/match_options.hpp"
#include "tests/files/scratch.hpp"
#include "tests/session/stories.hpp"
#include "tools/testing/src/soak/html.hpp"
#include "tools/testing/src/soak/verdict.hpp"

namespace surefoot::test {
namespace {

using detail::SoakPlan;
using detail::SoakResult;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

SoakPlan strict_plan() {
  return {.game = game_on(), .link = lagging, .clients = 3, .duration = 4s, .strict = true};
}

SoakPlan shoved() {
  SoakPlan plan = strict_plan();
  plan.shove_every = 100ms;
  plan.shove_by = detail::ShoveBy::effect;
  return plan;
}

Overrides walking_at(float speed) {
  Overrides made;
  made.set(field::walk_speed, speed);
  return made;
}

TEST(SoakEffects, EveryShoveRunsBeforeTheClientsLeaveAndIsOnThePage) {
  SoakPlan plan = shoved();
  detail::SoakLog log(plan);
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  const nlohmann::json report = detail::report_json(plan, result);
  EXPECT_GT(result.shoves, 80U);
  EXPECT_EQ(report["effects_sent"], result.shoves);
  EXPECT_EQ(report["effects_run"], result.shoves);
  EXPECT_EQ(report["effects_forced"], 0);
  EXPECT_EQ(report["corrections"], 0);
  const double round_trip_ms = std::chrono::duration<double, std::milli>(lagging.rtt).count();
  EXPECT_NEAR(report["effect_delay_ms_p50"].get<double>(), round_trip_ms + 50, 50);
  const std::string page = detail::html_report(plan, result, log);
  EXPECT_THAT(page, HasSubstr(std::to_string(result.shoves) + " run, 0 forced"));
  EXPECT_THAT(page, HasSubstr("Delay of effects"));
}

TEST(SoakEffects, AScriptKeepsToItsOfflinePathThroughShovesAndWithItsClass) {
  SoakPlan plan = shoved();
  plan.classes = {walking_at(2), walking_at(3)};
  plan.shove_every = 700ms;
  plan.script = *Script::parse("0 move 1 0\n3 end");
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_GE(result.server.effects_run, 9U);
  EXPECT_EQ(result.script_ticks, 3U * 180);
}

TEST(SoakEffects, OneThatIsNeverReportedFailsTheSoak) {
  SoakPlan plan = strict_plan();
  plan.game.on_tick = [](Server& server) {
    if (server.tick() != 10) return;
    const CharacterId bot = *server.spawn(spawn_state(server.world(), {}));
    EXPECT_TRUE(server.apply(bot, effect::launch, bytes_of(Vec3{})) && server.despawn(bot));
    for (ServerEvent lost; server.poll(lost);) continue;
  };
  EXPECT_THAT(detail::run_soak(plan)->faults,
              ElementsAre("1 effects neither ran nor were dropped"));
}

TEST(SoakClasses, PlayersGetThemInTurnAndKeepThemWhenTheGameRespawnsThem) {
  SoakPlan plan = strict_plan();
  plan.classes = {walking_at(2), walking_at(3)};
  std::map<ClientId, std::set<float>> speeds;
  std::set<CharacterId> lives;
  plan.game.config.observer = [&](const Change& change) {
    if (change.kind != Change::Kind::moved) return;
    speeds[change.owner].insert(change.world.tuning->get(field::walk_speed));
    lives.insert(change.character);
  };
  plan.game.on_tick = [&](Server& server) {
    if (server.tick() != 120) return;
    for (const auto& [client, seen] : speeds) {
      EXPECT_TRUE(server.despawn(server.character(client)));
      EXPECT_TRUE(server.spawn(spawn_state(server.world(), {}), client));
    }
  };
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_EQ(lives.size(), 6U);
  std::multiset<float> all;
  for (const auto& [client, seen] : speeds) all.insert(seen.begin(), seen.end());
  EXPECT_THAT(all, ElementsAre(2, 2, 3));
}

TEST(SoakClasses, OneThatContradictsTheMatchsTuningOrAnUnknownShoveIsRefused) {
  const Scratch folder;
  const cli::MatchOptions options{
      .class_files = {folder.write("short.tuning.txtpb", "stand_height: 1.5")}};
  Game game;
  EXPECT_TRUE(options.load(game));
  Tuning tuning = game.rules.initial<Scope::tuning>();
  tuning.set(field::crouch_height, 1.6F);
  game.config.tuning = tuning;
  EXPECT_THAT(options.load(game).status().message(),
              HasSubstr("short.tuning.txtpb: with the match's tuning"));
  EXPECT_THAT(cli::MatchOptions{.shove_by = "push"}.load({}).status().message(),
              HasSubstr("edit or effect"));
}

}  // namespace
}  // namespace surefoot::test
