// A game's own messages, and a server and client that share a process.
#include "tests/game_api/match.hpp"

namespace surefoot::story {
namespace {

std::string numbered(int number) {
  return std::string(number * 7 % 300, '\0') + std::to_string(number);
}

TEST(Messages, ArriveOnceAndInOrderBothWaysAndCostNoCorrection) {
  Match match({}, {.rtt = 150ms, .jitter = 20ms, .loss = 0.1, .duplicate = 0.1});
  Guest& ann = match.join();
  ann.client.set_pilot(roaming_bot(1));
  for (int i = 0; i < 200; ++i) {
    ASSERT_TRUE(works(ann.client.send(bytes_in(numbered(i)))));
    ASSERT_TRUE(works(match.server.send(ann.client.id(), bytes_in(numbered(i)))));
    match.run(25ms);
  }
  match.run(3s);
  const auto up = match.of(OnServer::message);
  const auto down = ann.of(OnClient::message);
  ASSERT_EQ(up.size(), 200U);
  ASSERT_EQ(down.size(), 200U);
  for (int i = 0; i < 200; ++i) {
    EXPECT_EQ(up[i].client, ann.client.id());
    EXPECT_EQ(up[i].data, numbered(i));
    EXPECT_EQ(down[i].data, numbered(i));
  }
  EXPECT_EQ(ann.corrections(), 0U);
}

TEST(Messages, MayBeEmptyOrAsLargeAsTheLimitButNoLarger) {
  Match match(game_on());
  Guest& ann = match.join();
  const std::string largest(max_message_size, 'x');
  EXPECT_TRUE(fails(ann.client.send(bytes_in(largest + "x")), "at most 16384"));
  EXPECT_TRUE(fails(match.server.send(ann.client.id(), bytes_in(largest + "x")), "at most 16384"));
  for (const std::string& message : {largest, std::string()}) {
    ASSERT_TRUE(works(ann.client.send(bytes_in(message))));
    ASSERT_TRUE(works(match.server.send(ann.client.id(), bytes_in(message))));
    match.run(3s);
    EXPECT_EQ(match.of(OnServer::message).back().data, message);
    EXPECT_EQ(ann.of(OnClient::message).back().data, message);
  }
}

TEST(Messages, AFullQueueRefusesMoreAndLosesNoneThatItTook) {
  Match match(game_on());
  Guest& ann = match.join();
  const std::string page(1000, 'x');
  std::size_t down = 0;
  std::size_t up = 0;
  while (down < 1000 && match.server.send(ann.client.id(), bytes_in(page))) ++down;
  while (up < 1000 && ann.client.send(bytes_in(page))) ++up;
  EXPECT_TRUE(fails(match.server.send(ann.client.id(), bytes_in(page)), "try again later"));
  EXPECT_TRUE(fails(ann.client.send(bytes_in(page)), "send less"));
  match.run(5s);
  EXPECT_EQ(ann.of(OnClient::message).size(), down);
  EXPECT_EQ(match.of(OnServer::message).size(), up);
  EXPECT_TRUE(works(match.server.send(ann.client.id(), bytes_in(page))));
  EXPECT_TRUE(works(ann.client.send(bytes_in(page))));
}

TEST(Messages, StalledOnesHoldUpNothingElse) {
  Match match(game_on());
  Guest& ann = match.join();
  for (Path* path : {&ann.player.uplink(), &ann.player.downlink()}) {
    path->filter([](const Packet& packet) { return packet.kind != PacketKind::message; });
  }
  ASSERT_TRUE(works(ann.client.send(bytes_in("lost"))));
  ASSERT_TRUE(works(match.server.send(ann.client.id(), bytes_in("lost"))));
  match.play(ann, "0 press crouch");
  match.run(2s);
  EXPECT_TRUE(match.of(OnServer::message).empty());
  EXPECT_EQ(ann.of(OnClient::outcome).at(0).outcome, Outcome::applied);
}

TEST(Messages, SurviveAMapChange) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    Match match(game_on(), bad_link, seed);
    Guest& ann = match.join();
    ASSERT_TRUE(works(ann.client.send(bytes_in("good game"))));
    ASSERT_TRUE(works(match.server.send(ann.client.id(), bytes_in("final score"))));
    ASSERT_TRUE(works(match.server.set_level(*make_level(builtin_course()))));
    match.run(3s);
    EXPECT_EQ(match.of(OnServer::message).size(), 1U) << "seed " << seed;
    EXPECT_EQ(ann.of(OnClient::message).size(), 1U) << "seed " << seed;
  }
}

TEST(ListenServer, TheHostHandsPacketsOverDirectlyAtAnyFrameRate) {
  const Game game = game_on();
  const Level level = game.level.value_or(Level{});
  const Script script = script_of("0 move 1 0\n0.5 tap jump\n2 press crouch\n3 end", game.rules);
  for (const Time frame : {Time(4ms), Time(16667us), Time(50ms)}) {
    Server server(game.rules, level);
    Client host(game.rules, level);
    host.set_pilot(script.play());
    Log<ClientEvent> log;
    for (Time now{}; now < 5s; now += frame) {
      host.advance(now);
      for (Packet packet; host.poll(packet);) server.receive(now, packet);
      while (server.tick(now)) {
      }
      for (ServerEvent event; server.poll(event);) {
        if (event.kind == OnServer::hello) (void)server.admit(event.client);
        if (event.kind == OnServer::ready) {
          (void)server.spawn(spawn_state(server.world(), {}), event.client);
        }
      }
      for (Packet packet; server.poll(packet);) {
        ASSERT_EQ(packet.peer, local_peer);
        host.receive(now, packet);
      }
      for (ClientEvent event; host.poll(event);) log.all.emplace_back(event);
    }
    const auto last = log.of(OnClient::despawned).at(0);
    EXPECT_TRUE(last.finished);
    EXPECT_EQ(differences(game.rules, last.state, offline_trace(game, script).back()), "");
    EXPECT_EQ(host.stats().corrections + server.stats().moves_filled, 0U);
  }
}

}  // namespace
}  // namespace surefoot::story
