// The match's time and tick. Its time leaves out the server's own stalls.
#pragma once

#include <optional>

#include "shared/src/sim/timeline.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

class MatchClock {
 public:
  explicit MatchClock(const ServerConfig& config);

  void set_time(Time caller_time);
  /// Goes on to the next tick, if it is due.
  bool advance();

  Time now() const { return now_; }
  /// The tick that is running, or that ran last.
  Tick tick() const { return tick_; }
  const Timeline& timeline() const { return timeline_; }
  /// On the caller's clock.
  Time next_tick() const { return origin_ ? *origin_ + timeline_.time_of(tick_ + 1) : Time{}; }

 private:
  Timeline timeline_;
  std::optional<Time> origin_;  // the caller's time at tick 0
  Time now_{};
  Tick tick_;
};

}  // namespace surefoot::detail
