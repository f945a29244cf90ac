#include "server/src/session/match_clock.hpp"

namespace surefoot::detail {
namespace {

/// A server further behind than this gives up the lost time, which bounds its catching up.
constexpr Time longest_catch_up = 250ms;

}  // namespace

MatchClock::MatchClock(const ServerConfig& config)
    : timeline_{config.tick_rate, std::min(config.snapshot_rate, config.tick_rate)},
      tick_(config.first_tick) {
  timeline_.wait_ticks = timeline_.ticks_in(config.wait_limit);
  timeline_.rewind_ticks = timeline_.ticks_in(config.rewind_limit);
}

void MatchClock::set_time(Time caller_time) {
  if (!origin_) origin_ = caller_time - timeline_.time_of(tick_);
  now_ = std::max(now_, caller_time - *origin_);
  if (const Time due = timeline_.time_of(tick_ + 1); now_ - due > longest_catch_up) {
    *origin_ += now_ - due;
    now_ = due;
  }
}

bool MatchClock::advance() {
  if (now_ < timeline_.time_of(tick_ + 1)) return false;
  ++tick_;
  return true;
}

}  // namespace surefoot::detail
