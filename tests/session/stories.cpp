#include "tests/session/stories.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::test {

LevelDef floor_with(std::vector<Spawn> spawns) {
  LevelDef def{.name = "floor", .spawns = std::move(spawns)};
  add_box(def, {{0, -0.5F, 0}, {2000, 1, 2000}});
  return def;
}

Game game_on(const LevelDef& def) { return {.level = *make_level(def)}; }

Script script(std::string lines) {
  std::ranges::replace(lines, ';', '\n');
  const auto parsed = Script::parse(lines);
  EXPECT_TRUE(parsed) << parsed.status().message();
  return *parsed;
}

Script sprint_slide_dive() {
  return script("0 move 1 0; 0 press sprint; 60t tap crouch; 62t press crouch; 3 end");
}

Player& playing(Rig& rig, const Script& played, ClientConfig config) {
  Player& player = rig.join(std::move(config));
  player.play(played);
  run_to_move(rig, player, 1);
  return player;
}

void run_to_move(Rig& rig, Player& player, std::size_t move) {
  EXPECT_TRUE(rig.run_until([&] { return player.predicted_trace().size() >= move; }));
}

testing::AssertionResult ends_in_agreement(Rig& rig, Player& player) {
  rig.run(1s);
  player.client().leave();
  if (!rig.run_until([&] { return player.client().character() == CharacterId{}; })) {
    return testing::AssertionFailure() << "the server never confirmed the last move";
  }
  if (player.stats().unexplained > 0)
    return testing::AssertionFailure() << "a correction had no cause";
  return same_trace({player.predicted_trace().back()}, {player.server_trace().back()});
}

testing::AssertionResult same_trace(const Trace& got, const Trace& wanted) {
  for (std::size_t i = 0; i < std::min(got.size(), wanted.size()); ++i) {
    if (got[i] != wanted[i]) {
      return testing::AssertionFailure()
             << "move " << i + 1 << ": " << differences(Rules(), got[i], wanted[i]);
    }
  }
  if (got.size() == wanted.size() && !got.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got.size() << " moves, not " << wanted.size();
}

State server_state(Rig& rig, Player& player) {
  State state;
  EXPECT_TRUE(rig.server().state(player.client().character(), state));
  return state;
}

State client_state(Player& player) {
  State state;
  EXPECT_TRUE(player.client().state(state));
  return state;
}

std::optional<Pose> pose_seen(Player& watcher, CharacterId character) {
  static std::vector<Pose> poses(1025);
  for (const Pose& pose : std::span(poses).first(watcher.client().poses(poses))) {
    if (pose.character == character) return pose;
  }
  return std::nullopt;
}

CharacterId add_driven(Rig& rig, Spawn spawn, float forward, float right, float yaw) {
  Server& server = rig.server();
  const CharacterId id = *server.spawn(spawn_state(server.world(), spawn, server.tick()));
  Input input;
  input.set(field::forward, forward);
  input.set(field::right, right);
  input.set(field::yaw, yaw);
  EXPECT_TRUE(server.drive(id, input));
  return id;
}

void edit(Rig& rig, CharacterId character, const std::function<void(State&)>& change) {
  State state;
  ASSERT_TRUE(rig.server().state(character, state));
  change(state);
  ASSERT_TRUE(rig.server().edit(character, state));
}

void listen(Player& player, ClientLog& log) {
  player.on_event([&log](const ClientEvent& event) {
    log.add(event);
    return false;
  });
}

std::string refusal(Rig& rig, Player& player) {
  using Kind = ClientEvent::Kind;
  const auto log = std::make_shared<ClientLog>();
  player.on_event([log](const ClientEvent& event) { return log->add(event), false; });
  rig.run_until([&] { return log->count(Kind::disconnected) + log->count(Kind::spawned) > 0; },
                60s);
  return log->count(Kind::disconnected) > 0 ? log->texts_of(Kind::disconnected)[0] : "";
}

Game heard_by(ServerLog& log, Game game) {
  game.on_event = [&log](Server&, const ServerEvent& event) {
    log.add(event);
    return false;
  };
  return game;
}

wire::Type type_of(const Packet& packet) { return detail::unframe(packet.kind, packet.bytes).type; }

wire::Moves moves_in(const Packet& packet) {
  wire::Moves moves;
  if (type_of(packet) == wire::MOVES) detail::unframe(packet.kind, packet.bytes).parse(moves);
  return moves;
}

void inject(Path& path, PeerId peer, PacketKind kind, wire::Type type,
            const detail::Message& message) {
  std::string plain;
  detail::frame(type, message, plain);
  path.inject({peer, kind, detail::bytes_in(plain)}, 75ms);
}

void rewrite_moves(Path& uplink, std::function<void(wire::Moves&)> change,
                   std::function<bool(const Packet&)> pass) {
  uplink.filter(
      [&uplink, change = std::move(change), pass = std::move(pass)](const Packet& packet) {
        if (type_of(packet) != wire::MOVES) return !pass || pass(packet);
        wire::Moves moves = moves_in(packet);
        change(moves);
        inject(uplink, packet.peer, packet.kind, wire::MOVES, moves);
        return false;
      });
}

void rewrite_each_move(Rig& rig, Player& player, std::function<void(detail::SentMove&)> change) {
  rewrite_moves(player.uplink(), [&rig, change = std::move(change)](wire::Moves& moves) {
    const Tick tick = rig.server().tick();
    const std::size_t words = detail::used_words(*rig.server().world().rules, Scope::input);
    detail::MoveReader reader(detail::bytes_in(moves.packed()), words, tick, tick / 3);
    detail::BitWriter out;
    detail::MoveWriter writer(out, reader.header(), words);
    for (std::uint32_t i = 0; i < reader.header().count; ++i) {
      detail::SentMove move = reader.read();
      change(move);
      writer.write(move);
    }
    detail::assign(moves.mutable_packed(), out.bytes());
  });
}

}  // namespace surefoot::test
