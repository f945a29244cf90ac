#include "server/src/dedicated/game_guard.hpp"

#include <limits>

#include "shared/src/program/command.hpp"
#include "shared/src/program/logging.hpp"

namespace surefoot::cli {

template <class R, class... Args>
void GameGuard::wrap(const char* what, std::function<R(Args...)>& callback, R after_failure) {
  if (!callback) return;
  callback = [this, what, after_failure, inner = std::move(callback)](Args... args) {
    R result = after_failure;
    if (!failed_) attempt(what, [&] { result = inner(args...); });
    return result;
  };
}

template <class... Args>
void GameGuard::wrap(const char* what, std::function<void(Args...)>& callback) {
  if (!callback) return;
  callback = [this, what, inner = std::move(callback)](Args... args) {
    if (!failed_) attempt(what, [&] { inner(args...); });
  };
}

GameGuard::GameGuard(Game& game) {
  wrap("the game's on_start", game.on_start);
  wrap("the game's on_tick", game.on_tick);
  wrap("the game's observer", game.config.observer);
  // With these two answers, nobody is admitted whom the game might have refused.
  wrap("the game's on_event", game.on_event, true);
  wrap("the game's unix_time", game.config.unix_time, std::numeric_limits<std::int64_t>::max());
}

void GameGuard::fail(const char* what) {
  failed_ = true;
  log(Severity::error, "exception", std::string(what) + " threw: " + current_exception_text());
}

}  // namespace surefoot::cli
