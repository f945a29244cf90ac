// Other players' events.
#include <numeric>

#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"
#include "tools/testing/src/rig/shown_ledger.hpp"

namespace surefoot::test {
namespace {

using ClientKind = ClientEvent::Kind;

std::vector<int> from_to(int first, int last) {
  std::vector<int> numbers(static_cast<std::size_t>(last - first + 1));
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

/// A match in which characters call out numbers, and one player listens.
class Calls {
 public:
  explicit Calls(const Link& link, const ServerConfig& config = {}) : rig(game_with(config), link) {
    listener.on_event([this](const ClientEvent& event) {
      log.add(event);
      if (event.kind != ClientKind::shown) return false;
      heard.push_back(from_bytes<int>(event.bytes));
      waited.push_back(listener.client().remote_time().tick - event.tick);
      return false;
    });
    rig.run(2s);
  }

  /// The caller emits the number on its next tick, which this runs.
  void call(int number) {
    ASSERT_TRUE(rig.server().request(caller, call_, bytes_of(number)));
    const Tick tick = rig.server().tick();
    rig.run_until([&] { return rig.server().tick() > tick; });
  }
  void call(int first, int last) {
    for (int number = first; number <= last; ++number) call(number);
  }
  void hide(bool hidden) { ASSERT_TRUE(rig.server().hide(listener.client().id(), caller, hidden)); }
  RequestId request() const { return call_; }
  std::ptrdiff_t late() const {
    return std::ranges::count(log.of(ClientKind::shown), true, &ClientEvent::late);
  }

 private:
  Game game_with(const ServerConfig& config) {
    Game game = game_on();
    game.config = config;
    called_ = game.rules.add_event("called");
    thought_ = game.rules.add_event("thought");
    call_ = game.rules.add_request("call", sizeof(int), hook<&Calls::emit>(this));
    game.rules.show(called_);
    return game;
  }
  void emit(Step& step) const {
    step.emit(thought_, bytes_of(-1));
    step.emit(called_, step.payload());
  }

  EventId called_{}, thought_{};
  RequestId call_{};

 public:
  ClientLog log;
  std::vector<int> heard;
  std::vector<Tick> waited;  // for each, how far the drawn time was past its tick
  Rig rig;
  Player& listener = playing(rig);
  CharacterId caller = add_driven(rig, {{5, 0, 0}});
};

TEST(ShownEvents, EachComesWhenItsTickIsDrawn) {
  Calls calls(lagging);
  calls.call(1, 60);
  calls.rig.run(1s);
  EXPECT_EQ(calls.heard, from_to(1, 60));
  for (const Tick ticks : calls.waited) EXPECT_TRUE(ticks == 0 || ticks == 1) << ticks;
  EXPECT_EQ(calls.late(), 0);
  EXPECT_EQ(calls.log.of(ClientKind::shown).at(0).character, calls.caller);
  EXPECT_EQ(calls.log.count(ClientKind::step), 0);
}

TEST(ShownEvents, OnceAndInOrderThoughPacketsAreLostReorderedAndDoubled) {
  for (const int snapshot_bytes : {900, 200}) {
    Calls calls({.rtt = 300ms, .jitter = 80ms, .loss = 0.3, .duplicate = 0.2},
                {.snapshot_bytes = snapshot_bytes});
    calls.call(1, 600);
    calls.rig.run(5s);
    EXPECT_EQ(calls.heard, from_to(1, 600));
    EXPECT_GE(std::ranges::min(calls.waited), 0);
    EXPECT_EQ(calls.listener.stats().malformed, 0);
  }
}

TEST(ShownEvents, AnOutageOrAResumeOnlyMakesThemLate) {
  Calls calls(lossy);
  calls.listener.downlink().cut(3s);
  calls.call(1, 240);
  calls.listener.uplink().cut(3s);
  calls.call(241, 480);
  calls.listener.downlink().cut(1s);
  calls.call(481, 540);
  ASSERT_TRUE(calls.listener.reconnect());
  calls.call(541, 600);
  calls.rig.run(3s);
  EXPECT_EQ(calls.heard, from_to(1, 600));
  EXPECT_GT(calls.late(), 150);
  EXPECT_EQ(calls.listener.stats().events_missed, 0);
}

TEST(ShownEvents, WhenTooManyWaitTheOldestAreDroppedAndCounted) {
  Calls calls(lagging);
  calls.listener.downlink().cut(20s);
  calls.call(1, 1100);
  calls.rig.run(6s);
  EXPECT_EQ(calls.heard, from_to(77, 1100));
  EXPECT_EQ(calls.listener.stats().events_missed, 76);
}

TEST(ShownEvents, NoneComesFromWhileTheCharacterWasHiddenHoweverBriefly) {
  Calls calls(lossy);
  std::vector<int> open;
  for (int number = 1; number <= 200; ++number) {
    const bool hidden = number % 2 == 0 || (number > 100 && number < 150);
    calls.hide(hidden);
    calls.call(number);
    if (!hidden) open.push_back(number);
  }
  calls.rig.run(2s);
  ASSERT_FALSE(calls.heard.empty());
  EXPECT_TRUE(std::ranges::includes(open, calls.heard));
  // One that is shown and hidden again between two snapshots was never in view.
  EXPECT_GT(calls.heard.size(), open.size() * 3 / 4);
}

TEST(ShownEvents, ADeathIsHeardBeforeTheCharacterLeaves) {
  Calls calls(lossy);
  for (int life = 1; life <= 20; ++life) {
    calls.call(life);
    ASSERT_TRUE(calls.rig.server().despawn(calls.caller));
    calls.caller = add_driven(calls.rig, {{5, 0, 0}});
    calls.rig.run(600ms);
  }
  std::vector<ClientKind> kinds;
  for (const ClientEvent& event : calls.log.events) {
    if (event.kind == ClientKind::shown || event.kind == ClientKind::left)
      kinds.push_back(event.kind);
  }
  EXPECT_EQ(calls.heard, from_to(1, 20));
  ASSERT_EQ(kinds.size(), 40);
  for (std::size_t i = 0; i < kinds.size(); ++i)
    EXPECT_EQ(kinds[i], i % 2 == 0 ? ClientKind::shown : ClientKind::left);
}

TEST(ShownEvents, OnlyThoseInViewAreHeardAndFromTheirFirstTick) {
  Calls calls(lagging, {.view_distance = 50});
  calls.caller = add_driven(calls.rig, {{500, 0, 0}});
  calls.call(1, 30);
  calls.rig.run(100ms);
  edit(calls.rig, calls.caller, [](State& state) { teleport(state, {{9, 0, 0}}); });
  calls.call(31);
  calls.caller = add_driven(calls.rig, {{-5, 0, 0}});
  calls.call(32);
  calls.rig.run(1s);
  EXPECT_EQ(calls.heard, from_to(31, 32));
}

TEST(ShownEvents, ATrailingPlayerIsHeardInOrderAndNotByItself) {
  Calls calls(lagging);
  Player& other = playing(calls.rig);
  ClientLog others_log;
  listen(other, others_log);
  calls.rig.run(1s);
  for (int number = 1; number <= 40; ++number) {
    if (number % 10 == 0) other.uplink().hold(220ms);
    ASSERT_TRUE(other.client().request(calls.request(), bytes_of(number)));
    calls.rig.run(50ms);
  }
  calls.rig.run(1s);
  EXPECT_EQ(calls.heard, from_to(1, 40));
  EXPECT_GT(calls.late(), 0);
  EXPECT_GE(std::ranges::min(calls.waited), 0);
  EXPECT_EQ(others_log.count(ClientKind::shown), 0);
}

TEST(ShownEvents, NoneOfTheOldLevelFollowsAMapChange) {
  Calls calls(lossy);
  calls.call(1, 30);
  calls.listener.downlink().cut(500ms);
  calls.call(31, 50);
  ASSERT_TRUE(calls.rig.server().set_level(*make_level(floor_with({{{1, 0, 0}}}))));
  ASSERT_TRUE(calls.rig.run_until([&] { return calls.log.count(ClientKind::level) > 0; }));
  EXPECT_GT(calls.heard.size(), 20);
  calls.heard.clear();
  calls.rig.run(2s);
  calls.caller = add_driven(calls.rig, {{5, 0, 0}});
  calls.call(51, 60);
  calls.rig.run(1s);
  EXPECT_EQ(calls.heard, from_to(51, 60));
  EXPECT_GE(calls.listener.stats().events_missed, 15);
}

TEST(ShownEvents, OnlyTheServerNeedSayWhichAreShown) {
  Game game = game_on();
  game.rules.show(event::jumped);
  Rig rig{game, lagging};
  Player& listener = rig.join(Rules(), *rig.server().world().level);
  ClientLog log;
  listen(listener, log);
  playing(rig, script("1 tap jump; 3 end"));
  rig.run(3s);
  ASSERT_EQ(log.count(ClientKind::shown), 1);
  EXPECT_EQ(log.of(ClientKind::shown)[0].id, event::jumped);
}

TEST(ShownLedger, NoticesEachKindOfFault) {
  Rules rules;
  rules.show(event::jumped);
  const Server server(rules, *make_level(floor_with()), {.first_tick = 100});
  const CharacterId who{7};
  detail::ShownLedger ledger;
  for (Tick tick = 1; tick <= 5; ++tick) {
    ledger.hid(0, who, tick == 5);
    ledger.server_event(server, {.kind = ServerEvent::Kind::step, .character = who, .tick = tick});
  }
  const auto tell = [&](ClientKind kind, Tick tick) {
    return ledger.client_event(0, {.kind = kind, .character = who, .tick = tick});
  };
  EXPECT_EQ(tell(ClientKind::entered, 0), "");
  EXPECT_EQ(tell(ClientKind::shown, 1), "");
  EXPECT_TRUE(tell(ClientKind::shown, 1).ends_with("twice"));
  EXPECT_EQ(tell(ClientKind::shown, 3), "");
  EXPECT_TRUE(tell(ClientKind::shown, 2).ends_with("out of order"));
  EXPECT_TRUE(tell(ClientKind::shown, 5).ends_with("hidden"));
  EXPECT_TRUE(tell(ClientKind::shown, 6).ends_with("never happened"));
  const detail::ShownCounts counts = ledger.finish(0);
  EXPECT_EQ(counts.due, 5);
  EXPECT_EQ(counts.seen, 2);
}

}  // namespace
}  // namespace surefoot::test
