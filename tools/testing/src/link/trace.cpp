#include "tools/testing/src/link/trace.hpp"

#include <algorithm>
#include <cmath>

#include "shared/src/files/files.hpp"

namespace surefoot {

namespace traces = detail::traces;

namespace {

// A title, notes or a shell's prompt may come first.
constexpr int max_leading_lines = 200;

Result<LinkTrace> read_any_trace(const traces::Lines& lines) {
  traces::Lines ahead = lines;
  for (int seen = 0; seen < max_leading_lines && ahead.next(); ++seen) {
    if (traces::is_csv_header(ahead.text())) return traces::read_csv_trace(lines);
    if (traces::is_ping_line(ahead.text())) return traces::read_ping_trace(lines);
  }
  return traces::read_mahimahi_trace(lines);
}

}  // namespace

LinkTrace::Row LinkTrace::row_at(Time elapsed) const {
  if (rows.empty()) return {};
  return *(std::ranges::upper_bound(rows, elapsed % period, {}, &Row::from) - 1);
}

std::int64_t LinkTrace::first_slot_from(Time elapsed) const {
  // The last slot of one repeat falls on the start of the next.
  const std::int64_t repeat = std::max(elapsed - Time(1), Time{}) / period;
  const auto slot = std::ranges::lower_bound(slots, elapsed - repeat * period);
  return repeat * std::ssize(slots) + (slot - slots.begin());
}

Time LinkTrace::slot_time(std::int64_t slot) const {
  return slot / std::ssize(slots) * period + slots[static_cast<std::size_t>(slot) % slots.size()];
}

// To the microsecond, so that times counted from 1970 lose nothing to rounding.
Time traces::from_milliseconds(double milliseconds) {
  return std::chrono::microseconds(std::llround(milliseconds * 1000));
}

Result<std::shared_ptr<const LinkTrace>> parse_link_trace(Name text, Name file) {
  if (text.size() > detail::max_link_trace_size) {
    return Status::error(std::string(file) + ": a link trace may be at most 64 MiB");
  }
  const auto decoded = detail::decode_text(text, file);
  if (!decoded) return decoded.status();
  auto trace = read_any_trace(traces::Lines(*decoded, file));
  if (!trace) return trace.status();
  return std::make_shared<const LinkTrace>(std::move(*trace));
}

}  // namespace surefoot
