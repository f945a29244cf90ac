// Small running measures: rate limits, loss and medians.
#pragma once

#include <algorithm>
#include <array>

#include "shared/src/sim/timeline.hpp"

namespace surefoot::detail {

/// Allows `per_second` units a second, and a burst of `burst` times that.
class RateLimit {
 public:
  RateLimit() = default;
  RateLimit(std::int64_t per_second, Time burst) : per_second_(per_second), burst_(burst) {}

  bool allows(Time now, std::size_t units = 1) const {
    return paid_until(now, units) - now <= burst_;
  }
  bool take(Time now, std::size_t units = 1) {
    if (!allows(now, units)) return false;
    paid_until_ = paid_until(now, units);
    return true;
  }

 private:
  Time paid_until(Time now, std::size_t units) const {
    return std::max(paid_until_, now) + Time(1s) * static_cast<std::int64_t>(units) / per_second_;
  }

  std::int64_t per_second_ = 1;
  Time burst_{};
  Time paid_until_ = Time::min();
};

/// The share of numbered packets that never came.
class LossMeter {
 public:
  /// Returns false for a repeat.
  bool add(std::int64_t number) {
    if (arrivals_.has(number)) return false;
    if (arrivals_.mask == 0) judged_ = number - 1;
    // A packet is judged a little later, so that a reordered one is not taken for lost. A long gap
    // is an outage, which says little about the loss that follows it.
    judged_ = std::max(judged_, number - reorder_allowance - longest_gap);
    while (judged_ < number - reorder_allowance) {
      samples_ = std::min(samples_ + 1, memory);
      const float lost = arrivals_.has(++judged_) ? 0.0F : 1.0F;
      loss_ += (lost - loss_) / static_cast<float>(samples_);
    }
    arrivals_.add(number);
    return true;
  }
  const Arrivals& arrivals() const { return arrivals_; }
  float loss() const { return loss_; }

 private:
  static constexpr int reorder_allowance = 6;
  static constexpr int longest_gap = 10;
  static constexpr int memory = 128;
  Arrivals arrivals_;
  std::int64_t judged_ = 0;
  int samples_ = 16;
  float loss_ = 0;
};

/// The median of the last few samples, which one spike cannot move, and how far samples stray.
class RecentTimes {
 public:
  void add(Time sample) {
    if (count_ > 0) {
      const Time stray = std::min<Time>(std::chrono::abs(sample - median_), largest_stray);
      spread_ += (stray - spread_) / 16;
    }
    samples_[count_++ % samples_.size()] = sample;
    auto sorted = samples_;
    const auto size = static_cast<std::ptrdiff_t>(std::min(count_, samples_.size()));
    std::nth_element(sorted.begin(), sorted.begin() + size / 2, sorted.begin() + size);
    median_ = sorted[static_cast<std::size_t>(size / 2)];
  }
  /// Forgets all but this sample.
  void restart(Time sample) {
    count_ = 0;
    add(sample);
  }
  /// The least of the newest `count` samples; the median if there are fewer.
  Time least_of_last(std::size_t count) const {
    if (count_ < count) return median_;
    Time least = Time::max();
    for (std::size_t i = count_ - count; i < count_; ++i) {
      least = std::min(least, samples_[i % samples_.size()]);
    }
    return least;
  }
  bool empty() const { return count_ == 0; }
  Time median() const { return median_; }
  Time spread() const { return spread_; }

 private:
  static constexpr Time largest_stray = 100ms;
  std::array<Time, 9> samples_{};
  std::size_t count_ = 0;
  Time median_{};
  Time spread_{};
};

}  // namespace surefoot::detail
