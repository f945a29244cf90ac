// What a soak says that the link cost, and when `--strict` fails it.
#include "tools/testing/src/soak/verdict.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"
#include "tools/testing/src/rig/virtual_network.hpp"

namespace surefoot::test {
namespace {

using detail::SoakPlan;
using detail::SoakResult;
using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

SoakPlan roaming_plan() {
  return {.game = game_on(), .link = lagging, .clients = 2, .duration = 4s, .strict = true};
}

SoakPlan scripted(Name lines) {
  SoakPlan plan = roaming_plan();
  plan.script = *Script::parse(lines);
  return plan;
}

/// Cuts the first client's uplink for a second, when it has made 60 moves.
void add_outage(SoakPlan& plan) {
  plan.on_join = [](int client, detail::Seat& seat) {
    if (client != 1) return;
    seat.before_advance([&seat, done = false](Time) mutable {
      if (done || seat.client().stats().moves_made < 60) return;
      done = true;
      static_cast<detail::VirtualSeat&>(seat).up().cut(1s);
    });
  };
}

TEST(SoakVerdict, ALinkWithinTheWaitLimitCostsNothing) {
  SoakPlan plan = roaming_plan();
  plan.link = lossy;
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_THAT(detail::verdict_text(plan, result),
              EndsWith("and the link caused no filled tick or correction.\n"));
  const nlohmann::json report = detail::report_json(plan, result);
  EXPECT_GT(report.at("moves_exact"), 300);
  EXPECT_EQ(report.at("moves_exact"), report.at("moves_simulated"));
  EXPECT_EQ(report.at("correction_m_max"), 0);
  EXPECT_EQ(report.at("unexplained"), report.at("corrections_unexplained"));
}

/// Twice a second a character pokes everyone that it sees, as hard as this says.
struct Poker {
  Rules rules() const {
    Rules made;
    made.add_effect("poke", sizeof force, {});
    made.add_hook(Phase::after_mode, hook<&Poker::poke>(this));
    return made;
  }
  void poke(Step& step) const {
    if (step.tick() % 30 != 0) return;
    for (const Seen& other : step.others_within(step.capsule().feet, 500))
      step.apply(other.character, kind, bytes_of(force));
  }

  float force = 1;
  EffectId kind = rules().find_effect("poke").value_or(EffectId{});
};

TEST(SoakVerdict, HitsThatTheServerGrantsAreCounted) {
  const Poker poker;
  SoakPlan plan = roaming_plan();
  plan.game.rules = poker.rules();
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  const nlohmann::json report = detail::report_json(plan, result);
  EXPECT_GT(report.at("hits_seen"), 8);
  EXPECT_EQ(report.at("hits_granted"), report.at("hits_seen"));
}

TEST(SoakVerdict, AHitThatTheServerJudgesOtherwiseFailsAStrictSoak) {
  const Poker poker;
  const Poker harder{.force = 2};
  SoakPlan plan = roaming_plan();
  plan.game.rules = poker.rules();
  plan.rules_of = [&](int client) { return (client == 1 ? harder : poker).rules(); };
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, Contains(HasSubstr("hits that a shooter saw and was not granted")));
  EXPECT_GT(result.hits.granted, 3U);
  EXPECT_GT(result.hits.seen, result.hits.granted + 3);
}

TEST(SoakVerdict, HitsAfterTheShootersLastMoveAreCancelled) {
  const Poker poker;
  SoakPlan plan = roaming_plan();
  plan.game.rules = poker.rules();
  plan.game.on_tick = [](Server& server) {
    if (server.tick() == 148) (void)server.despawn(CharacterId{1});
  };
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_EQ(result.hits.cancelled, 1U);  // that of tick 150
}

TEST(SoakVerdict, OthersAreDrawnLaterByHalfTheRoundTrip) {
  const auto delay_at = [](Time round_trip) {
    SoakPlan plan = roaming_plan();
    plan.link = {.rtt = round_trip};
    return detail::run_soak(plan)->remote_delay_ms.percentile(0.5);
  };
  // One snapshot interval, half a tick of margin, and up to a tick until the client's next frame.
  EXPECT_NEAR(delay_at(0ms), 67, 10);
  EXPECT_NEAR(delay_at(200ms), 167, 10);
}

TEST(SoakVerdict, AnOutageIsPricedAndFailsOnlyAStrictSoak) {
  SoakPlan plan = scripted("0 move 1 0\n0 press sprint\n");
  add_outage(plan);
  EXPECT_THAT(
      detail::run_soak(plan)->faults,
      ElementsAre(HasSubstr("client 1 left its script's offline path"), HasSubstr("filled ticks"),
                  HasSubstr("corrections that no edit explains")));
  plan.strict = false;
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_TRUE(result.passed());
  EXPECT_LT(result.moves_exact, result.server.moves_simulated);
  EXPECT_GT(result.correction_m_max, 1);
  EXPECT_GT(result.script_error_m_max, 1);
  EXPECT_THAT(detail::pass_text(result),
              AllOf(HasSubstr("but the link cost"), HasSubstr("filled ticks"),
                    HasSubstr("off the offline path")));
}

TEST(SoakVerdict, AShoveIsNoCostOfTheLinkButIsNotPredicted) {
  SoakPlan plan = scripted("0 move 1 0\n");
  plan.shove_every = 2s;
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_LT(result.moves_exact, result.server.moves_simulated);
  EXPECT_GT(result.correction_m_max, 0.1);
  EXPECT_NEAR(static_cast<double>(result.script_ticks), 2 * 120, 4);
}

TEST(SoakVerdict, AScriptOnAMovingDeckMatchesItsOfflineRun) {
  SoakPlan plan = scripted("0 move 0.1 0\n1 press crouch\n2 end\n");
  LevelDef def{.platforms = {{{6, 0.3F, 6}, {{0, 0.15F, 0}, {20, 0.15F, 0}}, 20}},
               .spawns = {{{0, 0.3F, 0}}}};
  add_box(def, {{0, -0.5F, 0}, {100, 1, 100}});
  plan.game.level = *make_level(def);
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_EQ(result.script_ticks, 2 * 120);
}

TEST(SoakVerdict, AShotPastTheRewindLimitFailsAStrictSoak) {
  SoakPlan plan = roaming_plan();
  detail::Shooting shooting(plan.game.rules);
  plan.shooting = &shooting;
  plan.link = {.rtt = 900ms};
  plan.duration = 10s;
  EXPECT_THAT(detail::run_soak(plan)->faults,
              ElementsAre(HasSubstr("shots that the ends judged differently")));
}

// The two states are alike again on the next tick, so no correction ever shows it.
TEST(SoakVerdict, AMispredictionThatNeedsNoCorrectionStillDiverges) {
  const auto rules_with = [](Hook on_move) {
    Rules rules;
    rules.add_hook(Phase::after_mode, on_move);
    return rules;
  };
  SoakPlan plan = roaming_plan();
  plan.game.rules = rules_with({[](Step&, const void*) noexcept {}});
  plan.rules_of = [&](int) {
    return rules_with({[](Step& step, const void*) noexcept {
      if (step.tick() == 100) step.state().set(field::facing_pitch, 77);
    }});
  };
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_EQ(result.diverged, 2);
  EXPECT_THAT(result.faults, Contains(AllOf(HasSubstr("on tick 100"), HasSubstr("facing_pitch"))));
}

TEST(SoakVerdict, RequestsThatEndWithTheirCharacterStayOnTheCount) {
  SoakPlan plan = scripted("0 request prone\n2t loop\n");
  plan.game.on_tick = [](Server& server) {
    if (server.tick() == 120) (void)server.despawn(CharacterId{1});
  };
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, IsEmpty());
  EXPECT_GT(result.requests_dropped, 0);
  EXPECT_EQ(result.clients.requests_sent, result.server.requests_run + result.requests_dropped);
}

TEST(SoakVerdict, WarnsOfARefusedHitFromOneOfTheServersEntities) {
  SoakPlan plan = roaming_plan();
  plan.duration = 1s;
  const EntityHook misfire{[](EntityStep& it, const void*) noexcept {
    if (it.entity().age == 0) it.apply(CharacterId{1}, effect::launch, bytes_of(9.0F));
  }};
  const KindId dud = plan.game.rules.add_kind({.name = "dud", .run = misfire});
  plan.game.on_tick = [dud](Server& server) {
    if (server.stats().entities_spawned > 0) return;
    EXPECT_TRUE(server.spawn_entity(dud, {}));
  };
  SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(detail::verdict_text(plan, result),
              AllOf(HasSubstr("moves refused: 1."), HasSubstr("PASS")));
  EXPECT_THAT(detail::sweep_row(plan, result), HasSubstr("moves refused: 1."));
  result.server.moves_refused = 0;
  EXPECT_THAT(detail::verdict_text(plan, result), testing::Not(HasSubstr("refused")));
}

}  // namespace
}  // namespace surefoot::test
