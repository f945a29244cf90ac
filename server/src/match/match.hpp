// A server run by a Game: default admitting and spawning, and the test shoves. The dedicated
// server and the rig share it.
#pragma once

#include <functional>
#include <map>

#include "shared/src/core/random.hpp"
#include "surefoot/game.hpp"

namespace surefoot::detail {

class Match {
 public:
  /// Plays game.level, which must be set, with game.config.
  explicit Match(Game game, std::uint64_t seed = 1);
  Match(const Match&) = delete;
  Match& operator=(const Match&) = delete;

  Server& server() { return server_; }
  const Server& server() const { return server_; }
  /// Handles waiting events and runs every tick that is due. Returns how many ticks ran.
  int run(Time now);

  /// Gives each player an unannounced knockback this often, from its first move. Zero stops it.
  void shove_every(Time interval);
  /// Knocks one character back in a random direction.
  Status shove(CharacterId character);
  std::uint64_t shoves() const { return shoves_; }

  /// Sees each event before the game does.
  std::function<void(const ServerEvent&)> on_event;

 private:
  void handle_events();
  void shove_those_due();

  Game game_;
  Server server_;
  Random random_;
  std::map<ClientId, std::optional<Tick>> next_shove_;
  Tick shove_interval_ = 0;
  std::size_t spawned_ = 0;
  std::uint64_t shoves_ = 0;
};

}  // namespace surefoot::detail
