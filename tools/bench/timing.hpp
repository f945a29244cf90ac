// Benchmarks count a thread's CPU time, which other work on the machine barely disturbs.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <numeric>
#include <vector>

namespace surefoot::bench {

inline double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// The seconds that some pieces of work took: of the calling thread's CPU, and by the clock.
struct Cost {
  double cpu = 0;
  double wall = 0;

  template <class Work>
  void add(const Work& work) {
    const auto wall_start = std::chrono::steady_clock::now();
    const double cpu_start = thread_seconds();
    work();
    cpu += thread_seconds() - cpu_start;
    wall += std::chrono::duration<double>(std::chrono::steady_clock::now() - wall_start).count();
  }
};

/// Of a list that is not empty.
inline double mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// The value that this share of a list, which is not empty, does not exceed.
inline double percentile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  const double place = std::round(share * static_cast<double>(values.size() - 1));
  return values[static_cast<std::size_t>(place)];
}

}  // namespace surefoot::bench
