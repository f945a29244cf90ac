// What the server writes in its log about clients. They can cause all of it, so it is rate-limited.
#pragma once

#include "shared/src/program/logging.hpp"
#include "surefoot/enet.hpp"
#include "surefoot/server.hpp"

namespace surefoot::cli {

class EventLog {
 public:
  /// A whole match may join at once without a line being left out.
  explicit EventLog(int max_players) : joins_and_leaves_(2 * max_players + 20) {}

  void add(Time now, const ServerEvent& event);
  /// Sums up bad input, every few seconds at most. Call it on every tick.
  void watch(Time now, const ServerStats& server, const EnetStats& transport);
  void finish();

 private:
  LimitedLog joins_and_leaves_;
  LimitedLog problems_{20};
  Time next_summary_ = Time::min();
  std::array<std::uint64_t, 4> last_totals_{};
};

}  // namespace surefoot::cli
