#include "shared/src/program/progress.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdio>

namespace surefoot::cli {

using namespace std::chrono_literals;

Progress::Progress(std::string label)
    : label_(std::move(label)),
      on_terminal_(isatty(STDERR_FILENO) != 0),
      start_(std::chrono::steady_clock::now()),
      next_draw_(start_ + 500ms) {}

Progress::~Progress() { clear(); }

void Progress::update(double share) {
  if (!on_terminal_) return;
  const auto now = std::chrono::steady_clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + 100ms;
  shown_ = true;
  share = std::clamp(share, 0.0, 1.0);
  std::fprintf(stderr, "\r%s: %3.0f%%", label_.c_str(), 100 * share);
  if (share > 0.02) {
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    std::fprintf(stderr, ", %.0f s left", elapsed * (1 - share) / share);
  }
  std::fputs("\033[K", stderr);
}

void Progress::clear() {
  if (shown_) std::fputs("\r\033[K", stderr);
  shown_ = false;
}

}  // namespace surefoot::cli
