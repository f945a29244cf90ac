// A line on standard error that shows how far a long run has come.
#pragma once

#include <chrono>
#include <string>

namespace surefoot::cli {

/// It shows only on a terminal and after half a second, and is wiped at the end.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// `share` is from 0 to 1. Cheap enough to call on every tick.
  void update(double share);
  /// Wipes the line. Call it before printing anything else.
  void clear();

 private:
  std::string label_;
  bool on_terminal_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point start_;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace surefoot::cli
