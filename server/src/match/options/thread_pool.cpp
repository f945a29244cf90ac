#include "server/src/match/options/thread_pool.hpp"

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "server/src/match/await.hpp"

namespace surefoot::cli {
namespace {

using Job = std::function<void(std::size_t)>;

// Jobs are few and long, so one lock hands them out. The caller waits only for jobs that have
// begun: a worker that the system has not woken yet delays nothing.
class Pool {
 public:
  explicit Pool(int threads) {
    for (int worker = 1; worker < threads; ++worker) workers_.emplace_back([this] { work(); });
  }

  ~Pool() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    posted_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  void run(std::size_t count, const Job& job) {
    std::unique_lock lock(mutex_);
    job_ = &job;
    count_ = unfinished_ = count;
    next_ = 0;
    if (count > 1) posted_.notify_all();
    take_jobs(lock);
    detail::await(lock, finished_, [this] { return unfinished_ == 0; });
  }

 private:
  void work() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
      take_jobs(lock);
      detail::await(lock, posted_, [this] { return stopping_ || next_ < count_; });
    }
  }

  void take_jobs(std::unique_lock<std::mutex>& lock) {
    while (next_ < count_) {
      const std::size_t index = next_++;
      lock.unlock();
      (*job_)(index);
      lock.lock();
      if (--unfinished_ == 0) finished_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable finished_;
  const Job* job_ = nullptr;
  // Written under the lock, and watched without it.
  std::atomic<std::size_t> count_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace

std::function<void(std::size_t, const Job&)> thread_pool(int threads) {
  return [pool = std::make_shared<Pool>(threads)](std::size_t count, const Job& job) {
    pool->run(count, job);
  };
}

}  // namespace surefoot::cli
