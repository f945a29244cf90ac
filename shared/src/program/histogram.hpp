// Percentiles of a long run, in fixed memory.
#pragma once

#include <array>
#include <cstdint>

namespace surefoot::cli {

/// Holds values from 0 to about 10^6, such as milliseconds or metres. A percentile is within 1%, or
/// 10^-6 if that is more.
class Histogram {
 public:
  /// Negative values count as 0; NaN and values that are too large, as the largest.
  void add(double value);
  /// The value that this share of those added does not exceed: 0.99 for p99. 0 if there are none.
  double percentile(double share) const;
  std::uint64_t count() const { return count_; }

 private:
  static constexpr int lowest_exponent = -20;
  static constexpr int octaves = 40;
  static constexpr int steps = 64;  // in each octave

  std::array<std::uint64_t, 1 + octaves * steps> buckets_{};  // the first is for zero
  std::uint64_t count_ = 0;
};

}  // namespace surefoot::cli
