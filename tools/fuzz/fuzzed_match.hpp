// A real client and server, with a fuzzer on the wire into one of them.
//
// The input is a list of instructions: a byte that says what to do, a length, and that many bytes.
// Damaging genuine packets reaches far deeper than inventing them does, so it can do both.
// Until it has done either, what the client is shown must also be true. What the server
// promises of effects must hold throughout.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <vector>

#include "surefoot/client.hpp"
#include "surefoot/recording.hpp"
#include "surefoot/server.hpp"
#include "tools/fuzz/fuzzed_game.hpp"
#include "tools/testing/src/rig/effect_ledger.hpp"
#include "tools/testing/src/rig/shown_ledger.hpp"

namespace surefoot::fuzz {

enum class Victim { server, client };

/// How far an input got, so that a test can show that a seed still reaches what it is for.
struct Reached {
  std::vector<std::vector<std::byte>> damaged;  ///< Each such packet, as it was sent.
  std::size_t hits = 0;
  std::size_t others_entities = 0;  ///< Drawn, over all ticks.
  ClientStats client;
};

class FuzzedMatch {
 public:
  /// The game has entities if any instruction is about them.
  static Reached run(Victim victim, Bytes input) {
    const std::vector<Instruction> instructions = parse(input);
    const bool armed = std::ranges::count(instructions, about_entities, &Instruction::what) > 0;
    FuzzedMatch match(victim, FuzzedGame::get(armed));
    for (const auto& [what, detail, data] : instructions) match.obey(what, detail, data);
    match.pass_ticks(4);
    match.reached_.client = match.client_.stats();
    return std::move(match.reached_);
  }

 private:
  static constexpr std::size_t max_instructions = 48;
  static constexpr unsigned about_entities = 1;

  struct Instruction {
    unsigned what = 0;    // 0 to 7
    unsigned detail = 0;  // 0 to 31
    Bytes data;
  };

  FuzzedMatch(Victim victim, const FuzzedGame& game) : victim_(victim), game_(game) {
    client_.set_pilot(roaming_bot(1));
    add_other();
  }

  static std::vector<Instruction> parse(Bytes input) {
    std::vector<Instruction> instructions;
    while (input.size() >= 2 && instructions.size() < max_instructions) {
      const auto first = static_cast<unsigned>(input[0]);
      const Bytes data =
          input.subspan(2, std::min(static_cast<std::size_t>(input[1]), input.size() - 2));
      input = input.subspan(2 + data.size());
      instructions.push_back({first % 8, first / 8, data});
    }
    return instructions;
  }

  static void require(bool holds) {
    if (!holds) std::abort();
  }

  void obey(unsigned what, unsigned detail, Bytes data) {
    const std::size_t number = data.empty() ? 0 : static_cast<std::size_t>(data[0]);
    if (what == 0 && detail < 24) {
      pass_ticks(1 + static_cast<int>(detail % 8));
    } else if (what == 0) {
      aim_ = {.packets = detail - 24, .bytes = 4 * number};
    } else if (what == about_entities) {
      use_entities(detail % 8, number);
    } else if (what == 2) {
      tampered_ = true;
      deliver({PeerId{detail / 4 % 2}, static_cast<PacketKind>(detail % 4), data});
    } else if (what < 6) {
      damage_.assign(data.begin(), data.end());
      damage_at_ = what == 5 ? 4 * detail : detail;
      damage_kind_ = what == 3 ? PacketKind::reliable : PacketKind::unreliable;
    } else if (what == 6) {
      now_ += std::chrono::milliseconds(detail * detail * 40);
    } else if (detail < 11) {
      play_the_game(detail);
    } else if (detail < 22) {
      affect(detail - 11);
    } else {
      build(detail - 22);
    }
  }

  void add_other() { other_ = *spawn({}); }

  /// Each class in turn, one of which is none.
  Overrides next_class() {
    Overrides made;
    if (++classes_ % 3 == 0) return made;
    made.set(field::stand_height, classes_ % 3 == 1 ? 2.4F : 1.4F);
    made.set(field::walk_speed, static_cast<float>(1 + classes_ % 7));
    return made;
  }

  Result<CharacterId> spawn(ClientId owner) {
    return effects_.spawn(server_, spawn_state(server_.world(), game_.level.spawns[0]), owner,
                          next_class());
  }

  void check(const ClientEvent& event) {
    require(event.kind != ClientEvent::Kind::shown || !game_.rules.name(event.id).empty());
    require(event.kind != ClientEvent::Kind::entity ||
            (!game_.rules.name(event.id).empty() && !game_.rules.name(event.entity_kind).empty()));
    require(tampered_ || shown_.client_event(0, event).empty());
    require(tampered_ || event.kind != ClientEvent::Kind::corrected || event.causes.explained());
  }

  // The server's score only rises, and so must the client's copy.
  void check_score() {
    ServerValues values;
    if (tampered_ || !client_.values(values)) return;
    if (std::exchange(scorer_, client_.character()) != client_.character()) heard_score_ = 0;
    require(values.get(game_.score) >= heard_score_ && values.get(game_.score) <= score_);
    heard_score_ = values.get(game_.score);
  }

  // A game indexes its meshes by kind, and gives positions to its renderer unchecked.
  void check_entities() {
    const std::span<Entity> drawn = std::span(entities_).first(client_.entities(entities_));
    for (const Entity& entity : drawn) {
      require(!game_.rules.name(entity.kind).empty());
      require(std::isfinite(entity.position.x) && std::isfinite(entity.position.y) &&
              std::isfinite(entity.position.z));
      if (entity.maker != client_.character()) ++reached_.others_entities;
    }
    std::ranges::sort(drawn, {}, &Entity::id);
    require(tampered_ || std::ranges::adjacent_find(drawn, {}, &Entity::id) == drawn.end());
  }

  // Results are ignored: the fuzzer may already have ended the session.
  void play_the_game(unsigned action) {
    const CharacterId own = server_.character(client_.id());
    const State fresh = spawn_state(server_.world(), game_.level.spawns[0]);
    if (action == 0) (void)server_.edit(own, fresh);
    if (action == 1) add_other();
    if (action == 2) (void)server_.schedule(server_.tick() + 2, *server_.world().tuning);
    if (action == 3) (void)server_.set_level(game_.level);
    if (action == 4) (void)client_.request(request::prone);
    if (action == 5)
      (void)(client_.send(bytes_of(action)) && server_.send(client_.id(), bytes_of(action)));
    if (action == 6) (void)client_.reconnect(now_, PeerId{++last_peer_});
    if (action == 7) client_.leave();
    if (action == 8)
      (void)(server_.set(own, game_.score, ++score_) && server_.set(other_, game_.score, score_));
    if (action == 9 && server_.hide(client_.id(), other_, hidden_ = !hidden_))
      shown_.hid(0, other_, hidden_);
    if (action == 10) (void)server_.despawn(other_);
  }

  // Bodies come and go where the player starts.
  void build(unsigned action) {
    const Tick tick = server_.tick() + 1 + action / 2;
    const auto bodies = server_.world().bodies->all();
    if (action % 2 == 0) (void)server_.add_body(tick, {{0, 1, 0}, {2, 1, 2}, 30});
    if (action % 2 == 1 && !bodies.empty()) (void)server_.remove_body(tick, bodies.front().id);
  }

  void mark(CharacterId character, When when) {
    (void)effects_.apply(server_, character, {game_.mark, bytes_of(++marks_)}, when);
  }

  void affect(unsigned action) {
    const CharacterId own = server_.character(client_.id());
    const When when = action % 2 == 0 ? When::predicted : When::now;
    if (action < 2) mark(own, when);
    if (action == 2 || action == 3) (void)effects_.retune(server_, own, next_class(), when);
    // More than may wait.
    for (int i = 0; action == 4 && i < 70; ++i) mark(own, when);
    if (action == 5) mark(other_, when);
    if (action == 6)
      (void)effects_.apply(server_, own, {effect::launch, bytes_of(Vec3{1, 6, 2})}, when);
    if (action == 7)
      (void)server_.schedule(server_.tick() + 2, field::gravity,
                             5 + static_cast<float>(++marks_ % 9));
    if (State state; action == 8 && server_.state(own, state)) {
      teleport(state, game_.level.spawns[0]);
      (void)server_.edit(own, state);
    }
    if (action == 9 && server_.despawn(own)) (void)spawn(client_.id());
  }

  void use_entities(unsigned action, std::size_t number) {
    const CharacterId own = server_.character(client_.id());
    if (action == 0) (void)client_.request(game_.fire);
    if (action == 1) (void)server_.request(other_, game_.fire);
    if (action == 2 || action == 3)
      (void)effects_.apply(server_, action == 2 ? own : other_, {game_.swarm}, When::predicted);
    if (action == 4) (void)server_.spawn_entity(game_.rocket, {0, 5, 0}, {1, 0, 0});
    // At most a few snapshots' worth.
    for (std::size_t i = 0; action == 5 && i <= number % 64; ++i)
      (void)server_.spawn_entity(game_.drone, {static_cast<float>(i), 2, 0}, {0, 0, 1});
    const std::size_t live = server_.entities(entities_);
    if (action < 6 || live == 0) return;
    Entity& entity = entities_[number % live];
    entity.position.y += static_cast<float>(1 + number % 9);
    (void)(action == 6 ? server_.edit_entity(entity) : server_.remove_entity(entity.id));
  }

  void deliver(const Packet& packet) {
    if (victim_ == Victim::server) {
      server_.receive(now_, packet);
    } else {
      client_.receive(now_, packet);
    }
  }

  void damage(std::vector<std::byte>& bytes) {
    if (aim_.packets > 0) {
      --aim_.packets;
      return;
    }
    reached_.damaged.push_back(bytes);
    const std::size_t at = std::min(std::exchange(aim_.bytes, 0) + damage_at_, bytes.size());
    bytes.resize(std::max(bytes.size(), at + damage_.size()));
    for (std::size_t i = 0; i < damage_.size(); ++i) bytes[at + i] ^= damage_[i];
    damage_.clear();
    tampered_ = true;
  }

  void carry(Packet packet, Victim to) {
    require(packet.kind != PacketKind::unreliable || packet.bytes.size() <= max_unreliable_size);
    std::vector<std::byte> bytes(packet.bytes.begin(), packet.bytes.end());
    if (to == victim_ && packet.kind == damage_kind_ && !damage_.empty()) damage(bytes);
    packet.bytes = bytes;
    if (to == Victim::server) {
      server_.receive(now_, packet);
    } else {
      client_.receive(now_, packet);
    }
  }

  void judge(const ServerEvent& hit) {
    if (++reached_.hits % 4 == 0) return require(server_.veto().ok());
    effects_.let_pass(server_, hit);
  }

  void pass_ticks(int count) {
    for (int i = 0; i < count; ++i) {
      now_ += std::chrono::milliseconds(50);
      client_.advance(now_);
      client_.poses(poses_);
      check_score();
      check_entities();
      for (ClientEvent event; client_.poll(event);) {
        check(event);
        if (event.kind == ClientEvent::Kind::level) (void)client_.set_level(game_.level);
        if (event.kind == ClientEvent::Kind::step) client_.rewind(event.view, poses_);
      }
      for (Packet packet; client_.poll(packet);) carry(packet, Victim::server);
      while (server_.tick(now_)) continue;
      for (ServerEvent event; server_.poll(event);) {
        shown_.server_event(server_, event);
        require(effects_.server_event(event).empty());
        if (event.kind == ServerEvent::Kind::hello) (void)server_.admit(event.client);
        if (event.kind == ServerEvent::Kind::step) server_.rewind(event.view, poses_);
        if (event.kind == ServerEvent::Kind::ready) (void)spawn(event.client);
        if (event.kind == ServerEvent::Kind::hit) judge(event);
      }
      require(effects_.unreported().empty());
      for (Packet packet; server_.poll(packet);) carry(packet, Victim::client);
    }
  }

  /// What the next damage passes over first, to reach the later parts of a long correction.
  struct Aim {
    unsigned packets = 0;
    std::size_t bytes = 0;
  };

  Victim victim_;
  const FuzzedGame& game_;
  Reached reached_;
  Aim aim_;
  Time now_{};
  std::uint64_t last_peer_ = 1;
  std::vector<std::byte> damage_;
  std::size_t damage_at_ = 0;
  PacketKind damage_kind_ = PacketKind::unreliable;
  bool tampered_ = false;
  detail::ShownLedger shown_;
  CharacterId other_{};
  bool hidden_ = false;
  CharacterId scorer_{};
  std::int32_t score_ = 0;
  std::int32_t heard_score_ = 0;
  detail::EffectLedger effects_{ServerConfig().effect_limit};
  std::uint32_t marks_ = 0;
  int classes_ = 0;
  std::array<Pose, 8> poses_;
  std::vector<Entity> entities_ = std::vector<Entity>(256);
  Server server_{game_.rules,
                 game_.level,
                 {.tick_rate = 20,
                  .player_contact = true,
                  .max_in_view = 8,
                  .observer = [this](const Change& change) {
                    require(effects_.server_change(change).empty());
                  }}};
  Client client_{game_.rules, game_.level, {.observer = [](const Change& change) {
                   if (change.kind == Change::Kind::corrected) explain(change);
                 }}};
};

}  // namespace surefoot::fuzz
