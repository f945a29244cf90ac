#include "client/src/session/clocks.hpp"

#include <cmath>

#include "shared/src/protocol/bits.hpp"

namespace surefoot::detail {
namespace {

/// Being ahead costs only latency, while a jump back is a visible pause, so it takes more.
constexpr Time jump_back_beyond = 300ms;
/// A packet cannot come sooner than the link allows, so one this early is believed at once.
constexpr Time surely_early = 600ms;
constexpr Time jump_forward_beyond = 100ms;
constexpr Time longest_frame = 100ms;
/// The share of frames in which a remote character may run out of poses.
constexpr float tolerated_gaps = 0.005F;
constexpr float most_spare_snapshots = 4;

/// Closes the gap in about half a second, at no more than 5% of the time that has passed.
Time steered(Time offset, Time target, Time elapsed) {
  elapsed = std::clamp<Time>(elapsed, 0s, 500ms);
  const Time gap = std::clamp<Time>(target - offset, -25ms, 25ms);
  return offset + gap * elapsed.count() / Time(500ms).count();
}

}  // namespace

void MoveClock::sent(std::int64_t number, Time now) {
  if (!newest_echoed_) newest_echoed_ = number - 1;
  newest_sent_ = number;
  sent_at_[static_cast<std::size_t>(number) % sent_at_.size()] = now;
}

Time MoveClock::target(const Timeline& timeline) const {
  // Late moves are waited for, so the margin need not cover the worst delay.
  const Time for_jitter = std::min(2 * needed_.spread(), timeline.time_of(timeline.wait_ticks) / 2);
  return needed_.median() + std::max(timeline.period(), frame_time_) + hold_ + for_jitter;
}

void MoveClock::echoed(std::uint32_t wrapped_number, Time arrival, Time held, Time now,
                       const Timeline& timeline) {
  const std::int64_t number = unwrap(wrapped_number, echo_bits, newest_sent_);
  if (!newest_echoed_ || number <= *newest_echoed_ || number > newest_sent_ ||
      newest_sent_ - number >= static_cast<std::int64_t>(sent_at_.size())) {
    return;
  }
  newest_echoed_ = number;
  const Time sent_at = sent_at_[static_cast<std::size_t>(number) % sent_at_.size()];
  const Time needed = arrival - sent_at;
  round_trips_.add(std::max<Time>(now - sent_at - held, 0s));

  if (!set() || offset_ - needed > surely_early) {
    needed_.restart(needed);
    offset_ = target(timeline);
    return;
  }
  needed_.add(needed);
  // Three late echoes in a row mean that the link has slowed; the median would take longer to say.
  if (const Time least = needed_.least_of_last(3); least - offset_ > jump_forward_beyond) {
    needed_.restart(least);
    offset_ = target(timeline);
  } else if (const Time gap = target(timeline) - offset_;
             gap < -jump_back_beyond || needed_.median() - offset_ > jump_forward_beyond) {
    offset_ += gap;
  }
}

void MoveClock::steer(Time now, const Timeline& timeline) {
  const Time elapsed = now - last_steer_.value_or(now);
  last_steer_ = now;
  // At a low frame rate moves leave in batches, the first of them a frame late.
  frame_time_ += (std::clamp<Time>(elapsed, 0s, longest_frame) - frame_time_) / 16;
  if (set()) offset_ = steered(offset_, target(timeline), elapsed);
}

Time DrawClock::advance(Time now, const Timeline& timeline, float missing, Time earliest) {
  // One sample a frame: after a stall of ours, all but the newest snapshot would look late.
  if (newest_offset_) {
    if (std::chrono::abs(*newest_offset_ - arrivals_.median()) > 2 * surely_early) arrivals_ = {};
    arrivals_.add(*newest_offset_);
    newest_offset_.reset();
  }
  if (arrivals_.empty()) return {};

  // Enough spare snapshots that missing them all is rare.
  const float run = std::log(tolerated_gaps) / std::log(std::clamp(missing, tolerated_gaps, 0.9F));
  const Time interval = timeline.time_of(timeline.snapshot_ticks());
  const Time for_loss =
      std::chrono::duration_cast<Time>(interval * std::min(run, 1 + most_spare_snapshots));
  const Time wanted =
      arrivals_.median() - for_loss - 2 * arrivals_.spread() - timeline.period() / 2;
  const Time target = std::min(std::max(wanted, earliest - now), arrivals_.median() - interval);

  const bool far_off = !last_advance_ || std::chrono::abs(target - offset_) > jump_back_beyond;
  offset_ = far_off ? target : steered(offset_, target, now - *last_advance_);
  last_advance_ = now;
  return now + offset_;
}

}  // namespace surefoot::detail
