#include "tests/game_api/match.hpp"

namespace surefoot::story {

State Guest::state() const {
  State state;
  EXPECT_TRUE(client.state(state)) << "the client has no character";
  return state;
}

std::optional<Pose> Guest::sees(CharacterId character) const {
  std::array<Pose, 16> poses;
  for (const Pose& pose : std::span(poses).first(client.poses(poses))) {
    if (pose.character == character) return pose;
  }
  return std::nullopt;
}

Match::Match(Game game, const Link& link, std::uint64_t seed)
    : rig(logged(std::move(game)), link, seed) {
  EXPECT_TRUE(works(server.status()));
}

Game Match::logged(Game game) {
  game.config.self_check = true;
  game.on_event = [this, theirs = game.on_event](Server& session, const ServerEvent& event) {
    all.emplace_back(event);
    return theirs && theirs(session, event);
  };
  return game;
}

Guest& Match::knock(ClientConfig config) {
  return knock(*server.world().rules, *server.world().level, std::move(config));
}

Guest& Match::knock(const Rules& rules, const Level& level, ClientConfig config) {
  config.self_check = true;
  Guest& guest = guests_.emplace_back(rig.join(rules, level, std::move(config)));
  guest.player.on_event([&guest](const ClientEvent& event) {
    guest.all.emplace_back(event);
    return !guest.loads_levels;
  });
  return guest;
}

Guest& Match::join(ClientConfig config) {
  Guest& guest = knock(std::move(config));
  EXPECT_TRUE(rig.run_until([&] { return !guest.player.server_trace().empty(); }));
  run(500ms);
  return guest;
}

void Match::play(Guest& guest, Name script) {
  guest.player.play(script_of(script, *server.world().rules));
}

State Match::state(CharacterId character) {
  State state;
  EXPECT_TRUE(server.state(character, state)) << "the server has no such character";
  return state;
}

void Match::edit(const Guest& guest, const std::function<void(State&)>& change) {
  State edited = state(guest);
  change(edited);
  EXPECT_TRUE(works(server.edit(server.character(guest.client.id()), edited)));
}

testing::AssertionResult Match::agree(const Guest& guest) {
  const std::string difference = differences(*server.world().rules, guest.state(), state(guest));
  return testing::AssertionResult(difference.empty()) << difference;
}

LevelDef plain(std::string name) {
  LevelDef def{.name = std::move(name), .spawns = {Spawn{}}};
  add_box(def, {{0, -0.5F, 0}, {2000, 1, 2000}});
  return def;
}

Game game_on(const LevelDef& def, const Rules& rules) {
  const Result<Level> level = make_level(def, rules);
  EXPECT_TRUE(works(level.status()));
  return {.rules = rules, .level = *level};
}

Script script_of(Name text, const Rules& rules) {
  const Result<Script> script = Script::parse(text, "script", rules);
  EXPECT_TRUE(works(script.status()));
  return *script;
}

Bytes bytes_in(Name text) { return std::as_bytes(std::span(text)); }

testing::AssertionResult works(const Status& status) {
  return testing::AssertionResult(status.ok()) << status.message();
}

testing::AssertionResult fails(const Status& status, const std::string& words) {
  if (status) return testing::AssertionFailure() << "it succeeded";
  return says(status.message(), words);
}

testing::AssertionResult says(const std::string& text, const std::string& words) {
  return testing::AssertionResult(text.find(words) != std::string::npos) << "it says: " << text;
}

}  // namespace surefoot::story
