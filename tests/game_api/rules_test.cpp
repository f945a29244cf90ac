// A game's own fields, buttons, modes, requests and hooks, over a bad link.
#include "tests/game_api/match.hpp"

namespace surefoot::story {
namespace {

/// A jet pack that uses each kind of addition, and a field of each type and scope.
struct JetPack {
  explicit JetPack(Rules& rules)
      : fuel(rules.add<float, Scope::state>({.name = "fuel", .shown = true}, 10)),
        flights(rules.add<std::int32_t, Scope::state>({.name = "flights"})),
        landings(rules.add<std::int64_t, Scope::state>({.name = "landings"}, 1LL << 40)),
        beacon(rules.add<Vec3, Scope::state>({.name = "beacon"})),
        throttle(rules.add<float, Scope::input>({.name = "throttle", .min = 0, .max = 1}, 1)),
        climb(rules.add<float, Scope::tuning>({.name = "climb"}, 3)),
        jammed(rules.add<bool, Scope::world>({.name = "jammed"})),
        burn(rules.add_flag("burn")),
        lit(rules.add_event("lit")),
        mark(rules.add_request("mark", sizeof(Vec3), hook<&JetPack::set_beacon>(this))),
        flying(rules.add_mode({"flying", false, hook<&JetPack::enter>(this),
                               hook<&JetPack::fly>(this), hook<&JetPack::leave>(this)})) {
    rules.add_hook(Phase::before_mode, hook<&JetPack::decide>(this));
  }
  void decide(Step& step) const {
    const bool wanted = step.held(burn) && !step.world().get(jammed);
    if (wanted) step.set_mode(flying);
    if (!wanted && step.mode() == flying) step.set_mode(mode::falling);
  }
  void enter(Step& step) const {
    step.state().set(flights, step.state().get(flights) + 1);
    step.emit(lit, bytes_of(step.previous_mode()));
  }
  void fly(Step& step) const {
    const float effort = step.input().get(throttle) * step.dt();
    step.state().set(fuel, step.state().get(fuel) - effort);
    step.move_by({0, step.tuning().get(climb) * effort, 0});
  }
  void leave(Step& step) const { step.state().set(landings, step.state().get(landings) + 1); }
  void set_beacon(Step& step) const {
    step.state().set(beacon, from_bytes<Vec3>(step.payload()));
    if (step.state().get(beacon).y < 0) step.refuse();
  }

  StateField<float> fuel;
  StateField<std::int32_t> flights;
  StateField<std::int64_t> landings;
  StateField<Vec3> beacon;
  InputField<float> throttle;
  TuningField<float> climb;
  WorldField<bool> jammed;
  Flag burn;
  EventId lit;
  RequestId mark;
  ModeId flying;
};

class OwnRules : public testing::Test {
 protected:
  Game game = game_on();
  const JetPack pack{game.rules};
};

TEST_F(OwnRules, GiveTheOfflineTraceBitForBit) {
  const Script script = script_of(
      "0 move 1 0\n0.5 press burn\n1 set throttle 0.37\n1.5 release burn\n"
      "2 request mark float:1 float:2 float:3\n3 tap burn\n4 end",
      game.rules);
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Match match(game, bad_link, seed);
    Guest& ann = match.knock();
    ann.player.play(script);
    match.run(8s);
    const Trace& trace = ann.player.server_trace();
    ASSERT_TRUE(trace == offline_trace(game, script));
    EXPECT_EQ(ann.corrections(), 0U);
    EXPECT_EQ(trace.back().get(pack.flights), 2);
    EXPECT_EQ(trace.back().get(pack.landings), (1LL << 40) + 2);
    EXPECT_EQ(trace.back().get(pack.beacon), (Vec3{1, 2, 3}));
    EXPECT_NEAR(trace.back().get(pack.fuel), 10 - 0.5 - 0.37 * 31 / 60, 1e-3);
    EXPECT_TRUE(match.of(OnServer::self_check).empty());
  }
}

TEST_F(OwnRules, InputIsClampedToItsRangeAndTuningComesFromTheServer) {
  game.config.tuning = game.rules.initial<Scope::tuning>();
  game.config.tuning->set(pack.climb, 8);
  Match match(game);
  Guest& ann = match.join();
  ann.player.on_frame([&](Time now) {
    Input input;
    input.set(pack.throttle, 50);
    hold(input, pack.burn);
    ann.client.input(now, input);
  });
  match.run(1s);
  EXPECT_NEAR(ann.position().y, 8, 0.5);
  EXPECT_EQ(ann.corrections(), 0U);
}

TEST_F(OwnRules, AHookSeesAWorldFieldChangeOnItsTickAtBothEnds) {
  Match match(game);
  Guest& ann = match.join();
  match.play(ann, "0 press burn");
  WorldState world = *match.server.world().state;
  world.set(pack.jammed, true);
  const Tick tick = match.server.tick() + 90;
  ASSERT_TRUE(works(match.server.schedule(tick, world)));
  match.run(2s);
  EXPECT_EQ(ann.of(event::mode_changed).at(1).tick, tick);
  EXPECT_EQ(match.of(event::mode_changed).at(1).tick, tick);
  EXPECT_EQ(ann.corrections(), 0U);
}

TEST_F(OwnRules, AnEventReachesBothEndsOnceWithItsPayloadStateAndInput) {
  Match match(game);
  Guest& ann = match.join();
  match.play(ann, "0 tap jump\n10t look 45\n10t tap burn\n11t look 0");
  match.run(2s);
  ASSERT_EQ(ann.of(pack.lit).size(), 1U);
  ASSERT_EQ(match.of(pack.lit).size(), 1U);
  const auto predicted = ann.of(pack.lit)[0];
  const auto served = match.of(pack.lit)[0];
  EXPECT_FALSE(predicted.late);
  EXPECT_EQ(predicted.payload<ModeId>(), mode::falling);
  EXPECT_EQ(served.data, predicted.data);
  EXPECT_EQ(served.tick, predicted.tick);
  EXPECT_EQ(served.client, ann.client.id());
  EXPECT_EQ(served.input.get(field::yaw), 45);
  EXPECT_TRUE(served.state == predicted.state);
}

TEST_F(OwnRules, OthersSeeShownFieldsTheModeAndTheCapsuleButNothingElse) {
  Match match(game);
  Guest& ann = match.join();
  Guest& bob = match.join();
  match.play(ann, "0 press burn\n1 set throttle 0");
  match.play(bob, "0 tap crouch");
  match.run(3s);
  const Pose flyer = bob.sees(ann.client.character()).value_or(Pose{});
  EXPECT_EQ(flyer.mode, pack.flying);
  EXPECT_EQ(flyer.shown.get(pack.fuel), ann.state().get(pack.fuel));
  EXPECT_EQ(flyer.shown.get(pack.flights), 0);
  EXPECT_FLOAT_EQ(ann.sees(bob.client.character()).value_or(Pose{}).capsule.height, 1.2F);
  EXPECT_EQ(ann.sees(ann.client.character()).value_or(Pose{}).shown.get(pack.fuel),
            ann.state().get(pack.fuel));
}

TEST_F(OwnRules, ARequestIsAppliedOrRefusedAndARefusalUndoesItsHook) {
  Match match(game);
  Guest& ann = match.join();
  ASSERT_TRUE(works(ann.client.request(pack.mark, bytes_of(Vec3{1, 2, 3}))));
  ASSERT_TRUE(works(ann.client.request(pack.mark, bytes_of(Vec3{4, -5, 6}))));
  match.run(2s);
  const auto outcomes = ann.of(OnClient::outcome);
  ASSERT_EQ(outcomes.size(), 2U);
  EXPECT_EQ(outcomes[0].request, pack.mark);
  EXPECT_EQ(outcomes[0].outcome, Outcome::applied);
  EXPECT_EQ(outcomes[1].outcome, Outcome::refused);
  EXPECT_EQ(match.of(OnServer::request).at(1).outcome, Outcome::refused);
  EXPECT_EQ(match.state(ann).get(pack.beacon), (Vec3{1, 2, 3}));
  EXPECT_EQ(ann.corrections(), 0U);
}

TEST_F(OwnRules, ARequestCaughtInAnOutageIsLateOrExpires) {
  for (const auto& [outage, outcome] :
       {std::pair{600ms, Outcome::late}, {2000ms, Outcome::expired}}) {
    Match match(game);
    Guest& ann = match.join();
    ann.player.uplink().cut(outage);
    ASSERT_TRUE(works(ann.client.request(pack.mark, bytes_of(Vec3{1, 2, 3}))));
    match.run(5s);
    ASSERT_EQ(ann.of(OnClient::outcome).size(), 1U);
    EXPECT_EQ(ann.of(OnClient::outcome)[0].outcome, outcome);
    EXPECT_EQ(ann.state().get(pack.beacon).y, outcome == Outcome::late ? 2 : 0);
    EXPECT_TRUE(match.agree(ann));
  }
}

TEST_F(OwnRules, AnIdlePlayerGetsAnEditThatMovesNothing) {
  Match match(game);
  Guest& ann = match.join();
  match.edit(ann, [&](State& state) { state.set(pack.fuel, state.get(pack.fuel) / 2); });
  match.run(1s);
  EXPECT_EQ(ann.state().get(pack.fuel), 5);
  EXPECT_EQ(ann.corrections(), 1U);
}

/// Its mode counts in a member, where no replay can reach.
struct Forgetful {
  explicit Forgetful(Rules& rules)
      : charge(rules.add<std::int32_t, Scope::state>({.name = "charge"})),
        charging(rules.add_mode({.name = "charging", .run = hook<&Forgetful::run>(this)})),
        start(rules.add_request("charge", 0, hook<&Forgetful::begin>(this))) {}
  void begin(Step& step) const { step.set_mode(charging); }
  void run(Step& step) const { step.state().set(charge, ++counter); }

  StateField<std::int32_t> charge;
  ModeId charging;
  RequestId start;
  mutable std::int32_t counter = 0;
};

TEST(ForgottenState, TheSelfCheckNamesTheFirstTickAndField) {
  Game game = game_on();
  const Forgetful on_server(game.rules);
  Rules rules;
  const Forgetful on_client(rules);
  Match match(game);
  Guest& ann = match.knock(rules, *match.server.world().level);
  match.play(ann, "1 request charge");
  match.run(5s);
  const Tick first = match.of(OnServer::request).at(0).tick;
  ASSERT_EQ(match.of(OnServer::self_check).size(), 1U);
  ASSERT_EQ(ann.of(OnClient::self_check).size(), 1U);
  EXPECT_EQ(match.of(OnServer::self_check)[0].tick, first);
  EXPECT_EQ(ann.of(OnClient::self_check)[0].tick, first);
  EXPECT_TRUE(says(match.of(OnServer::self_check)[0].words, "charge: 1 and"));
  EXPECT_TRUE(says(ann.of(OnClient::self_check)[0].words, "charge: 1 and"));
}

}  // namespace
}  // namespace surefoot::story
