// A real client and server, with a fuzzer on the wire into one of them.
//
// The input is a list of instructions: a byte that says what to do, a length, and that many bytes.
// Damaging genuine packets reaches far deeper than inventing them does, so it can do both.
// Until it has done either, what the client is shown must also be true. What the server
// promises of effects must hold throughout.
#pragma once

#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "surefoot/client.hpp"
#include "surefoot/mesh_level.hpp"
#include "surefoot/server.hpp"
#include "surefoot/step.hpp"
#include "tools/testing/src/rig/effect_ledger.hpp"
#include "tools/testing/src/rig/shown_ledger.hpp"

namespace surefoot::fuzz {

enum class Victim { server, client };

class FuzzedMatch {
 public:
  explicit FuzzedMatch(Victim victim) : victim_(victim) {
    client_.set_pilot(roaming_bot(1));
    add_other();
  }

  void run(Bytes input) {
    for (int count = 0; input.size() >= 2 && count < max_instructions; ++count) {
      const auto what = static_cast<unsigned>(input[0]);
      const Bytes data =
          input.subspan(2, std::min(static_cast<std::size_t>(input[1]), input.size() - 2));
      input = input.subspan(2 + data.size());
      obey(what % 8, what / 8, data);
    }
    pass_ticks(4);
  }

 private:
  static constexpr int max_instructions = 48;

  static const Rules& rules() {
    static const Rules made = [] {
      Rules rules;
      rules.add<float, Scope::input>({.name = "lean", .min = -1, .max = 1});
      rules.add<std::int32_t, Scope::state>({.name = "health", .shown = true}, 100);
      rules.add<bool, Scope::world>({"door"});
      rules.add_request("use", 4, {});
      rules.add<std::int32_t, Scope::server>({.name = "score", .shown = true, .min = 0});
      rules.add<float, Scope::server>({.name = "shield", .shown = true, .blended = true});
      rules.add_effect(
          "mark", sizeof(std::uint32_t), {[](Step& step, const void*) noexcept {
            step.state().set(
                field::velocity,
                {0, 0, static_cast<float>(from_bytes<std::uint32_t>(step.payload()) % 8)});
          }});
      rules.show(event::landed);
      rules.add_hook(Phase::after_mode, {[](Step& step, const void*) noexcept {
                       if (step.tick() % 3 == 0) step.emit(event::landed, bytes_of(1.0F));
                     }});
      return rules;
    }();
    return made;
  }

  static constexpr ServerField<std::int32_t> score{0};

  static void require(bool holds) {
    if (!holds) std::abort();
  }

  static const Level& level() {
    static const Level made = [] {
      LevelDef def{.platforms = {{.size = {4, 1, 4}, .path = {{0, 0, 0}}, .spin = 30}},
                   .spawns = {{{0, 0.5F, 0}}}};
      add_box(def, {{0, -1, 0}, {50, 1, 50}});
      def.markers = {{"exit", {3, 0, 3}}};
      def.volumes = {
          {.name = "gate", .center = {0, 1, -4}, .size = {9, 2, 1}, .teleport_to = "exit"},
          {.name = "rungs", .center = {3, 2, 0}, .size = {4, 5, 1}, .ladder = true}};
      return *make_level(def);
    }();
    return made;
  }

  void obey(unsigned what, unsigned detail, Bytes data) {
    if (what < 2) {
      pass_ticks(1 + static_cast<int>(detail % 8));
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
    return effects_.spawn(server_, spawn_state(server_.world(), level().spawns[0]), owner,
                          next_class());
  }

  void check(const ClientEvent& event) {
    require(event.kind != ClientEvent::Kind::shown || !rules().name(event.id).empty());
    require(tampered_ || shown_.client_event(0, event).empty());
    require(tampered_ || event.kind != ClientEvent::Kind::corrected || event.causes.explained());
  }

  // The server's score only rises, and so must the client's copy.
  void check_score() {
    ServerValues values;
    if (tampered_ || !client_.values(values)) return;
    if (std::exchange(scorer_, client_.character()) != client_.character()) heard_score_ = 0;
    require(values.get(score) >= heard_score_ && values.get(score) <= score_);
    heard_score_ = values.get(score);
  }

  // Results are ignored: the fuzzer may already have ended the session.
  void play_the_game(unsigned action) {
    const CharacterId own = server_.character(client_.id());
    const State fresh = spawn_state(server_.world(), level().spawns[0]);
    if (action == 0) (void)server_.edit(own, fresh);
    if (action == 1) add_other();
    if (action == 2) (void)server_.schedule(server_.tick() + 2, *server_.world().tuning);
    if (action == 3) (void)server_.set_level(level());
    if (action == 4) (void)client_.request(request::prone);
    if (action == 5)
      (void)(client_.send(bytes_of(action)) && server_.send(client_.id(), bytes_of(action)));
    if (action == 6) (void)client_.reconnect(now_, PeerId{++last_peer_});
    if (action == 7) client_.leave();
    if (action == 8)
      (void)(server_.set(own, score, ++score_) && server_.set(other_, score, score_));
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
    static const EffectId kind = rules().find_effect("mark").value_or(EffectId{});
    (void)effects_.apply(server_, character, {kind, bytes_of(++marks_)}, when);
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
      teleport(state, level().spawns[0]);
      (void)server_.edit(own, state);
    }
    if (action == 9 && server_.despawn(own)) (void)spawn(client_.id());
  }

  void deliver(const Packet& packet) {
    if (victim_ == Victim::server) {
      server_.receive(now_, packet);
    } else {
      client_.receive(now_, packet);
    }
  }

  void carry(Packet packet, Victim to) {
    require(packet.kind != PacketKind::unreliable || packet.bytes.size() <= max_unreliable_size);
    std::vector<std::byte> bytes(packet.bytes.begin(), packet.bytes.end());
    if (to == victim_ && packet.kind == damage_kind_ && !damage_.empty()) {
      const std::size_t at = std::min(damage_at_, bytes.size());
      bytes.resize(std::max(bytes.size(), at + damage_.size()));
      for (std::size_t i = 0; i < damage_.size(); ++i) bytes[at + i] ^= damage_[i];
      damage_.clear();
      tampered_ = true;
    }
    packet.bytes = bytes;
    if (to == Victim::server) {
      server_.receive(now_, packet);
    } else {
      client_.receive(now_, packet);
    }
  }

  void pass_ticks(int count) {
    for (int i = 0; i < count; ++i) {
      now_ += std::chrono::milliseconds(50);
      client_.advance(now_);
      client_.poses(poses_);
      check_score();
      for (ClientEvent event; client_.poll(event);) {
        check(event);
        if (event.kind == ClientEvent::Kind::level) (void)client_.set_level(level());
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
      }
      require(effects_.unreported().empty());
      for (Packet packet; server_.poll(packet);) carry(packet, Victim::client);
    }
  }

  Victim victim_;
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
  Server server_{rules(),
                 level(),
                 {.tick_rate = 20,
                  .player_contact = true,
                  .max_in_view = 8,
                  .observer = [this](const Change& change) {
                    require(effects_.server_change(change).empty());
                  }}};
  Client client_{rules(), level()};
};

}  // namespace surefoot::fuzz
