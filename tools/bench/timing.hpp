// Benchmarks count a thread's CPU time, which other work on the machine barely disturbs.
#pragma once

#include <algorithm>
#include <cmath>
#include <ctime>
#include <vector>

namespace surefoot::bench {

inline double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// The value that this share of a list, which is not empty, does not exceed.
inline double percentile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  const double place = std::round(share * static_cast<double>(values.size() - 1));
  return values[static_cast<std::size_t>(place)];
}

}  // namespace surefoot::bench
