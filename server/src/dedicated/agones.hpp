// Talks to the Agones sidecar, which runs beside the server on localhost.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "surefoot/status.hpp"
#include "surefoot/types.hpp"

namespace surefoot::cli {

/// The port in AGONES_SDK_HTTP_PORT, or 0 if that is not set.
Result<int> agones_port();

/// Says "ready" once the sidecar is up, "healthy" while the match ticks, and "shut down" when it is
/// destroyed, and asks for the server's name and state. All of it happens on a thread of its own,
/// so a slow sidecar never holds up a tick.
class Agones {
 public:
  explicit Agones(int port, Time health_interval = std::chrono::seconds(2));
  Agones(const Agones&) = delete;
  Agones& operator=(const Agones&) = delete;
  ~Agones();

  /// Call it on every tick. If the calls stop, so do the health reports, and Agones replaces us.
  void beat() { beaten_.store(true, std::memory_order_relaxed); }
  /// Gives the GameServer's name once, when it is known: normally before Agones hears "ready".
  std::optional<std::string> take_name();
  /// True once a matchmaker has been given this server.
  bool allocated() const { return allocated_.load(std::memory_order_relaxed); }

 private:
  void run();
  bool post(const char* path) const;
  void read_game_server();
  /// False if told to stop.
  bool sleep(Time duration);

  int port_;
  Time health_interval_;
  std::atomic<bool> beaten_{true};
  std::atomic<bool> allocated_{false};
  bool named_ = false;  // only the thread uses it
  std::mutex mutex_;
  std::condition_variable woken_;
  bool stopping_ = false;
  std::optional<std::string> name_;
  std::thread thread_;  // last, because it reads the rest
};

}  // namespace surefoot::cli
