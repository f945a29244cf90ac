// Sharing a tick's work among the game's threads.
#pragma once

#include <algorithm>
#include <atomic>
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

  /// Runs `work(job, first, end)` over `from` to `to` in small pieces, each in whichever job is
  /// free. So there are only as many busy jobs as threads, and what a job has cached is used again.
  /// One job first calls `beside`. It must not be `single`.
  template <class Work, class Beside>
  void deal_out(std::size_t from, std::size_t to, const Work& work, const Beside& beside) {
    constexpr std::size_t piece = 12;
    std::atomic<std::size_t> next = from;
    const auto take_pieces = [&](std::size_t i) {
      if (i == 0) beside();
      for (std::size_t first = next.fetch_add(piece); first < to; first = next.fetch_add(piece))
        work(jobs_[i], first, std::min(first + piece, to));
    };
    parallel_for_(jobs_.size(), std::cref(take_pieces));
  }

 private:
  const ParallelFor& parallel_for_;
  std::vector<Job> jobs_;
};

}  // namespace surefoot::detail
