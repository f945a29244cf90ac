// What the server does to a character: once, in order, and on the same move at both ends.
#include "shared/src/protocol/move_codec.hpp"
#include "shared/src/sim/values.hpp"
#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using ServerKind = ServerEvent::Kind;

/// `mark` folds its payload into the state, so that a lost, doubled or swapped one shows.
class Effects : public testing::Test {
 protected:
  Game game() {
    Game made = heard_by(log);
    marks = made.rules.add<std::int32_t, Scope::state>({"marks"});
    mark = made.rules.add_effect("mark", sizeof(std::int32_t), hook<&Effects::fold>(this));
    return made;
  }
  void fold(Step& step) const {
    step.state().set(marks,
                     folded(step.state().get(marks), from_bytes<std::int32_t>(step.payload())));
  }
  static std::int32_t folded(std::int32_t before, std::int32_t value) {
    return (before * 31 + value) % 1'000'003;
  }

  Status apply_mark(When when = When::predicted) {
    Status status =
        rig.server().apply(player.client().character(), mark, bytes_of(next_value), when);
    if (status) wanted = folded(wanted, next_value++);
    return status;
  }
  void expect_every_mark_once() {
    EXPECT_EQ(server_state(rig, player).get(marks), wanted);
    EXPECT_EQ(client_state(player).get(marks), wanted);
    EXPECT_EQ(log.count(ServerKind::effect), next_value - 1);
    EXPECT_TRUE(ends_in_agreement(rig, player));
  }
  /// From now on each of the player's moves claims this many effects.
  void claim(std::uint32_t count) {
    rewrite_each_move(rig, player,
                      [count](detail::SentMove& move) { move.effects_claimed = count; });
  }

  ServerLog log;
  StateField<std::int32_t> marks;
  EffectId mark{};
  std::int32_t next_value = 1;
  std::int32_t wanted = 0;
  Rig rig{game(), lossy};
  Player& player = playing(rig, script("0 move 1 0; 0 press sprint"));
};

TEST_F(Effects, ALaunchOfASprintingPlayerCostsNoCorrection) {
  rig.run(1s);
  ASSERT_TRUE(
      rig.server().apply(player.client().character(), effect::launch, bytes_of(Vec3{0, 9, 4})));
  rig.run(3s);
  float highest = 0;
  for (const State& state : player.predicted_trace())
    highest = std::max(highest, state.get(field::position).y);
  EXPECT_NEAR(highest, 9 * 9 / (2 * 17.15), 0.05);
  ASSERT_EQ(log.count(ServerKind::effect), 1);
  const ServerEvent ran = log.of(ServerKind::effect)[0];
  EXPECT_EQ(ran.outcome, Outcome::applied);
  EXPECT_NEAR(ran.tick - ran.applied_on, 12, 4) << "a round trip and a little, in ticks";
  EXPECT_TRUE(ends_in_agreement(rig, player));
  EXPECT_EQ(player.stats().corrections, 0);
}

TEST_F(Effects, FortyInOneTickRunOnceInOrderWithNoCorrection) {
  for (int i = 0; i < 40; ++i) ASSERT_TRUE(apply_mark());
  rig.run(1s);
  expect_every_mark_once();
  EXPECT_EQ(player.stats().corrections, 0);
}

TEST_F(Effects, NowRunsTheEarlierOnesFirstForOneCorrection) {
  ClientLog heard;
  listen(player, heard);
  rig.run(1s);
  ASSERT_TRUE(apply_mark());
  ASSERT_TRUE(apply_mark(When::now));
  const Tick last = rig.server().last_move(player.client().character()).value_or(0);
  rig.run(1s);
  for (const ServerEvent& ran : log.of(ServerKind::effect)) EXPECT_EQ(ran.tick, last + 1);
  expect_every_mark_once();
  ASSERT_EQ(player.stats().corrections, 1);
  EXPECT_TRUE(heard.of(ClientEvent::Kind::corrected)[0].causes.effect);
}

TEST_F(Effects, EachRunsOnceThroughReplaysAnOutageAndAResume) {
  for (int i = 0; i < 80; ++i) {
    ASSERT_TRUE(apply_mark());
    if (i % 7 == 0) (void)rig.shove(player);
    if (i == 20 || i == 60) player.uplink().cut(i == 20 ? 3s : 600ms);
    if (i == 20) player.downlink().cut(3s);
    if (i == 55) (void)player.reconnect();
    rig.run(100ms);
  }
  rig.run(2s);
  EXPECT_GT(rig.server().stats().effects_forced, 0);
  expect_every_mark_once();
}

TEST_F(Effects, AClientThatNeverClaimsDelaysThemOnlyToTheDeadlineAndIsReported) {
  rig.run(1s);
  claim(0);
  for (int i = 0; i < 10; ++i) {
    ASSERT_TRUE(apply_mark());
    rig.run(700ms);
  }
  EXPECT_EQ(server_state(rig, player).get(marks), wanted);
  for (const ServerEvent& ran : log.of(ServerKind::effect)) {
    EXPECT_EQ(ran.outcome, Outcome::late);
    EXPECT_NEAR(ran.tick - ran.applied_on, 27, 3) << "150 ms and 250 ms, in ticks";
  }
  EXPECT_EQ(log.count(ServerKind::delaying), 1);
}

TEST_F(Effects, AClaimOfOneThatWasNeverSentRunsNothing) {
  ASSERT_TRUE(apply_mark());
  claim(5);
  rig.run(1s);
  EXPECT_EQ(server_state(rig, player).get(marks), wanted);
  EXPECT_EQ(rig.server().stats().effects_run, 1);
  EXPECT_GT(rig.server().stats().malformed, 0);
}

TEST_F(Effects, ATeleportOrADespawnDropsThoseThatWait) {
  const CharacterId character = player.client().character();
  ASSERT_TRUE(apply_mark());
  rig.run(100ms);
  edit(rig, character, [](State& state) { teleport(state, {{50, 0, 0}}); });
  rig.run(1s);
  EXPECT_EQ(client_state(player).get(marks), 0);
  ASSERT_TRUE(apply_mark());
  ASSERT_TRUE(rig.server().despawn(character));
  rig.run(1s);
  ASSERT_EQ(log.count(ServerKind::effect), 2);
  for (const ServerEvent& ended : log.of(ServerKind::effect))
    EXPECT_EQ(ended.outcome, Outcome::dropped);
  EXPECT_EQ(player.stats().unexplained, 0);
}

TEST_F(Effects, ADrivenCharacterRunsItsOwnOnTheNextTick) {
  const CharacterId driven = add_driven(rig, {});
  ASSERT_TRUE(rig.server().apply(driven, mark, bytes_of(7)));
  rig.run(100ms);
  const ServerEvent ran = log.of(ServerKind::effect).at(0);
  EXPECT_EQ(ran.tick, ran.applied_on + 1);
  EXPECT_EQ(ran.outcome, Outcome::applied);
}

TEST_F(Effects, AFullQueueAndAWrongPayloadAreClearErrors) {
  const CharacterId character = player.client().character();
  EXPECT_EQ(rig.server().apply(character, mark).message(),
            "the payload has 0 bytes, but effect mark takes 4");
  EXPECT_EQ(rig.server().apply(character, EffectId{99}).code(), StatusCode::not_found);
  EXPECT_FALSE(rig.server().apply(character, effect::retune));
  for (int i = 0; i < 64; ++i) ASSERT_TRUE(apply_mark());
  EXPECT_EQ(apply_mark().code(), StatusCode::limit);
  rig.run(1s);
  expect_every_mark_once();
}

TEST_F(Effects, AFloodInAnOutageFailsBeforeItWouldEndTheSession) {
  player.uplink().cut(10s);
  player.downlink().cut(10s);
  int refused = 0;
  for (int tick = 0; tick < 540; ++tick) {
    for (int i = 0; i < 12; ++i) refused += apply_mark() ? 0 : 1;
    rig.run(17ms);
  }
  EXPECT_GT(refused, 1000);
  rig.run(8s);
  expect_every_mark_once();
}

}  // namespace
}  // namespace surefoot::test
