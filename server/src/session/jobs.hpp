// Sharing a tick's work among the game's threads.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "surefoot/server.hpp"

namespace surefoot::detail {

/// One `Job` for each share of the work. A job holds everything that its share writes to.
template <class Job>
class Jobs {
 public:
  explicit Jobs(const ServerConfig& config)
      : parallel_for_(config.parallel_for),
        jobs_(parallel_for_ ? static_cast<std::size_t>(config.jobs) : 1) {}

  bool single() const { return jobs_.size() == 1; }
  std::span<Job> all() { return jobs_; }

  /// Runs `work(job, first, end)` over 0 to `count`, in parallel if the game allows.
  template <class Work>
  void share_out(std::size_t count, const Work& work) {
    const auto share = [&](std::size_t i) {
      work(jobs_[i], count * i / jobs_.size(), count * (i + 1) / jobs_.size());
    };
    if (single()) {
      share(0);
    } else {
      parallel_for_(jobs_.size(), std::cref(share));
    }
  }

 private:
  const ParallelFor& parallel_for_;
  std::vector<Job> jobs_;
};

}  // namespace surefoot::detail
