// Waking a thread takes as long as a small job, and a tick's jobs come close together. So a thread
// watches for a while before it sleeps.
#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace surefoot::detail {

/// As `signal.wait(lock, done)`. `done` is also called without the lock, so it must read atomics.
template <class Done>
void await(std::unique_lock<std::mutex>& lock, std::condition_variable& signal, const Done& done) {
  constexpr auto watch_time = std::chrono::microseconds(250);
  if (done()) return;
  lock.unlock();
  const auto deadline = std::chrono::steady_clock::now() + watch_time;
  while (!done() && std::chrono::steady_clock::now() < deadline) std::this_thread::yield();
  lock.lock();
  signal.wait(lock, done);
}

}  // namespace surefoot::detail
