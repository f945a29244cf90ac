#include "shared/src/protocol/values.hpp"
#include "surefoot/import.hpp"
#include "tests/files/scratch.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using Kind = ClientEvent::Kind;
using detail::bytes_in;

/// Why the player was turned away; empty if it was not.
std::string refusal(Rig& rig, Player& player) {
  const auto log = std::make_shared<ClientLog>();
  player.on_event([log](const ClientEvent& event) { return log->add(event), false; });
  rig.run_until([&] { return log->count(Kind::disconnected) + log->count(Kind::spawned) > 0; },
                60s);
  return log->count(Kind::disconnected) > 0 ? log->texts_of(Kind::disconnected)[0] : "";
}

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
  EXPECT_EQ(log.texts_of(Kind::level), std::vector<std::string>{"floor"});
  EXPECT_EQ(log.of(Kind::level).at(0).hash, rig.server().world().level->hash);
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
            "the protocol versions differ: the server has 1 and the client 99");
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
    EXPECT_EQ(log.bytes_of(Kind::message), std::vector<std::string>{"final score"}) << seed;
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

class Resuming : public testing::TestWithParam<bool> {
 protected:
  static Game game(ServerLog& log) {
    Game made = heard_by(log);
    if (GetParam()) made.config = {.key = ServerKey{}, .unix_time = [] { return 100; }};
    return made;
  }
  static ClientConfig config() {
    return {.token =
                GetParam() ? std::optional(*issue_token(ServerKey{}, "7", 200)) : std::nullopt};
  }
  Resuming() { listen(player, log); }
  void vanish_for(Time time) {
    player.uplink().cut(time);
    player.downlink().cut(time);
    rig.run(time);
  }

  ServerLog server_log;
  ClientLog log;
  Rig rig{game(server_log), lossy};
  Player& player = playing(rig, script("0 move 1 0; 0 turn 90"), config());
};

TEST_P(Resuming, APlayerWhoReturnsFromAnotherAddressMovesAtOnce) {
  std::vector<std::byte> old;
  PeerId old_peer{};
  PeerId new_peer{};
  player.uplink().filter([&](const Packet& packet) {
    (old.empty() ? old_peer : new_peer) = packet.peer;
    if (old.empty()) old.assign(packet.bytes.begin(), packet.bytes.end());
    return true;
  });
  rig.run(1s);
  const CharacterId character = player.client().character();
  vanish_for(20s);
  ASSERT_TRUE(player.reconnect());
  rig.run(2s);
  EXPECT_EQ(player.client().character(), character);
  EXPECT_GT(length(server_state(rig, player).get(field::velocity)), 4);

  const std::uint64_t corrections = player.stats().corrections;
  const std::uint64_t filled = rig.server().stats().moves_filled;
  for (const PeerId peer : {old_peer, new_peer})
    player.uplink().inject({peer, PacketKind::unreliable, old});
  player.uplink().inject({old_peer, PacketKind::close});
  EXPECT_TRUE(ends_in_agreement(rig, player));
  EXPECT_EQ(player.stats().corrections, corrections);
  EXPECT_EQ(rig.server().stats().moves_filled, filled);
  EXPECT_EQ(player.stats().malformed, 0);
}

TEST_P(Resuming, NoMessageIsLostOrDoubled) {
  std::vector<std::string> sent;
  for (int i = 0; i < 200; ++i) {
    const std::string& text = sent.emplace_back(std::to_string(i));
    ASSERT_TRUE(player.client().send(bytes_in(text)));
    ASSERT_TRUE(rig.server().send(player.client().id(), bytes_in(text)));
    ASSERT_TRUE((i % 37 != 5 && i != 43) || player.reconnect());
    rig.run(30ms);
  }
  rig.run(3s);
  EXPECT_EQ(log.bytes_of(Kind::message), sent);
  EXPECT_EQ(server_log.bytes_of(ServerEvent::Kind::message), sent);
}

TEST_P(Resuming, IsRefusedAfterTheGracePeriod) {
  vanish_for(32s);
  EXPECT_EQ(server_log.texts_of(ServerEvent::Kind::left),
            std::vector<std::string>{"the client timed out"});
  EXPECT_EQ(rig.server().stats().characters, 0);
  ASSERT_TRUE(player.reconnect());
  EXPECT_EQ(refusal(rig, player), "the session is over, so it cannot be resumed");
}

INSTANTIATE_TEST_SUITE_P(OpenAndSealed, Resuming, testing::Bool());

TEST(Resume, NeedsTheSecret) {
  ServerLog log;
  Rig rig{heard_by(log), lagging};
  Player& victim = playing(rig, script("0 move 1 0"));
  wire::Hello hello;
  hello.set_protocol(1);
  hello.set_resume_client(static_cast<std::uint32_t>(victim.client().id()));
  hello.set_resume_secret(std::string(32, '\0'));
  inject(victim.uplink(), PeerId{99}, PacketKind::reliable, wire::HELLO, hello);
  EXPECT_TRUE(ends_in_agreement(rig, victim));
  EXPECT_EQ(log.count(ServerEvent::Kind::refused), 1);
  EXPECT_EQ(rig.server().stats().moves_filled, 0);
}

class Tokens : public testing::Test {
 protected:
  Game keyed() {
    Game game = heard_by(log);
    game.config = {.key = key, .unix_time = [this] { return date; }};
    return game;
  }
  ClientConfig holding(const ServerKey& issuer, std::int64_t expires) {
    return {.token = *issue_token(issuer, "player-7", expires)};
  }

  ServerKey key = generate_key();
  std::int64_t date = 100;
  ServerLog log;
  Rig rig{keyed(), lossy};
};

TEST_F(Tokens, OnlyAFreshOneOfOursAdmits) {
  EXPECT_EQ(refusal(rig, rig.join()), "this server needs a connect token");
  EXPECT_EQ(refusal(rig, rig.join(holding(generate_key(), 200))),
            "the token is not valid on this server");
  EXPECT_EQ(refusal(rig, rig.join(holding(key, 100))), "the token has expired");
  EXPECT_EQ(refusal(rig, rig.join(holding(key, 101))), "");
  EXPECT_EQ(log.texts_of(ServerEvent::Kind::hello), std::vector<std::string>{"player-7"});
}

TEST_F(Tokens, OneInUseAdmitsNobodyElseButStillResumesOnceExpired) {
  const ClientConfig config = holding(key, 200);
  Player& first = playing(rig, {}, config);
  EXPECT_EQ(refusal(rig, rig.join(config)), "the token is in use by another client");
  date = 300;
  ASSERT_TRUE(first.reconnect());
  rig.run(2s);
  EXPECT_TRUE(ends_in_agreement(rig, first));
}

TEST_F(Tokens, PayloadsAreUnreadableAndARecordedSessionCannotBePlayedAgain) {
  std::vector<std::pair<PacketKind, std::string>> recorded;
  Player& player = rig.join(holding(key, 200));
  player.uplink().filter([&](const Packet& packet) {
    return recorded.emplace_back(packet.kind, detail::text_in(packet.bytes)), true;
  });
  run_to_move(rig, player, 10);
  ASSERT_TRUE(player.client().send(bytes_in("a private word")));
  rig.run(1s);
  const auto during = recorded;
  for (const auto& [kind, bytes] : during) {
    EXPECT_EQ(bytes.find("private"), std::string::npos);
    player.uplink().inject({PeerId{1}, kind, bytes_in(bytes)});
  }
  EXPECT_TRUE(ends_in_agreement(rig, player));
  for (const auto& [kind, bytes] : during)
    player.uplink().inject({PeerId{99}, kind, bytes_in(bytes)});
  rig.run(1s);
  EXPECT_EQ(log.count(ServerEvent::Kind::message), 1);
  EXPECT_EQ(log.count(ServerEvent::Kind::hello), 1);
  EXPECT_GT(rig.server().stats().malformed, during.size());
}

TEST_F(Tokens, AForgedMessageBeforeTheSealCostsNoRealOne) {
  Player& player = playing(rig, {}, holding(key, 200));
  ClientLog heard;
  listen(player, heard);
  ASSERT_TRUE(player.reconnect());
  const std::string forged(1, static_cast<char>(wire::GAME_MESSAGE));
  player.downlink().inject({PeerId{2}, PacketKind::message, bytes_in(forged)});
  ASSERT_TRUE(rig.server().send(player.client().id(), bytes_in("real")));
  rig.run(3s);
  EXPECT_EQ(heard.bytes_of(Kind::message), std::vector<std::string>{"real"});
}

}  // namespace
}  // namespace surefoot::test
