// A server and its clients over simulated links, on virtual time, for tests. A seed repeats
// exactly.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "surefoot/client.hpp"
#include "surefoot/game.hpp"
#include "surefoot/link.hpp"
#include "surefoot/script.hpp"

namespace surefoot {

/// A character's state after each of its moves.
using Trace = std::vector<State>;

/// One direction of one player's link. Reliable packets are sent again until they get through.
class Path {
 public:
  /// Not copyable: it belongs to its rig.
  Path(const Path&) = delete;
  /// Not copyable.
  Path& operator=(const Path&) = delete;

  /// Changes the link from now on.
  void set(const Link& link);
  /// Loses every datagram sent during this long.
  void cut(Time duration);
  /// Delivers nothing for this long, then all of it at once.
  void hold(Time duration);
  /// Drops for good each packet that `pass` returns false for. An empty function passes all.
  void filter(std::function<bool(const Packet&)> pass);
  /// Delivers a packet after `delay`, whatever the link and filter.
  void inject(const Packet& packet, Time delay = {});
  /// What has been sent, lost or not, with ENet, UDP and IP headers.
  std::uint64_t bytes() const;

 protected:
  Path() = default;
  ~Path() = default;
};

/// One client in a rig. By default it has a frame whenever its next tick is due.
class Player {
 public:
  /// Not copyable: it belongs to its rig.
  Player(const Player&) = delete;
  /// Not copyable.
  Player& operator=(const Player&) = delete;

  /// The session.
  Client& client();
  /// Its counters.
  const ClientStats& stats() const;
  /// From the client to the server.
  Path& uplink();
  /// From the server to the client.
  Path& downlink();

  /// Plays a script from the next move on. If it ends, the client leaves.
  void play(const Script& script);
  /// Runs at this many frames a second, up to 1,000. With 0, whenever a tick is due.
  void set_frame_rate(double frames_per_second);
  /// Makes the client's clock run this many times as fast as the server's.
  void set_clock_rate(double rate);
  /// Has no frames for this long. Packets wait.
  void freeze(Time duration);
  /// Resumes over a new connection, as from another address. The old one's packets are lost.
  Status reconnect();

  /// Called in each frame before `advance`, with the client's own time: the place to give input.
  void on_frame(std::function<void(Time)> call);
  /// Called for each event. Unless it returns true for a `level` event, the server's is loaded.
  void on_event(std::function<bool(const ClientEvent&)> call);

  /// Stops or resumes adding to the two traces below, which take about 30 kB a second.
  void keep_traces(bool keep);
  /// Each move as first predicted.
  const Trace& predicted_trace() const;
  /// Each move as the server ran it, filled ones included.
  const Trace& server_trace() const;

 protected:
  Player() = default;
  ~Player() = default;
};

/// A match, with as many players as join it. Time moves in steps of a millisecond.
class Rig {
 public:
  /// Every player starts with this link. Check `server().status()` if the game may be at fault.
  explicit Rig(Game game = {}, const Link& link = {}, std::uint64_t seed = 1);
  /// Not copyable.
  Rig(const Rig&) = delete;
  /// Not copyable.
  Rig& operator=(const Rig&) = delete;
  /// Ends the match and its players.
  ~Rig();

  /// Adds a player with the game's rules and the present level. The rig sets `config.peer`.
  Player& join(ClientConfig config = {});
  /// Adds a player with rules and a level of its own.
  Player& join(const Rules& rules, const Level& level, ClientConfig config = {});
  /// Lets time pass.
  void run(Time duration);
  /// Lets time pass until `done` is true, or for `limit`. Returns `done`'s last answer.
  bool run_until(const std::function<bool()>& done, Time limit = std::chrono::seconds(30));

  /// The session.
  Server& server();
  /// The time since the rig was made.
  Time now() const;
  /// Knocks the player's character back in a seeded direction, unannounced.
  Status shove(Player& player);
  /// Runs no server for this long. Packets wait.
  void freeze_server(Time duration);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

/// What a script gives with no network, from the game's first spawn point: the trace that the
/// network must not change. It stops at `max_ticks` if the script has not ended.
Trace offline_trace(const Game& game, const Script& script, Tick max_ticks = 1'000'000);

}  // namespace surefoot
