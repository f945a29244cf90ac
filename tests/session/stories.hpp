// What the stories about clients and servers have in common.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "shared/src/protocol/connection.hpp"
#include "shared/src/protocol/move_codec.hpp"
#include "surefoot/mesh_level.hpp"
#include "surefoot/rig.hpp"

namespace surefoot::test {

using namespace std::chrono_literals;

inline const Link lagging{.rtt = 150ms};
inline const Link lossy{.rtt = 150ms, .jitter = 20ms, .loss = 0.1};

/// A floor 2 km across. Players spawn in turn at these places.
LevelDef floor_with(std::vector<Spawn> spawns = {{}});
Game game_on(const LevelDef& def = floor_with());
/// `;` stands for a line end.
Script script(std::string lines);
/// Slides on tick 63, dives on tick 75 and ends on tick 180.
Script sprint_slide_dive();

/// Joins, and runs until the player has made its first move. The script starts with that move.
Player& playing(Rig& rig, const Script& played = {}, ClientConfig config = {});
/// Runs until the player's newest move is this one, counted from 1.
void run_to_move(Rig& rig, Player& player, std::size_t move);
/// Leaves, and checks that both ends have the same last state with no unexplained correction.
testing::AssertionResult ends_in_agreement(Rig& rig, Player& player);
testing::AssertionResult same_trace(const Trace& got, const Trace& wanted);

State server_state(Rig& rig, Player& player);
State client_state(Player& player);
std::optional<Pose> pose_seen(Player& watcher, CharacterId character);
/// Adds a character that the server drives.
CharacterId add_driven(Rig& rig, Spawn spawn, float forward = 0, float right = 0, float yaw = 0);
void edit(Rig& rig, CharacterId character, const std::function<void(State&)>& change);

/// Keeps events, with their text.
template <class Event>
struct Log {
  std::vector<Event> events;
  std::vector<std::string> texts, bytes;

  void add(const Event& event) {
    events.push_back(event);
    texts.emplace_back(event.text);
    bytes.emplace_back(reinterpret_cast<const char*>(event.bytes.data()), event.bytes.size());
  }
  std::vector<Event> of(typename Event::Kind kind) const { return pick(kind, events); }
  std::vector<std::string> texts_of(typename Event::Kind kind) const { return pick(kind, texts); }
  std::vector<std::string> bytes_of(typename Event::Kind kind) const { return pick(kind, bytes); }
  std::size_t count(typename Event::Kind kind) const { return of(kind).size(); }

 private:
  template <class T>
  std::vector<T> pick(typename Event::Kind kind, const std::vector<T>& from) const {
    std::vector<T> picked;
    for (std::size_t i = 0; i < events.size(); ++i) {
      if (events[i].kind == kind) picked.push_back(from[i]);
    }
    return picked;
  }
};
using ClientLog = Log<ClientEvent>;
using ServerLog = Log<ServerEvent>;
void listen(Player& player, ClientLog& log);
/// Why the player was turned away; empty if it was not.
std::string refusal(Rig& rig, Player& player);
Game heard_by(ServerLog& log, Game game = game_on());

/// For reading and forging unsealed packets.
wire::Type type_of(const Packet& packet);
wire::Moves moves_in(const Packet& packet);
void inject(Path& path, PeerId peer, PacketKind kind, wire::Type type,
            const detail::Message& message);
/// Passes each move packet through `change` on its way, and each other packet through `pass`.
void rewrite_moves(Path& uplink, std::function<void(wire::Moves&)> change,
                   std::function<bool(const Packet&)> pass = {});
/// Passes each move of each packet through `change`, as a modified client could.
void rewrite_each_move(Rig& rig, Player& player, std::function<void(detail::SentMove&)> change);

}  // namespace surefoot::test
