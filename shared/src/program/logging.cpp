#include "shared/src/program/logging.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "shared/src/files/files.hpp"
#include "shared/src/files/standard_output.hpp"
#include "shared/src/program/report.hpp"

namespace surefoot::cli {
namespace {

constexpr std::size_t max_logged_size = 1000;
constexpr Time line_interval = std::chrono::seconds(1);

std::atomic<bool> as_json{false};

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("surefoot", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l: %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return instance;
}

}  // namespace

void log_as_json() {
  logger().set_pattern(R"({"time":"%Y-%m-%dT%H:%M:%S.%eZ","level":"%l",%v})",
                       spdlog::pattern_time_type::utc);
  as_json = true;
}

void log(Severity severity, Name event, Name message) {
  std::string text = detail::printable(message, max_logged_size);
  if (as_json) text = "\"event\":" + json_string(event) + ",\"message\":" + json_string(text);
  const auto level = severity == Severity::info      ? spdlog::level::info
                     : severity == Severity::warning ? spdlog::level::warn
                                                     : spdlog::level::err;
  static const bool on_terminal = isatty(STDERR_FILENO) != 0;
  if (on_terminal) std::fputs("\r\033[K", stderr);  // wipes a line of progress
  logger().log(level, spdlog::string_view_t(text));
}

void announce(Name event, Name message) {
  if (detail::standard_output() != stdout) return log(Severity::info, event, message);
  std::puts(detail::printable(message, max_logged_size).c_str());
  std::fflush(stdout);
}

LimitedLog::LimitedLog(int burst) : burst_(burst * line_interval) {}

bool LimitedLog::take_allowance(Time now) {
  if (busy_until_ >= now + burst_) return false;
  busy_until_ = std::max(busy_until_, now) + line_interval;
  return true;
}

void LimitedLog::log(Time now, Severity severity, Name event, Name message) {
  if (!take_allowance(now)) {
    ++left_out_;
    return;
  }
  finish();
  cli::log(severity, event, message);
}

void LimitedLog::catch_up(Time now) {
  if (left_out_ > 0 && take_allowance(now)) finish();
}

void LimitedLog::finish() {
  if (left_out_ == 0) return;
  cli::log(Severity::warning, "left_out",
           std::to_string(std::exchange(left_out_, 0)) + " lines were left out of the log");
}

}  // namespace surefoot::cli
