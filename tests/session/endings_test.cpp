// However a character or a connection ends, each request has one outcome and the events agree.
#include <map>

#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

class Endings : public testing::Test {
 protected:
  Endings() {
    listen(player, heard);
    rig.run(1s);
  }
  Game game() {
    Game made = heard_by(log);
    fired = made.rules.add_event("fired");
    fire = made.rules.add_request("fire", 0, hook<&Endings::shoot>(this));
    return made;
  }
  void shoot(Step& step) const { step.emit(fired); }

  std::vector<Outcome> outcomes() const {
    std::vector<Outcome> all;
    for (const ClientEvent& event : heard.of(ClientEvent::Kind::outcome))
      all.push_back(event.outcome);
    return all;
  }
  /// The shots that the server ran, and that the player is left believing in, by tick.
  void expect_shots(int count) const {
    std::map<Tick, int> ran;
    std::map<Tick, int> believed;
    int total = 0;
    for (const ServerEvent& event : log.of(ServerEvent::Kind::step)) {
      if (event.id == fired) ++ran[event.tick], ++total;
    }
    for (const ClientEvent& event : heard.events) {
      if (event.id != fired) continue;
      believed[event.tick] += event.kind == ClientEvent::Kind::cancelled ? -1 : 1;
    }
    std::erase_if(believed, [](const auto& entry) { return entry.second == 0; });
    EXPECT_EQ(believed, ran);
    EXPECT_EQ(total, count);
  }
  /// One shot has run but its outcome is on its way, and another has yet to arrive.
  void fire_twice() {
    ASSERT_TRUE(player.client().request(fire));
    rig.run(130ms);
    ASSERT_TRUE(player.client().request(fire));
    rig.run(30ms);
  }
  void expect_one_run_and_one_dropped() {
    rig.run(3s);
    EXPECT_EQ(outcomes(), (std::vector{Outcome::applied, Outcome::dropped}));
    expect_shots(1);
  }

  ServerLog log;
  ClientLog heard;
  EventId fired{};
  RequestId fire{};
  Rig rig{game(), {.rtt = 200ms}};
  Player& player = playing(rig);
};

TEST_F(Endings, ADeath) {
  fire_twice();
  ASSERT_TRUE(rig.server().despawn(player.client().character()));
  expect_one_run_and_one_dropped();
}

TEST_F(Endings, AMapChange) {
  fire_twice();
  ASSERT_TRUE(rig.server().set_level(*make_level(builtin_course())));
  expect_one_run_and_one_dropped();
}

TEST_F(Endings, AKickWhoseGoodbyeOvertakesTheOutcome) {
  player.downlink().filter(
      [](const Packet& packet) { return packet.kind != PacketKind::reliable; });
  fire_twice();
  ASSERT_TRUE(rig.server().kick(player.client().id(), "out"));
  expect_one_run_and_one_dropped();
}

TEST_F(Endings, AShutDownDuringAResume) {
  fire_twice();
  ASSERT_TRUE(player.reconnect());
  rig.server().shut_down("over");
  expect_one_run_and_one_dropped();
}

TEST_F(Endings, LeavingRunsTheRequestsAlreadyMade) {
  for (int i = 0; i < 9; ++i) ASSERT_TRUE(player.client().request(fire));
  player.client().leave();
  EXPECT_FALSE(player.client().request(fire));
  rig.run(3s);
  EXPECT_EQ(outcomes(), std::vector(9, Outcome::applied));
  expect_shots(9);
  EXPECT_EQ(heard.texts_of(ClientEvent::Kind::disconnected), std::vector<std::string>{""});
}

TEST_F(Endings, ATimeOutLeavesASentRequestUnknownAndAnUnsentOneDropped) {
  for (Path* path : {&player.uplink(), &player.downlink()}) path->cut(60s);
  ASSERT_TRUE(player.client().request(fire));
  rig.run(5s);
  ASSERT_TRUE(player.client().request(fire));
  rig.run(40s);
  EXPECT_EQ(outcomes(), (std::vector{Outcome::unknown, Outcome::dropped}));
}

TEST_F(Endings, ARequestMadeDeepInAnOutageExpires) {
  for (Path* path : {&player.uplink(), &player.downlink()}) path->cut(8s);
  rig.run(3s);
  ASSERT_TRUE(player.client().request(fire));
  rig.run(10s);
  EXPECT_EQ(outcomes(), std::vector{Outcome::expired});
  expect_shots(0);
}

TEST_F(Endings, MoreEventsThanASnapshotListsAreAllPutRightAfterAnOutage) {
  player.uplink().cut(700ms);
  for (int i = 0; i < 40; ++i) {
    ASSERT_TRUE(player.client().request(fire));
    rig.run(17ms);
  }
  rig.run(3s);
  EXPECT_GT(heard.count(ClientEvent::Kind::cancelled), 20);
  EXPECT_EQ(outcomes().size(), 40);
  expect_shots(40);
}

TEST_F(Endings, APilotsRequestsAreSentHoweverManyAreOpenAndDroppedOnlyPastTheRateLimit) {
  int moves = 0;
  player.client().set_pilot([&](const World&, Tick, const State&, Command& command) {
    while (moves < 50 && command.request(fire)) continue;
    ++moves;
  });
  rig.run(3s);
  const auto all = outcomes();
  const auto applied = std::ranges::count(all, Outcome::applied);
  EXPECT_EQ(all.size(), 200);
  EXPECT_NEAR(applied, 120 + 49, 1) << "the burst, and 60 a second";
  EXPECT_EQ(std::ranges::count(all, Outcome::dropped), 200 - applied);
  expect_shots(static_cast<int>(applied));
}

TEST_F(Endings, ADrivenCharactersRequestIsDroppedWithIt) {
  const CharacterId driven = add_driven(rig, {});
  ASSERT_TRUE(rig.server().request(driven, fire));
  ASSERT_TRUE(rig.server().despawn(driven));
  rig.run(100ms);
  ASSERT_EQ(log.count(ServerEvent::Kind::request), 1);
  EXPECT_EQ(log.of(ServerEvent::Kind::request)[0].outcome, Outcome::dropped);
}

}  // namespace
}  // namespace surefoot::test
