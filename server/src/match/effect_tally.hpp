// Counts the effects that the server has reported, and how long they took to run.
#pragma once

#include <algorithm>
#include <array>

#include "surefoot/server.hpp"

namespace surefoot::detail {

/// From `apply` to the move that ran the effect. A trailing character's move can be for an earlier
/// tick, which counts as no delay.
inline Tick effect_delay(const ServerEvent& event) {
  return std::max<Tick>(event.tick - event.applied_on, 0);
}

class EffectTally {
 public:
  void add(const ServerEvent& event) {
    if (event.kind != ServerEvent::Kind::effect) return;
    ++reported_;
    if (event.outcome == Outcome::dropped) return;
    ++run_;
    ++by_delay_[std::min(static_cast<std::size_t>(effect_delay(event)), by_delay_.size() - 1)];
  }

  /// Run or dropped.
  std::uint64_t reported() const { return reported_; }
  /// Zero if none has run.
  double median_delay_ms(int tick_rate) const {
    std::size_t ticks = 0;
    for (std::uint64_t count = by_delay_[0]; 2 * count < run_;) count += by_delay_[++ticks];
    return 1000.0 * static_cast<double>(ticks) / tick_rate;
  }

 private:
  std::uint64_t reported_ = 0;
  std::uint64_t run_ = 0;
  std::array<std::uint64_t, 1024> by_delay_{};  // in ticks; no deadline is as long as the last
};

}  // namespace surefoot::detail
