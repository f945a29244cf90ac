// Keeping a game's exceptions out of the server.
#pragma once

#include <functional>

#include "surefoot/game.hpp"

namespace surefoot::cli {

/// An exception that unwound through the server would leave a tick half done. So each callback
/// catches its own, the tick runs to its end without the game, and the server can then shut down.
class GameGuard {
 public:
  /// Wraps the game's callbacks. The guard must outlive their use.
  explicit GameGuard(Game& game);
  GameGuard(const GameGuard&) = delete;
  GameGuard& operator=(const GameGuard&) = delete;

  /// Runs `call`. If it throws, logs the cause with `what` and marks the game as failed.
  template <class Call>
  void attempt(const char* what, const Call& call) {
    try {
      call();
    } catch (...) {
      fail(what);
    }
  }
  /// Once this is true, the wrapped callbacks do nothing.
  bool failed() const { return failed_; }

 private:
  void fail(const char* what);
  template <class R, class... Args>
  void wrap(const char* what, std::function<R(Args...)>& callback, R after_failure);
  template <class... Args>
  void wrap(const char* what, std::function<void(Args...)>& callback);

  bool failed_ = false;
};

}  // namespace surefoot::cli
