// A recorded link, and the reader of each format.
#pragma once

#include <vector>

#include "surefoot/link.hpp"
#include "tools/testing/src/link/lines.hpp"

namespace surefoot {

/// It has rows or slots, never both.
struct LinkTrace {
  struct Row {
    Time from{};
    Time rtt{};
    double loss = 0;
    bool operator==(const Row&) const = default;
  };
  std::vector<Row> rows;    // in order, the first from zero
  std::vector<Time> slots;  // in order, the last at `period`
  Time period{};            // above zero

  /// A perfect row if there are none.
  Row row_at(Time elapsed) const;
  /// Slots are counted on through every repeat.
  std::int64_t first_slot_from(Time elapsed) const;
  Time slot_time(std::int64_t slot) const;
};

namespace detail {

inline constexpr std::size_t max_link_trace_size = 64 << 20;
inline constexpr std::size_t max_link_trace_rows = 4'000'000;
inline constexpr double max_link_trace_ms = 30 * 24 * 3600e3;
inline constexpr double max_link_trace_rtt_ms = 600e3;

namespace traces {

Time from_milliseconds(double milliseconds);

bool is_csv_header(Name line);
bool is_ping_line(Name line);

/// Each takes the lines from the start of the file.
Result<LinkTrace> read_csv_trace(Lines lines);
Result<LinkTrace> read_ping_trace(Lines lines);
Result<LinkTrace> read_mahimahi_trace(Lines lines);

}  // namespace traces
}  // namespace detail
}  // namespace surefoot
