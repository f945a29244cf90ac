// Each mistake gets a Status that says what to do, and harms nothing.
#include "tests/game_api/match.hpp"

namespace surefoot::story {
namespace {

template <Scope S>
int floats_that_fit(bool shown, const std::string& advice) {
  Rules rules;
  int count = -1;
  Field<float, S> last;
  for (; rules.status() && count < 1000; ++count) {
    last = rules.add<float, S>({.name = "f" + std::to_string(count + 1), .shown = shown});
  }
  EXPECT_TRUE(fails(rules.status(), advice));
  Values<S> values = rules.initial<S>();
  values.set(last, 1);
  EXPECT_EQ(values.get(Field<float, S>{rules.fields(S).back().slot}), 0);
  return count;
}

TEST(Misuse, TooManyFieldsIsRefusedAtTheStatedSize) {
  EXPECT_EQ(floats_that_fit<Scope::state>(false, "remove one"), 512 / 4);
  EXPECT_EQ(floats_that_fit<Scope::state>(true, "show fewer"), 128 / 4);
  EXPECT_EQ(floats_that_fit<Scope::input>(false, "remove one"), 48 / 4);
  EXPECT_EQ(floats_that_fit<Scope::tuning>(false, "remove one"), 220 / 4);
  EXPECT_EQ(floats_that_fit<Scope::world>(false, "remove one"), 244 / 4);
}

TEST(Misuse, ADuplicateNameIsNamedAndStopsBothSessions) {
  const std::vector<std::pair<std::string, std::function<void(Rules&)>>> mistakes = {
      {"velocity", [](Rules& rules) { rules.add<Vec3, Scope::state>({.name = "velocity"}); }},
      {"jump", [](Rules& rules) { rules.add_flag("jump"); }},
      {"slide", [](Rules& rules) { rules.add_mode({.name = "slide"}); }},
      {"prone", [](Rules& rules) { rules.add_request("prone", 0, {}); }},
      {"landed", [](Rules& rules) { rules.add_event("landed"); }}};
  const Level level = *make_level(plain());
  for (const auto& [name, mistake] : mistakes) {
    Rules rules;
    mistake(rules);
    const std::string advice = '"' + name + "\": that name is already taken; choose another";
    EXPECT_TRUE(fails(rules.status(), advice));
    EXPECT_TRUE(fails(Server(rules, level).status(), advice));
    EXPECT_TRUE(fails(Client(rules, level).status(), advice));
  }
}

TEST(Misuse, EveryCallWithAStaleIdSaysSo) {
  Match match(game_on());
  Server& server = match.server;
  Guest& ann = match.join();
  Guest& bob = match.join();
  const ClientId client = bob.client.id();
  const CharacterId character = bob.client.character();
  bob.client.leave();
  match.run(2s);
  match.join();

  State state = match.state_at({});
  for (const Status& status :
       {server.admit(client), server.kick(client, "again"), server.send(client, {}),
        server.spawn(state, client).status(), server.watch(client, ann.client.character()),
        server.hide(client, ann.client.character()), server.link(client).status()}) {
    EXPECT_TRUE(fails(status, "forget an id at its `left` event"));
  }
  for (const Status& status :
       {server.despawn(character), server.drive(character, {}), server.edit(character, state),
        server.request(character, request::prone), server.watch(ann.client.id(), character),
        server.hide(ann.client.id(), character)}) {
    EXPECT_TRUE(fails(status, "is not in the match"));
  }
  EXPECT_FALSE(server.state(character, state));
  EXPECT_EQ(server.character(client), CharacterId{});
  EXPECT_TRUE(fails(bob.client.send({}), "not connected"));
}

TEST(Misuse, AnOversizedPayloadIsRefusedWithTheRightSize) {
  Rules rules;
  rules.add_request("novel", max_payload + 1, {});
  EXPECT_TRUE(fails(rules.status(), "over the limit of 32; send less"));

  Match match(game_on());
  Guest& ann = match.join();
  const CharacterId guard = *match.server.spawn(match.state_at({}));
  const std::vector<std::byte> big(max_hello_size + 1);
  EXPECT_TRUE(fails(ann.client.request(request::prone, big), "request prone takes 0"));
  EXPECT_TRUE(fails(match.server.request(guard, request::prone, big), "request prone takes 0"));
  EXPECT_TRUE(fails(match.knock({.hello = big}).client.status(), "send the rest as a message"));
}

TEST(Misuse, ACallAtTheWrongTimeOrWithABadValueChangesNothing) {
  Match match(game_on());
  Server& server = match.server;
  EXPECT_TRUE(fails(match.knock().client.request(request::prone), "wait for a `spawned` event"));
  Guest& ann = match.join();
  State broken = match.state(ann);
  broken.set(field::velocity, {std::nanf(""), 0, 0});
  Tuning tuning = *server.world().tuning;
  EXPECT_TRUE(fails(server.schedule(server.tick(), tuning), "use one after"));
  tuning.set(field::crouch_height, 3);
  EXPECT_TRUE(fails(server.schedule(server.tick() + 1, tuning), "crouch_height"));
  EXPECT_TRUE(fails(server.edit(ann.client.character(), broken), "velocity"));
  EXPECT_TRUE(fails(server.spawn(match.state(ann), ann.client.id()).status(), "despawn it first"));
  EXPECT_TRUE(fails(server.drive(ann.client.character(), {}), "has an owner"));
  EXPECT_TRUE(fails(server.admit(ann.client.id()), "already admitted"));
  EXPECT_TRUE(fails(server.set_level({}), "level"));
  EXPECT_TRUE(fails(ann.client.request(RequestId{9}), "no such request"));
  EXPECT_TRUE(fails(ann.client.set_level(*server.world().level), "wait for a `level` event"));
  match.run(1s);
  EXPECT_EQ(ann.corrections(), 0U);
  EXPECT_TRUE(match.agree(ann));
}

TEST(Misuse, EndsWithDifferentRulesAreRefusedNamingTheFirstDifference) {
  Game game = game_on();
  game.rules.add<float, Scope::state>({.name = "fuel"});
  game.rules.add_request("dash", 4, {});
  const auto with_fuel = [](Rules rules) {
    rules.add<float, Scope::state>({.name = "fuel"});
    return rules;
  };
  Rules other_type;
  other_type.add<bool, Scope::state>({.name = "fuel"});
  Rules other_payload = with_fuel({});
  other_payload.add_request("dash", 8, {});
  Rules extra_mode = game.rules;
  extra_mode.add_mode({.name = "glide"});

  Match match(game);
  for (const auto& [rules, difference] : std::vector<std::pair<Rules, std::string>>{
           {Rules(), "only the server has state field fuel"},
           {other_type, "fuel (float) where the client has state field fuel (bool)"},
           {other_payload, "dash (4 bytes) where the client has request dash (8 bytes)"},
           {extra_mode, "only the client has mode glide"}}) {
    Guest& guest = match.knock(rules, *match.server.world().level);
    match.run(3s);
    EXPECT_TRUE(says(guest.of(OnClient::disconnected).at(0).words, difference));
  }
  EXPECT_EQ(match.of(OnServer::refused).size(), 4U);
  EXPECT_TRUE(match.of(OnServer::hello).empty());
}

}  // namespace
}  // namespace surefoot::story
