// The options that shape a match, which the server and the soak share.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "server/src/match/match.hpp"
#include "server/src/match/options/thread_pool.hpp"
#include "shared/src/program/clock.hpp"
#include "shared/src/program/command.hpp"
#include "surefoot/server.hpp"

namespace surefoot::cli {

/// What the options ask of a Match, beyond its Game.
struct MatchExtras {
  Time shove_every{};
  detail::ShoveBy shove_by = detail::ShoveBy::edit;
  std::vector<Overrides> classes;

  void apply(detail::Match& match) const {
    match.shove_every(shove_every, shove_by);
    match.set_classes(classes);
  }
};

/// An option that is not given leaves the game's own setting alone.
struct MatchOptions {
  double shove_every = 0;  // seconds; 0 for never
  std::string shove_by = "edit";
  std::vector<std::string> class_files;
  int snapshot_rate = 0;
  bool player_contact = false;
  double wait_limit = -1;  // milliseconds
  int threads = 0;
  bool show_events = false;

  void add(Command& command) {
    command.option("--shove-every", shove_every, 0, 1e6,
                   "Knock each player back, unannounced, this often, in seconds; 0 for never");
    command.option("--shove-by", shove_by, "How a shove travels: edit, or effect");
    command.option("--class", class_files,
                   "A tuning asset whose fields override the match's; repeat it, and players get "
                   "them in turn");
    command.option("--snapshot-rate", snapshot_rate, 1, max_tick_rate,
                   "Snapshots a second for each client (20, unless the game sets it)");
    command.flag("--player-contact", player_contact, "Characters push each other apart");
    command.flag("--show-events", show_events, "Send players' jumps and landings to the others");
    command.option("--wait-limit", wait_limit, 0, 1000,
                   "How long a late move is waited for, in ms (250, unless the game sets it)");
    command.option("--threads", threads, 1, 64,
                   "Threads for steps, snapshots and the socket (1, unless the game sets it)");
  }

  void apply(Rules& rules) const {
    if (!show_events) return;
    rules.show(event::jumped);
    rules.show(event::landed);
  }

  /// Reads the classes, and checks them against the game's tuning.
  Result<MatchExtras> load(const Game& game) const;
  /// Refuses, naming its file, a class from `load` that contradicts this tuning.
  Status check_classes(const MatchExtras& extras, const Rules& rules, const Tuning& tuning) const;

  void apply(ServerConfig& config) const {
    if (snapshot_rate > 0) config.snapshot_rate = snapshot_rate;
    if (player_contact) config.player_contact = true;
    if (wait_limit >= 0) config.wait_limit = from_seconds(wait_limit / 1000);
    if (threads > 0) {
      config.parallel_for = threads > 1 ? thread_pool(threads) : ParallelFor();
      // More parts than threads, so that one slow part does not leave the others idle.
      config.jobs = threads > 1 ? std::min(8 * threads, 256) : 1;
    }
  }
};

}  // namespace surefoot::cli
