#include <cmath>

#include "tools/testing/src/link/trace.hpp"

namespace surefoot::detail::traces {
namespace {

constexpr const char* formats =
    "a link trace is CSV under the header time_ms,rtt_ms[,loss], the output of ping, or a "
    "Mahimahi trace with one millisecond on each line";

// A spreadsheet may have added quotes or empty cells.
Name bare(Name line) {
  constexpr Name padding = " \t,;\"\x1a";
  line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
  return line.substr(0, line.find_last_not_of(padding) + 1);
}

// A column of round trips, or a table without its header, must not pass for a title.
bool is_title(Name line) {
  const std::string lower = lower_case(line);
  return !contains(lower, "rtt") && !contains(lower, "latency") &&
         lower.find_first_not_of("0123456789.,;|-+ \t\"") != std::string::npos;
}

}  // namespace

Result<LinkTrace> read_mahimahi_trace(Lines lines) {
  LinkTrace trace;
  while (lines.next()) {
    const Name line = bare(lines.text());
    if (line.empty()) continue;
    const std::optional<double> time = to_number(line);
    if (!time && trace.slots.empty()) {
      if (is_title(line)) continue;
      return lines.error(in_quotes(line) + " was not understood: " + formats);
    }
    if (!time || *time < 0 || *time > max_link_trace_ms || *time != std::floor(*time)) {
      return lines.error(in_quotes(line) +
                         " is not a whole number of milliseconds from 0 to 30 days: " + formats);
    }
    const Time slot = from_milliseconds(*time);
    if (slot < trace.period) {
      return lines.error(in_quotes(line) + " is earlier than the line before: " + formats);
    }
    trace.slots.push_back(slot);
    trace.period = slot;
  }
  if (trace.slots.empty()) return lines.file_error(std::string("no data was found: ") + formats);
  if (trace.period == Time{}) return lines.file_error("a Mahimahi trace must last at least 1 ms");
  return trace;
}

}  // namespace surefoot::detail::traces
