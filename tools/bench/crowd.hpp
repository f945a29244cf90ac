// A server full of bots over real ENet, beside the same packets through ENet alone.
//
// The bots' thread and the server's take turns, and the sessions are told that exactly one tick has
// passed each time. So the session does the same work however slow or busy the machine is. ENet
// still pings and resends by the real clock, so on a busy machine both servers get more datagrams.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "server/src/match/pump/pump.hpp"
#include "tools/bench/bench.hpp"
#include "tools/bench/bot_group.hpp"

namespace surefoot::bench {

class Crowd {
 public:
  static constexpr int joins_a_tick = 20;

  struct TickCosts {
    Cost game;
    Cost bare;
  };

  explicit Crowd(const Settings& settings)
      : settings_(settings), players_(static_cast<std::size_t>(settings.players)) {}

  Status open();
  /// Connects the next few bots, if any are left.
  Status join_some();
  bool is_full() const;
  TickCosts tick();

  std::span<const BotGroup> groups() const { return groups_; }
  /// Totals, for subtracting one reading from another.
  Figures counters() const;
  /// Ends the match, and gives the heap bytes that the session and its transport held.
  double close();

 private:
  Status add_group();
  void keep_loss_real();

  const Settings& settings_;
  std::size_t players_;
  std::size_t joined_ = 0;
  Tick ticks_ = 0;
  std::uint64_t entity_ticks_ = 0;
  std::chrono::steady_clock::time_point next_real_tick_;
  std::optional<ServerKey> key_;
  std::optional<detail::Match> match_;
  EnetHost host_;
  std::optional<detail::Pump> pump_;
  BareHost bare_;
  std::vector<BotGroup> groups_;
  std::vector<Traffic> sent_;
  std::unordered_map<std::size_t, std::size_t> twins_;  // from a peer's id to a bare player
};

}  // namespace surefoot::bench
