// The programs' log, on standard error. spdlog does the writing, behind this header.
#pragma once

#include <cstdint>
#include <string>

#include "surefoot/types.hpp"

namespace surefoot::cli {

enum class Severity { info, warning, error };

/// From now on, each line is a JSON object with `time`, `level`, `event` and `message`.
void log_as_json();

/// `event` is a fixed word to search for. The message may quote anyone: it stays on one line.
/// Any thread may call it.
void log(Severity severity, Name event, Name message);

/// Prints a line to standard output, or logs it if an output such as `--report -` has taken that.
void announce(Name event, Name message);

/// A rate limit for lines that clients can cause. It lets a burst through and then one a second,
/// and says how many it left out.
class LimitedLog {
 public:
  explicit LimitedLog(int burst);

  void log(Time now, Severity severity, Name event, Name message);
  /// Says how many lines were left out, if any and if there is room again. Call it now and then.
  void catch_up(Time now);
  /// Likewise, whether or not there is room.
  void finish();

 private:
  bool take_allowance(Time now);

  Time burst_;
  Time busy_until_ = Time::min();
  std::uint64_t left_out_ = 0;
};

}  // namespace surefoot::cli
