// The real clock, for the programs' loops.
#pragma once

#include <thread>

#include "surefoot/types.hpp"

namespace surefoot::cli {

inline Time steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

inline void sleep_until(Time instant) {
  std::this_thread::sleep_until(std::chrono::time_point<std::chrono::steady_clock, Time>(instant));
}

inline Time from_seconds(double seconds) {
  return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

inline double to_seconds(Time time) { return std::chrono::duration<double>(time).count(); }
inline double to_milliseconds(Time time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace surefoot::cli
