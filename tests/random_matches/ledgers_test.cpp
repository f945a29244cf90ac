// Each ledger names a fault that is planted in what it is told.
#include <gtest/gtest.h>

#include <algorithm>

#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

using Kind = ClientEvent::Kind;

bool breaks(Name rule, const Tampering& tampering) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const std::vector<Report::Breach> breaches = Match(seed, tampering).play().breaches;
    if (std::ranges::find(breaches, rule, &Report::Breach::rule) != breaches.end()) return true;
  }
  return false;
}

Tampering repeating(Kind kind, int times) {
  return {.client_event = [=](ClientEvent& event) { return event.kind == kind ? times : 1; }};
}

Tampering on_client(const std::function<void(ClientEvent&)>& change) {
  return {.client_event = [=](ClientEvent& event) {
    change(event);
    return 1;
  }};
}

Tampering with_view(const std::function<void(View&)>& change) {
  return {.server_event = [=](ServerEvent& event) {
    change(event.view);
    return 1;
  }};
}

TEST(RandomMatchLedgers, NameALostDoubledOrFalseOutcome) {
  EXPECT_TRUE(breaks("one outcome for each request", repeating(Kind::outcome, 0)));
  EXPECT_TRUE(breaks("one outcome for each request", repeating(Kind::outcome, 2)));
  EXPECT_TRUE(breaks("outcomes are true",
                     on_client([](ClientEvent& event) { event.outcome = Outcome::dropped; })));
}

TEST(RandomMatchLedgers, NameAnEventThatWasDoubledOrNeverCancelled) {
  EXPECT_TRUE(breaks("events agree", repeating(Kind::step, 2)));
  EXPECT_TRUE(breaks("events agree", repeating(Kind::cancelled, 0)));
}

TEST(RandomMatchLedgers, NameAShownEventThatWasLostOrDoubledAndAStaleServerField) {
  EXPECT_TRUE(breaks("shown events arrive", repeating(Kind::shown, 0)));
  EXPECT_TRUE(breaks("shown events are true", repeating(Kind::shown, 2)));
  EXPECT_TRUE(breaks("server fields are fresh", on_client([](ClientEvent& event) {
                       if (event.kind == Kind::entered) ++event.tick;
                     })));
}

TEST(RandomMatchLedgers, NameACorrectionWithNoCauseOrAFalseOne) {
  EXPECT_TRUE(breaks("every correction is explained",
                     on_client([](ClientEvent& event) { event.causes = {}; })));
  EXPECT_TRUE(
      breaks("causes are true", on_client([](ClientEvent& event) { event.causes.edit = true; })));
}

TEST(RandomMatchLedgers, NameARewindToAnotherView) {
  EXPECT_TRUE(breaks("rewinds agree", with_view([](View& view) { view.drawn += 4096; })));
  EXPECT_TRUE(breaks("nobody hidden is hit", with_view([](View& view) { view = {}; })));
}

TEST(RandomMatchLedgers, NameWhatTheServerShouldNotHaveDone) {
  const Tampering wrong{
      .server_move = [](const TestGame& game, State& state, Move& move, StepResult& result) {
        state.set(game.stunned, true);
        state.set(field::position, {});
        move.filled = true;
        move.input.set(game.throttle, 1);
        result.granted.fill(true);
      }};
  for (const Name rule :
       {"no press is invented", "fillers let go", "an ignored button does nothing",
        "no gap under the wait limit fills", "a new character keeps its place on its base"}) {
    EXPECT_TRUE(breaks(rule, wrong)) << rule;
  }
}

TEST(RandomMatchLedgers, NameAConnectionThatEndsBadly) {
  EXPECT_TRUE(breaks("a connection ends once", repeating(Kind::disconnected, 0)));
  EXPECT_TRUE(breaks("a join survives a level change",
                     on_client([](ClientEvent& event) { event.text = "the level differs"; })));
}

TEST(RandomMatchLedgers, NameAnEffectThatWasLostDoubledOrForcedWithoutNeed) {
  constexpr Name once = "effects run once, in order and in time";
  const auto on_effect = [](const std::function<int(ServerEvent&)>& change) {
    return Tampering{.server_event = [=](ServerEvent& event) {
      return event.kind == ServerEvent::Kind::effect ? change(event) : 1;
    }};
  };
  const auto with_outcome = [&](Outcome outcome) {
    return on_effect([=](ServerEvent& event) {
      if (event.outcome != Outcome::dropped) event.outcome = outcome;
      return 1;
    });
  };
  EXPECT_TRUE(breaks(once, on_effect([](ServerEvent&) { return 0; })));
  EXPECT_TRUE(breaks(once, on_effect([](ServerEvent&) { return 2; })));
  EXPECT_TRUE(breaks(once, with_outcome(Outcome::dropped)));
  EXPECT_TRUE(breaks(once, {.server_move = [](const TestGame&, State&, Move& move, StepResult&) {
                       move.effects = {};
                     }}));
  EXPECT_TRUE(breaks("a good link forces no effect", with_outcome(Outcome::late)));
  EXPECT_TRUE(breaks("only a forced effect costs a correction", with_outcome(Outcome::applied)));
}

TEST(RandomMatchLedgers, NameAnEntityOrAHitThatWasLostOrDoubled) {
  const auto on_server = [](ServerEvent::Kind kind, int times) {
    return Tampering{
        .server_event = [=](ServerEvent& event) { return event.kind == kind ? times : 1; }};
  };
  EXPECT_TRUE(breaks("entities' events agree", repeating(Kind::entity, 0)));
  EXPECT_TRUE(breaks("entities' events agree", repeating(Kind::entity, 2)));
  for (const int times : {0, 2})
    EXPECT_TRUE(
        breaks("a rocket ends once, by exploding", on_server(ServerEvent::Kind::entity, times)));
  // A hit whose victim has gone.
  EXPECT_TRUE(
      breaks("effects run once, in order and in time", {.server_event = [](ServerEvent& event) {
               return event.kind == ServerEvent::Kind::effect && event.client == ClientId{} ? 0 : 1;
             }}));
  // Those that a client had when its character was killed, which the server never reached.
  EXPECT_TRUE(breaks("both ends end with the same entities",
                     on_client([](ClientEvent& event) { event.finished = true; })));
}

TEST(RandomMatchLedgers, NameAnEntityThatWasDrawnWronglyOrNotHeardOnce) {
  using Room = std::span<Entity>;
  EXPECT_TRUE(
      breaks("no entity is drawn twice", {.drawn = [](const Guest&, Room room, std::size_t count) {
               room[count] = room[0];
               return count + (count > 0 ? 1 : 0);
             }}));
  // What is left in the room was drawn earlier.
  const Tampering stale{.drawn = [](const Guest&, Room, std::size_t count) { return count + 1; }};
  EXPECT_TRUE(breaks("no entity outlives its removal", stale));
  EXPECT_TRUE(breaks("a drawn entity is real", stale));
  const Tampering blinking{.drawn = [](const Guest& guest, Room, std::size_t count) {
    return guest.client().tick() % 2 == 0 ? count : 0;
  }};
  EXPECT_TRUE(breaks("an entity does not flicker", blinking));
  EXPECT_TRUE(breaks("others' entities are drawn", blinking));
  EXPECT_TRUE(breaks("others' entities are heard", repeating(Kind::entity, 0)));
  EXPECT_TRUE(breaks("an entity's event comes at most once", repeating(Kind::entity, 2)));
}

TEST(RandomMatchLedgers, NameAQuietMatchThatWasNotPredictedExactly) {
  EXPECT_TRUE(breaks("no correction without cause", on_client([](ClientEvent& event) {
                       if (event.kind == Kind::outcome) event.kind = Kind::corrected;
                     })));
  EXPECT_TRUE(breaks("an undisturbed prediction is exact",
                     {.server_move = [](const TestGame& game, State& state, Move&, StepResult&) {
                       state.set(game.marks, -1);
                     }}));
}

}  // namespace
}  // namespace surefoot::random_match
