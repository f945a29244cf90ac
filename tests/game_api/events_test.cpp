// What a correction does to effects that the player has already seen.
#include <map>

#include "tests/game_api/match.hpp"

namespace surefoot::story {
namespace {

/// Ann jumps in a second. The server edits her this many ticks before that move, too late for her
/// to hear of it first.
struct Jump {
  Jump(std::uint64_t seed, Tick ticks_before, const std::function<void(State&)>& change)
      : match(game_on(), bad_link, seed) {
    const Tick tick = ann.client.tick() + 60;
    ann.client.set_pilot([tick](const World&, Tick now, const State&, Command& command) {
      hold(command.input, flag::jump, now == tick);
    });
    const Tick edited = tick - ticks_before;
    const auto last_move = [&] { return match.server.last_move(ann.client.character()); };
    // After a loss the server runs several moves in one tick, and may pass the mark.
    match.rig.run_until([&] { return last_move() >= edited; });
    on_time = last_move() == edited;
    match.edit(ann, change);
    match.run(3s);
  }

  Match match;
  Guest& ann = match.join();
  bool on_time = false;
};

void drop_from(State& state, float height, float speed) {
  state.set(field::position, state.get(field::position) + Vec3{0, height, 0});
  state.set(field::velocity, {0, -speed, 0});
  state.set(field::mode, mode::falling);
}

TEST(Effects, ALandingInsertedBeforeAShownJumpComesOnceAndLateAndTheJumpIsNotRepeated) {
  int runs = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Jump jump(seed, 4, [](State& state) { drop_from(state, 0.1F, 5); });
    if (!jump.on_time) continue;
    ++runs;
    const auto jumps = jump.ann.of(event::jumped);
    const auto landings = jump.ann.of(event::landed);
    ASSERT_EQ(jumps.size(), 1U) << seed;
    ASSERT_EQ(landings.size(), 2U) << seed;
    EXPECT_FALSE(jumps[0].late);
    EXPECT_TRUE(landings[0].late);
    EXPECT_LT(landings[0].tick, jumps[0].tick);
    EXPECT_EQ(landings[0].tick, jump.match.of(event::landed).at(0).tick);
    EXPECT_FALSE(landings[1].late);
    EXPECT_TRUE(jump.ann.of(OnClient::cancelled).empty());
  }
  EXPECT_GE(runs, 12);
}

TEST(Effects, AShownJumpThatACorrectionRemovesIsCancelled) {
  int runs = 0;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Jump jump(seed, 4, [](State& state) { drop_from(state, 10, 0); });
    if (!jump.on_time) continue;
    ++runs;
    const auto jumps = jump.ann.of(event::jumped);
    const auto cancelled = jump.ann.of(event::jumped, OnClient::cancelled);
    ASSERT_EQ(jumps.size(), 1U) << seed;
    ASSERT_EQ(cancelled.size(), 1U) << seed;
    EXPECT_EQ(cancelled[0].tick, jumps[0].tick);
    EXPECT_TRUE(jump.match.of(event::jumped).empty());
    EXPECT_EQ(jump.ann.of(event::landed).size(), 1U);
  }
  EXPECT_GE(runs, 12);
}

TEST(Effects, UnderConstantShovesWhatWasShownAndNotCancelledIsWhatHappened) {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    Match match({}, bad_link, seed);
    Guest& ann = match.join();
    ann.client.set_pilot(roaming_bot(seed));
    for (int shove = 0; shove < 40; ++shove) {
      ASSERT_TRUE(works(match.rig.shove(ann.player)));
      match.run(shove % 3 == 0 ? 130ms : 1100ms);
    }
    ann.client.leave();
    match.run(3s);

    std::map<std::pair<Tick, EventId>, int> balance;
    for (const auto& event : match.of(OnServer::step)) ++balance[{event.tick, event.id}];
    for (const auto& event : ann.of(OnClient::step)) --balance[{event.tick, event.id}];
    for (const auto& event : ann.of(OnClient::cancelled)) ++balance[{event.tick, event.id}];
    for (const auto& [key, count] : balance) {
      EXPECT_EQ(count, 0) << "seed " << seed << ", tick " << key.first << ", "
                          << Rules().name(key.second);
    }
    EXPECT_FALSE(ann.of(OnClient::cancelled).empty());
  }
}

}  // namespace
}  // namespace surefoot::story
