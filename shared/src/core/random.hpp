// Seeded numbers that are the same with every standard library: a SplitMix64 sequence.
#pragma once

#include <cstdint>

namespace surefoot::detail {

constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

class Random {
 public:
  /// Different streams of one seed are independent.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t next() { return mix(state_ += 0x9e3779b97f4a7c15); }
  /// From 0 up to, but not including, 1.
  double unit() { return static_cast<double>(next() >> 11) / 9007199254740992.0; }
  bool chance(double share) { return unit() < share; }
  float between(float low, float high) { return low + (high - low) * static_cast<float>(unit()); }
  /// From 0 to count - 1.
  int below(int count) { return static_cast<int>(next() % static_cast<std::uint64_t>(count)); }

 private:
  std::uint64_t state_;
};

}  // namespace surefoot::detail
