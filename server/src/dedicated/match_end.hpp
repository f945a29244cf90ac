// When a dedicated server's match is over.
#pragma once

#include <optional>

#include "surefoot/types.hpp"

namespace surefoot::cli {

class MatchEnd {
 public:
  /// Each is zero for no limit.
  struct Limits {
    Time duration{};      // from the start
    Time match_length{};  // from the first player
    Time empty_time{};    // with no player, once there has been one
  };

  MatchEnd(const Limits& limits, Time start) : limits_(limits), start_(start) {}

  /// Call it on every tick. Gives why the match is over, or nothing if it goes on. `allocated`
  /// says that players have been sent here: then both limits also bound the wait for the first.
  std::optional<Name> update(Time now, bool has_players, bool allocated);

 private:
  Limits limits_;
  Time start_;
  std::optional<Time> allocated_at_;
  std::optional<Time> first_player_at_;
  Time last_player_at_{};
};

}  // namespace surefoot::cli
