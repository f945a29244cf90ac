#include "shared/src/program/histogram.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::cli {

void Histogram::add(double value) {
  ++count_;
  if (value < std::ldexp(1.0, lowest_exponent)) {
    ++buckets_.front();
  } else if (value < std::ldexp(1.0, lowest_exponent + octaves)) {
    int exponent = 0;
    const double fraction = 2 * std::frexp(value, &exponent) - 1;
    ++buckets_[1 + (exponent - 1 - lowest_exponent) * steps + static_cast<int>(fraction * steps)];
  } else {
    ++buckets_.back();
  }
}

double Histogram::percentile(double share) const {
  const double rank = std::max(1.0, std::ceil(share * static_cast<double>(count_)));
  std::uint64_t seen = buckets_.front();
  if (count_ == 0 || static_cast<double>(seen) >= rank) return 0;
  int index = 0;
  for (; index < octaves * steps - 1; ++index) {
    seen += buckets_[1 + index];
    if (static_cast<double>(seen) >= rank) break;
  }
  return std::ldexp(1 + (index % steps + 0.5) / steps, lowest_exponent + index / steps);
}

}  // namespace surefoot::cli
