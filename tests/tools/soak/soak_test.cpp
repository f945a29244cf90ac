// The soak passes what is sound, and names each fault that is planted in it.
#include "tools/testing/src/soak/soak.hpp"

#include <gmock/gmock.h>

#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"
#include "tools/testing/src/rig/virtual_network.hpp"
#include "tools/testing/src/soak/shooting.hpp"
#include "tools/testing/src/soak/verdict.hpp"

namespace surefoot::test {
namespace {

using detail::SoakPlan;
using detail::SoakResult;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

SoakPlan diving() {
  return {.game = game_on(),
          .bots = [](std::uint64_t, Client&) { return sprint_slide_dive().play(); },
          .link = lagging,
          .clients = 3,
          .duration = 5s};
}

SoakPlan roaming() {
  return {.game = detail::with_level({}), .link = lossy, .clients = 4, .duration = 10s};
}

std::string verdict(const SoakPlan& plan) {
  return detail::verdict_text(plan, *detail::run_soak(plan));
}

SoakPlan with_second_uplink(const std::function<void(Path&)>& plant) {
  SoakPlan plan = diving();
  plan.on_join = [plant](int client, detail::Seat& seat) {
    if (client == 2) plant(static_cast<detail::VirtualSeat&>(seat).up());
  };
  return plan;
}

Rules with_walk_speed(const float& speed) {
  Rules rules;
  rules.add_hook(Phase::before_mode, {[](Step& step, const void* user) noexcept {
                                        step.tuning().set(field::sprint_speed,
                                                          *static_cast<const float*>(user));
                                      },
                                      &speed});
  return rules;
}

TEST(Soak, PassesASoundMatch) {
  EXPECT_THAT(verdict(diving()), AllOf(HasSubstr("3 sent, 3 run"), HasSubstr("PASS")));
}

TEST(Soak, NamesAClientWhoseHooksDiffer) {
  static constexpr float right = 7.5F;
  static constexpr float wrong = 7.6F;
  SoakPlan plan = diving();
  plan.duration = 1s;
  plan.game.rules = with_walk_speed(right);
  plan.rules_of = [](int client) { return with_walk_speed(client == 2 ? wrong : right); };
  EXPECT_THAT(verdict(plan), AllOf(HasSubstr("FAIL"), HasSubstr("client 2 had"),
                                   HasSubstr("other rules"), HasSubstr("velocity"),
                                   HasSubstr("client 2 diverged"), Not(HasSubstr("client 1"))));
}

TEST(Soak, NamesAClientWhoseRulesAreRefused) {
  SoakPlan plan = diving();
  plan.rules_of = [](int client) {
    Rules rules;
    if (client == 3) rules.add_flag("fly");
    return rules;
  };
  EXPECT_THAT(
      verdict(plan),
      HasSubstr("client 3 was refused or cut off: the rules differ: only the client has flag fly"));
}

TEST(Soak, NamesADroppedRequest) {
  const SoakPlan plan = with_second_uplink([](Path& uplink) {
    rewrite_moves(
        uplink,
        [](wire::Moves& moves) {
          moves.clear_requests();
          moves.clear_requests_made();
        },
        [](const Packet& packet) { return type_of(packet) != wire::REQUEST; });
  });
  EXPECT_THAT(verdict(plan), AllOf(HasSubstr("FAIL"), HasSubstr("client 2 lost a request"),
                                   Not(HasSubstr("client 1"))));
}

TEST(Soak, NamesADoubledRequest) {
  const SoakPlan plan = with_second_uplink([](Path& uplink) {
    uplink.filter([&uplink](const Packet& packet) {
      if (wire::Request again; type_of(packet) == wire::REQUEST &&
                               detail::unframe(packet.kind, packet.bytes).parse(again)) {
        again.set_id(again.id() + 1);
        inject(uplink, packet.peer, packet.kind, wire::REQUEST, again);
      }
      return true;
    });
  });
  EXPECT_THAT(verdict(plan), AllOf(HasSubstr("FAIL"), HasSubstr("client 2 doubled a request"),
                                   Not(HasSubstr("client 1"))));
}

TEST(Soak, DoesNotPassWhenNobodyCouldPlay) {
  SoakPlan plan = diving();
  plan.link.loss = 1;
  EXPECT_THAT(verdict(plan), HasSubstr("no client made a move"));
}

TEST(Soak, ASeedRepeatsExactlyAndAShoveCostsOneCorrection) {
  SoakPlan plan = roaming();
  plan.shove_every = 2s;
  const SoakResult first = *detail::run_soak(plan);
  const SoakResult again = *detail::run_soak(plan);
  ++plan.seed;
  EXPECT_TRUE(first.passed());
  EXPECT_EQ(first.shoves, 16);
  EXPECT_EQ(first.clients.corrections, first.shoves);
  EXPECT_EQ(first.server.mode_ticks, again.server.mode_ticks);
  EXPECT_EQ(first.bytes_down_per_s, again.bytes_down_per_s);
  EXPECT_NE(first.server.mode_ticks, detail::run_soak(plan)->server.mode_ticks);
}

TEST(Soak, ClientsComeAndGoAndShootersAgreeWithTheServer) {
  SoakPlan plan = roaming();
  plan.game = game_on();
  detail::Shooting shooting(plan.game.rules);
  plan.shooting = &shooting;
  plan.churn_every = 2s;
  plan.game.config.player_contact = true;
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, testing::IsEmpty());
  EXPECT_EQ(result.clients_played, 8);
  EXPECT_EQ(result.clients.corrections, 0);
  EXPECT_GT(result.shots.hit, 10);
  EXPECT_EQ(result.shots.agreed, result.shots.fired);
  EXPECT_LT(result.remote_error_m.percentile(0.99), 0.15);
}

TEST(Soak, RunsOverRealEnet) {
  SoakPlan plan = diving();
  plan.enet = true;
  plan.duration = 60s;  // the script ends it much sooner
  plan.link = lossy;
  const SoakResult result = *detail::run_soak(plan);
  EXPECT_THAT(result.faults, testing::IsEmpty());
  EXPECT_EQ(result.server.moves_simulated + result.server.moves_filled, 3 * 180);
  EXPECT_EQ(result.server.requests_run, 3);
}

TEST(Soak, AClientThatLeavesWhileDeadIsNotSpawnedAgain) {
  detail::SoakPlan plan{
      .game = game_on(), .link = {.rtt = 300ms}, .clients = 1, .duration = 5s, .churn_every = 3s};
  bool died = false;
  bool came_back = false;
  plan.game.on_tick = [&](Server& server) {
    if (server.tick() == 120) died = static_cast<bool>(server.despawn(CharacterId{1}));
    if (server.tick() == 240)
      came_back = static_cast<bool>(server.spawn(spawn_state(server.world(), {}), ClientId{1}));
  };
  EXPECT_TRUE(detail::run_soak(plan)->passed());
  EXPECT_TRUE(died);
  EXPECT_FALSE(came_back);
}

}  // namespace
}  // namespace surefoot::test
