// One soak: bots play a match over a bad link, the link drains, and each is judged.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/src/program/histogram.hpp"
#include "surefoot/link.hpp"
#include "surefoot/recording.hpp"
#include "surefoot/script.hpp"
#include "surefoot/soak.hpp"
#include "tools/testing/src/rig/network.hpp"
#include "tools/testing/src/rig/shown_ledger.hpp"
#include "tools/testing/src/soak/hit_ledger.hpp"
#include "tools/testing/src/soak/shooting.hpp"

namespace surefoot::detail {

struct SoakPlan {
  Game game;                     // with a level
  BotMaker bots;                 // roaming_bot if empty
  std::optional<Script> script;  // played instead of bots, and compared with its offline run
  Link link;
  int clients = 8;
  Time duration = std::chrono::seconds(60);
  std::uint64_t seed = 1;
  bool enet = false;
  bool self_check = false;
  bool strict = false;  // also fail if a player would have noticed the link
  Time shove_every{};
  ShoveBy shove_by = ShoveBy::edit;
  std::vector<Overrides> classes;  // players get them in turn
  Time churn_every{};              // one client leaves and another joins
  Shooting* shooting = nullptr;    // which has added to the game's rules
  int send_rate = 0;               // as in ClientConfig

  /// Gives the observer for the server (0) or a client (from 1), as a Recorder does.
  std::function<Observer(std::uint32_t source)> observer;
  /// Called about ten times a second of match time, with the share done.
  std::function<void(double share)> on_progress;
  /// Called as often, with the clients that are in the match.
  std::function<void(const Network&, std::span<const Client* const>)> on_slice;
  /// Given the real time that each of the server's ticks took.
  std::function<void(Time now, Time taken)> on_tick_time;
  /// Given each effect that ran, with how long after `apply`.
  std::function<void(Time now, Time delay)> on_effect;
  /// For tests that plant a fault: a client's own rules, and access to its seat as it joins.
  std::function<Rules(int client)> rules_of;
  std::function<void(int client, Seat&)> on_join;
};

struct SoakResult {
  ServerStats server;
  ClientStats clients;  // summed
  int clients_played = 0;
  std::uint64_t shoves = 0;
  double effect_delay_ms_p50 = 0;
  std::uint64_t moves_exact = 0;       // after which the server's state was the first prediction
  std::uint64_t requests_dropped = 0;  // because the game removed their character
  std::uint64_t corrections_without_edit = 0;
  float correction_m_max = 0;
  float link_correction_m_max = 0;    // among those that no edit explains
  std::uint64_t script_ticks = 0;     // compared with the offline run
  std::uint64_t script_differed = 0;  // clients
  float script_error_m_max = 0;
  ShotCounts shots;
  HitCounts hits;
  ShownCounts shown_events;
  std::uint64_t diverged = 0;
  std::uint64_t dropped = 0;  // connections that ended against their client's will
  double bytes_up_per_s = 0, bytes_down_per_s = 0;
  cli::Histogram tick_ms, remote_error_m, remote_delay_ms;
  /// Why the soak failed, one line each. Only the first few are kept.
  std::vector<std::string> faults;
  std::uint64_t fault_count = 0;

  void fault(std::string text);
  bool passed() const { return fault_count == 0; }
};

/// Fails only if it cannot start.
Result<SoakResult> run_soak(const SoakPlan& plan);

}  // namespace surefoot::detail
