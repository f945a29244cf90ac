#include "shared/src/sim/values.hpp"
#include "surefoot/import.hpp"
#include "tests/files/scratch.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using ClientKind = ClientEvent::Kind;
using detail::bytes_in;

TEST(Joining, TheClientAdoptsTheServersTuningAndTickRate) {
  Game game = game_on();
  game.config.tick_rate = 30;
  game.config.tuning.emplace(game.rules.initial<Scope::tuning>()).set(field::sprint_speed, 9);
  Rig rig{game, lossy};
  Player& player = playing(rig, script("0 move 1 0; 0 press sprint; 2 end"));
  rig.run(3s);
  EXPECT_EQ(player.predicted_trace().size(), 60);
  EXPECT_NEAR(length(player.predicted_trace().back().get(field::velocity)), 9, 0.001);
  EXPECT_EQ(player.stats().corrections, 0);
}

TEST(Joining, TuningChangedInMidMatchCostsOneCorrectionAtMost) {
  for (const Tick notice : {1, 120}) {
    Rig rig{game_on(), lossy};
    Player& player = playing(rig, script("0 move 1 0"));
    rig.run(1s);
    // Its reliable message is lost for long after the states that depend on it arrive.
    player.downlink().filter([&](const Packet& packet) {
      if (type_of(packet) != wire::SCHEDULED) return true;
      player.downlink().inject(packet, 700ms);
      return false;
    });
    Tuning tuning = *rig.server().world().tuning;
    tuning.set(field::walk_speed, 6);
    ASSERT_TRUE(rig.server().schedule(rig.server().tick() + notice, tuning));
    rig.run(3s);
    EXPECT_NEAR(length(client_state(player).get(field::velocity)), 6, 0.001);
    EXPECT_TRUE(ends_in_agreement(rig, player));
    EXPECT_EQ(player.stats().corrections, notice == 1 ? 1 : 0);
  }
}

TEST(Joining, ASecondScheduledChangeCanBuildOnTheFirst) {
  Game game = game_on();
  game.on_start = [](Server& server) {
    for (const auto& [tick, speed] :
         {std::pair{20, field::walk_speed}, {21, field::sprint_speed}}) {
      Tuning tuning = *server.world(tick).tuning;
      tuning.set(speed, 9);
      ASSERT_TRUE(server.schedule(tick, tuning));
    }
  };
  Rig rig{game, lagging};
  Player& player = playing(rig);
  EXPECT_EQ(player.client().world().tuning->get(field::walk_speed), 9);
  EXPECT_EQ(player.client().world().tuning->get(field::sprint_speed), 9);
  EXPECT_EQ(rig.server().owner(player.client().character()), player.client().id());
}

TEST(Joining, AClientWithNoLevelIsToldItsNameAndHash) {
  ClientLog log;
  Rig rig{game_on(), lagging};
  Player& player = rig.join(Rules(), Level{});
  player.keep_traces(false);
  listen(player, log);
  rig.run(2s);
  EXPECT_EQ(log.texts_of(ClientKind::level), std::vector<std::string>{"floor"});
  EXPECT_EQ(log.of(ClientKind::level).at(0).hash, rig.server().world().level->hash);
  EXPECT_GT(player.stats().moves_made, 0);
  EXPECT_TRUE(player.predicted_trace().empty() && player.server_trace().empty());
}

TEST(Joining, LineEndsDoNotChangeALevelButAMovedVertexDoes) {
  const Scratch folder;
  const auto load = [&](const std::string& name, const std::string& corner,
                        const std::string& end) {
    const std::string text =
        "v -9 0 -9" + end + "v 9 0 -9" + end + "v 0 0 " + corner + end + "f 1 2 3" + end;
    return *make_level({.name = "yard", .triangles = *import_mesh(folder.write(name, text))});
  };
  Rig rig{Game{.level = load("unix.obj", "9", "\n")}, lossy};
  EXPECT_EQ(refusal(rig, rig.join(Rules(), load("windows.obj", "9", "\r\n"))), "");
  EXPECT_EQ(refusal(rig, rig.join(Rules(), load("moved.obj", "9.001", "\n"))),
            "the level differs from the server's, which is \"yard\"");
}

TEST(Joining, OtherRulesAndOtherProtocolsAreRefusedByName) {
  Rig rig{game_on(), lossy};
  Rules rules;
  rules.add<float, Scope::state>({"stamina"});
  EXPECT_EQ(refusal(rig, rig.join(rules, *rig.server().world().level)),
            "the rules differ: only the client has state field stamina (float)");

  Player& newer = rig.join();
  newer.uplink().filter([&](const Packet& packet) {
    wire::Hello hello;
    hello.set_protocol(99);
    inject(newer.uplink(), packet.peer, PacketKind::reliable, wire::HELLO, hello);
    return false;
  });
  EXPECT_EQ(refusal(rig, newer),
            "the protocol versions differ: the server has 4 and the client 99");
}

TEST(Joining, AFullMatchSaysSoUntilSomeoneLeaves) {
  Game game = game_on();
  game.config.max_clients = 1;
  Rig rig{game, lossy};
  Player& first = playing(rig);
  EXPECT_EQ(refusal(rig, rig.join()), "the match is full");
  EXPECT_TRUE(ends_in_agreement(rig, first));
  rig.run(1s);
  EXPECT_EQ(refusal(rig, rig.join()), "");
}

TEST(Joining, NeitherEndWaitsForEver) {
  Game game = game_on();
  game.on_event = [](Server&, const ServerEvent&) { return true; };
  Rig undecided{game, lagging};
  EXPECT_EQ(refusal(undecided, undecided.join()), "the handshake took too long");

  Rig unreachable{game_on(), Link{.loss = 1}};
  EXPECT_EQ(refusal(unreachable, unreachable.join()), "the server did not answer");
  EXPECT_LT(unreachable.now(), 10s);
}

TEST(Leaving, LastWordsArriveBeforeTheGoodbye) {
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    ServerLog server_log;
    ClientLog log;
    Rig rig{heard_by(server_log), Link{.rtt = 150ms, .loss = 0.25}, seed};
    Player& kicked = playing(rig);
    Player& quitter = playing(rig);
    listen(kicked, log);
    ASSERT_TRUE(rig.server().send(kicked.client().id(), bytes_in("final score")));
    ASSERT_TRUE(rig.server().kick(kicked.client().id(), "match over"));
    ASSERT_TRUE(quitter.client().send(bytes_in("good game")));
    quitter.client().leave();
    rig.run(5s);
    EXPECT_EQ(log.bytes_of(ClientKind::message), std::vector<std::string>{"final score"}) << seed;
    EXPECT_EQ(server_log.bytes_of(ServerEvent::Kind::message),
              std::vector<std::string>{"good game"})
        << seed;
  }
}

TEST(Leaving, AClientOnItsWayOutIsNotRespawned) {
  Rig rig{game_on(), lagging};
  Player& player = playing(rig, script("1 end"));
  ASSERT_TRUE(rig.run_until([&] { return rig.server().stats().characters == 0; }));
  EXPECT_EQ(
      rig.server().spawn(player.server_trace().back(), player.client().id()).status().message(),
      "client 1 is leaving: wait for its `left` event");
}

TEST(Joining, BadSettingsAreNamed) {
  const Level level = *make_level(floor_with());
  EXPECT_EQ(Server(Rules(), level, {.tick_rate = 0}).status().message(),
            "ServerConfig::tick_rate is out of range: use 10 to 240");
  EXPECT_FALSE(Server(Rules(), level, {.key = ServerKey{}}).status());
  Server without_level{Rules(), Level{}};
  EXPECT_FALSE(without_level.tick(1h));
  EXPECT_FALSE(without_level.spawn(State{}));
  Client client{Rules(), level, {.hello = std::vector<std::byte>(max_hello_size + 1)}};
  ClientEvent event;
  ASSERT_TRUE(client.poll(event));
  EXPECT_EQ(event.text, client.status().message());
}

}  // namespace
}  // namespace surefoot::test
