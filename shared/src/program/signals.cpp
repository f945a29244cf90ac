#include "shared/src/program/signals.hpp"

#include <atomic>
#include <csignal>

namespace surefoot::cli {
namespace {

static_assert(std::atomic<bool>::is_always_lock_free, "a signal handler may take no lock");
std::atomic<bool> stop{false};
std::atomic<bool> reload{false};

}  // namespace

void catch_stop_signals() {
  stop = false;
  std::signal(SIGTERM, [](int) { stop = true; });
  std::signal(SIGINT, [](int) {
    stop = true;
    std::signal(SIGINT, SIG_DFL);
  });
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_IGN);
#endif
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);
#endif
}

bool stop_asked() { return stop; }

void catch_reload_signal() {
#ifdef SIGHUP
  std::signal(SIGHUP, [](int) { reload = true; });
#endif
}

bool take_reload_request() { return reload.exchange(false); }

}  // namespace surefoot::cli
