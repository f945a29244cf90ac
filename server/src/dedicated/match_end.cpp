#include "server/src/dedicated/match_end.hpp"

namespace surefoot::cli {

std::optional<Name> MatchEnd::update(Time now, bool has_players, bool allocated) {
  if (allocated && !allocated_at_) allocated_at_ = now;
  if (has_players && !first_player_at_) first_player_at_ = now;
  if (has_players) last_player_at_ = now;

  const auto passed = [now](Time limit, Time since) {
    return limit > Time{} && now - since >= limit;
  };
  if (passed(limits_.duration, start_)) return "--duration has passed";
  if (first_player_at_) {
    if (passed(limits_.match_length, *first_player_at_)) return "--match-length has passed";
    if (passed(limits_.empty_time, last_player_at_)) return "everyone has left";
  } else if (allocated_at_ && (passed(limits_.match_length, *allocated_at_) ||
                               passed(limits_.empty_time, *allocated_at_))) {
    return "the server was allocated, but nobody came";
  }
  return std::nullopt;
}

}  // namespace surefoot::cli
