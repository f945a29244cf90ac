// The dedicated server's command line.
#pragma once

#include "server/src/match/options/match_options.hpp"
#include "shared/src/loading/world_options.hpp"
#include "surefoot/game.hpp"

namespace surefoot::cli {

struct ServerOptions {
  WorldOptions world;
  MatchOptions match;
  std::string bind = "127.0.0.1";
  int port = 7777;
  int max_players = 0;
  double duration = 0;  // these three in seconds; 0 for no end
  double match_length = 0;
  double exit_when_empty = 0;
  std::uint64_t seed = 1;
  std::string key;
  std::string name;
  std::string report;
  std::string trace;
  std::string record;
  int metrics_port = -1;  // none
  bool json_logs = false;

  /// The game's own settings become the defaults.
  void add(Command& command, const Game& game);
  /// Loads the level, tuning and key into the game, with the other settings.
  Status apply(Game& game) const;
};

/// Empty, unless strangers could reach this address and join.
std::string open_warning(const std::string& bind, bool has_key);

}  // namespace surefoot::cli
