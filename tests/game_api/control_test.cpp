// Who is in the match, and what the server does to them.
#include "tests/game_api/match.hpp"

namespace surefoot::story {
namespace {

ClientConfig saying(Name hello) {
  return {.hello = {bytes_in(hello).begin(), bytes_in(hello).end()}};
}

/// The game spawns nobody by itself.
Game empty_stage() {
  Game game = game_on();
  game.on_event = [](Server&, const ServerEvent& event) { return event.kind == OnServer::ready; };
  return game;
}

TEST(Joining, TheGameAdmitsOrRefusesOnTheHelloBytes) {
  Game game = game_on();
  game.on_event = [](Server& server, const ServerEvent& event) {
    if (event.kind != OnServer::hello) return false;
    const bool known = std::ranges::equal(event.bytes, bytes_in("swordfish"));
    EXPECT_TRUE(works(known ? server.admit(event.client) : server.kick(event.client, "who?")));
    return true;
  };
  Match match(game);
  Guest& ann = match.knock(saying("swordfish"));
  Guest& bob = match.knock(saying("trout"));
  match.run(3s);
  EXPECT_NE(ann.client.character(), CharacterId{});
  EXPECT_TRUE(bob.of(OnClient::connected).empty());
  EXPECT_EQ(bob.of(OnClient::disconnected).at(0).words, "who?");
  EXPECT_EQ(match.server.stats().clients, 1U);
}

TEST(Joining, TheGameMayTakeSecondsToDecide) {
  Game game = game_on();
  game.on_event = [](Server&, const ServerEvent& event) { return event.kind == OnServer::hello; };
  Match match(game);
  Guest& ann = match.knock();
  match.run(10s);
  EXPECT_EQ(ann.client.id(), ClientId{});
  ASSERT_TRUE(works(match.server.admit(match.of(OnServer::hello).at(0).client)));
  match.run(2s);
  EXPECT_TRUE(match.agree(ann));
}

TEST(Kick, TellsTheReasonTakesTheCharacterAndNeverReusesTheIds) {
  Match match(game_on());
  Guest& ann = match.join();
  Guest& bob = match.join();
  const ClientId client = bob.client.id();
  const CharacterId character = bob.client.character();
  ASSERT_TRUE(works(match.server.kick(client, "camping")));
  Guest& cat = match.join();
  match.run(1s);
  EXPECT_EQ(bob.of(OnClient::disconnected).at(0).words, "camping");
  EXPECT_EQ(match.of(OnServer::left).at(0).client, client);
  EXPECT_EQ(ann.of(OnClient::left).at(0).character, character);
  EXPECT_NE(cat.client.id(), client);
  EXPECT_NE(cat.client.character(), character);
}

TEST(Respawn, MovesAndRequestsOfTheEarlierCharacterAreDropped) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    Match match(game_on(), bad_link, seed);
    Guest& ann = match.join();
    const CharacterId first = ann.client.character();
    ann.client.set_pilot([&](const World&, Tick tick, const State&, Command& command) {
      const bool first_life = ann.client.character() == first;
      command.input.set(field::forward, first_life ? 1 : 0);
      if (first_life && tick % 2 == 0) command.request(request::prone);
    });
    match.run(1s);
    const State start = match.state_at({{20, 0, 0}, 90});
    ASSERT_TRUE(works(match.server.despawn(first)));
    const CharacterId second = *match.server.spawn(start, ann.client.id());
    match.run(3s);

    EXPECT_EQ(ann.of(OnClient::despawned).at(0).character, first);
    EXPECT_EQ(ann.of(OnClient::spawned).at(1).character, second);
    EXPECT_EQ(ann.of(OnClient::spawned).at(1).state.get(field::facing_yaw), 90);
    EXPECT_EQ(match.state(second).get(field::position), start.get(field::position));
    for (const auto& event : match.of(OnServer::request)) EXPECT_EQ(event.character, first);
    EXPECT_EQ(ann.corrections(), 0U);
    EXPECT_EQ(match.server.stats().malformed, 0U);
  }
}

TEST(DrivenCharacter, RunsTheSameStepAsAPlayerAndIsSeen) {
  const Game game = game_on();
  Match match(game);
  Guest& ann = match.join();
  const CharacterId guard = *match.server.spawn(match.state_at({}));
  Input input;
  input.set(field::forward, 1);
  hold(input, flag::crouch);
  ASSERT_TRUE(works(match.server.drive(guard, input)));
  const Tick start = match.server.tick();
  match.rig.run_until([&] { return match.server.tick() == start + 120; });

  const Script same = script_of("0 move 1 0\n0 press crouch\n120t end", game.rules);
  EXPECT_EQ(differences(game.rules, match.state(guard), offline_trace(game, same).back()), "");
  EXPECT_EQ(ann.sees(guard).value_or(Pose{}).mode, mode::prone);
}

TEST(DrivenCharacter, MakesRequests) {
  Match match(game_on());
  const CharacterId guard = *match.server.spawn(match.state_at({}));
  ASSERT_TRUE(works(match.server.request(guard, request::prone)));
  match.run(100ms);
  EXPECT_EQ(match.of(OnServer::request).at(0).character, guard);
  EXPECT_EQ(match.of(OnServer::request).at(0).outcome, Outcome::refused);
}

TEST(Spectator, KeepsTimeAndSeesWhatIsNearTheCharacterThatItWatches) {
  Match match(empty_stage());
  Guest& ann = match.knock();
  const CharacterId east = *match.server.spawn(match.state_at({{400, 0, 0}}));
  const CharacterId west = *match.server.spawn(match.state_at({{-400, 0, 0}}));
  match.run(60s);
  EXPECT_EQ(ann.client.character(), CharacterId{});
  EXPECT_NEAR(static_cast<double>(ann.client.tick() - match.server.tick()), 6, 4);
  EXPECT_TRUE(match.of(OnServer::interrupted).empty());

  for (const auto& [near, far] : {std::pair{east, west}, {west, east}}) {
    ASSERT_TRUE(works(match.server.watch(ann.client.id(), near)));
    match.run(1s);
    EXPECT_TRUE(ann.sees(near));
    EXPECT_FALSE(ann.sees(far));
  }
}

TEST(Spectator, CanBeGivenACharacterLater) {
  Match match(empty_stage());
  Guest& ann = match.knock();
  match.play(ann, "0 move 1 0\n1 move 0 0");
  match.run(5s);
  ASSERT_TRUE(works(match.server.spawn(match.state_at({}), ann.client.id()).status()));
  match.run(3s);
  EXPECT_NEAR(ann.position().z, -4.79, 0.01);
  EXPECT_EQ(ann.corrections(), 0U);
  EXPECT_TRUE(match.agree(ann));
}

TEST(Hiding, TakesACharacterFromOneClientAlone) {
  Match match(game_on());
  Guest& ann = match.join();
  Guest& bob = match.join();
  const CharacterId spy = *match.server.spawn(match.state_at({}));
  for (const bool hidden : {true, false, true}) {
    ASSERT_TRUE(works(match.server.hide(ann.client.id(), spy, hidden)));
    match.run(1s);
    EXPECT_EQ(ann.sees(spy).has_value(), !hidden);
    EXPECT_TRUE(bob.sees(spy));
  }
}

/// The longest stride of Ann's drawn pose between two frames, after the server makes this change.
float longest_stride(Match& match, Guest& ann, const std::function<void(State&)>& change) {
  match.edit(ann, change);
  float longest = 0;
  Vec3 last = ann.position();
  for (int frame = 0; frame < 120; ++frame) {
    match.run(16ms);
    const Vec3 feet = ann.sees(ann.client.character()).value_or(Pose{}).capsule.feet;
    longest = std::max(longest, length(feet - std::exchange(last, feet)));
  }
  return longest;
}

TEST(Edit, CostsOneCorrectionAndIsEasedUnlessTheGameCallsItATeleport) {
  Match match(game_on());
  Guest& ann = match.join();
  const float y = ann.position().y;
  EXPECT_LT(longest_stride(match, ann,
                           [&](State& state) {
                             state.set(field::position, {1, y, 0});
                           }),
            0.6);
  EXPECT_TRUE(ann.of(event::teleported).empty());
  EXPECT_EQ(ann.corrections(), 1U);
  EXPECT_TRUE(ann.of(OnClient::corrected).at(0).causes.edit);

  EXPECT_NEAR(longest_stride(match, ann,
                             [&](State& state) {
                               teleport(state, {{2, y, 0}, 135});
                             }),
              1, 1e-3);
  ASSERT_EQ(ann.of(event::teleported).size(), 1U);
  EXPECT_EQ(ann.of(event::teleported)[0].payload<float>(), 135);
  EXPECT_EQ(ann.corrections(), 2U);
  EXPECT_TRUE(match.agree(ann));
}

TEST(Edit, FollowsTheLastSimulatedMoveOfACharacterThatTrails) {
  Match match(game_on());
  Guest& ann = match.join();
  match.play(ann, "0 move 1 0");
  match.run(1s);
  ann.player.uplink().hold(200ms);
  match.run(150ms);
  ASSERT_LT(match.server.last_move(ann.client.character()), match.server.tick() - 4);
  const std::size_t moves = ann.player.server_trace().size();
  match.edit(ann, [](State& state) { teleport(state, {{30, 0, 0}}); });
  match.run(2s);
  EXPECT_EQ(ann.player.server_trace().at(moves).get(field::position).x, 30);
  EXPECT_EQ(match.server.stats().moves_filled, 0U);
  EXPECT_EQ(ann.corrections(), 1U);
}

}  // namespace
}  // namespace surefoot::story
