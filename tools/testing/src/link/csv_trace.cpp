#include <algorithm>
#include <cmath>

#include "tools/testing/src/link/cells.hpp"
#include "tools/testing/src/link/trace.hpp"

namespace surefoot::detail::traces {
namespace {

struct Columns {
  char separator = ',';
  char decimal_mark = 0;
  std::size_t count = 0;
  std::optional<std::size_t> time, rtt, loss;
  bool loss_in_percent = false;
  bool repeated = false;
};

// "Time (ms)" is "timems".
std::string plain_name(Name cell) {
  std::string name = lower_case(cell);
  std::erase_if(name, [](char c) { return (c < 'a' || c > 'z') && !is_digit(c); });
  return name;
}

std::optional<Columns> read_header(Name line) {
  std::vector<Name> cells;
  for (const char separator : {',', ';', '\t', '|', ' '}) {
    split_cells(line, separator, cells);
    Columns columns{.separator = separator, .count = cells.size()};
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const auto claim = [&](std::optional<std::size_t>& column) {
        columns.repeated |= std::exchange(column, index).has_value();
      };
      const std::string name = plain_name(cells[index]);
      const bool percent = name == "losspercent" || name == "losspct";
      if (name == "timems") claim(columns.time);
      if (name == "rttms") claim(columns.rtt);
      if (name == "loss" || name == "packetloss" || name == "lossrate" || percent) {
        claim(columns.loss);
        columns.loss_in_percent = percent || contains(cells[index], "%");
      }
    }
    if (columns.time && columns.rtt) return columns;
  }
  return {};
}

Name cell_at(const std::vector<Name>& cells, std::optional<std::size_t> column) {
  return column && *column < cells.size() ? cells[*column] : Name();
}

Name without_unit(Name cell, Name unit) {
  return cell.ends_with(unit) ? trim(cell.substr(0, cell.size() - unit.size())) : cell;
}

// The first number that can be read only one way settles how to read those like "1,000".
char find_decimal_mark(Lines lines, const Columns& columns) {
  std::vector<Name> cells;
  while (lines.next()) {
    split_cells(lines.text(), columns.separator, cells);
    for (const auto column : {columns.time, columns.rtt, columns.loss}) {
      const Name number = without_unit(without_unit(cell_at(cells, column), "ms"), "%");
      if (const char mark = decimal_mark_in(number); mark != 0) return mark;
    }
  }
  return 0;
}

struct Sample {
  double time_ms = 0;
  double rtt_ms = 0;
  double loss = 0;
};

Result<Sample> read_sample(const Lines& lines, const Columns& columns,
                           const std::vector<Name>& cells, const Sample& previous) {
  Status failure;
  const auto read = [&](const char* name, Name cell, double max, const char* range) {
    // Unless semicolons hint at another country's habits, a lone point marks decimals.
    const bool point =
        columns.decimal_mark == 0 && columns.separator != ';' && !contains(cell, ",");
    const Result<double> value = read_cell(cell, point ? '.' : columns.decimal_mark);
    if (failure && (!value || *value < 0 || *value > max)) {
      const std::string cause = value ? std::string("must be ") + range : value.status().message();
      failure =
          lines.error(name + (cell.empty() ? " is missing" : " " + in_quotes(cell) + " " + cause));
    }
    return *value;
  };
  Sample sample;
  sample.time_ms =
      read("time_ms", without_unit(cell_at(cells, columns.time), "ms"), 1e15, "from 0 to 1e15");
  if (const Name loss = cell_at(cells, columns.loss); !loss.empty()) {
    sample.loss = columns.loss_in_percent || loss.ends_with('%')
                      ? read("loss", without_unit(loss, "%"), 100, "from 0 to 100%") / 100
                      : read("loss", loss, 1, "from 0 to 1, or a percentage such as 5%");
  }
  // When everything is lost there is no round trip to write down.
  const Name rtt = without_unit(cell_at(cells, columns.rtt), "ms");
  sample.rtt_ms = rtt.empty() && sample.loss == 1
                      ? previous.rtt_ms
                      : read("rtt_ms", rtt, max_link_trace_rtt_ms, "from 0 to 600000");
  if (!failure) return failure;
  return sample;
}

}  // namespace

bool is_csv_header(Name line) { return read_header(line).has_value(); }

Result<LinkTrace> read_csv_trace(Lines lines) {
  std::optional<Columns> columns;
  while (!columns && lines.next()) columns = read_header(lines.text());
  if (!columns) return lines.file_error("the header time_ms,rtt_ms is missing");
  if (columns->repeated) return lines.error("the header names a column twice");
  columns->decimal_mark = find_decimal_mark(lines, *columns);

  LinkTrace trace;
  std::vector<Name> cells;
  Sample previous;
  double start_ms = 0;
  Time last_gap = std::chrono::seconds(1);
  while (lines.next()) {
    split_cells(lines.text(), columns->separator, cells);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty() || plain_name(cell_at(cells, columns->time)) == "timems") continue;
    if (cells.size() > columns->count) {
      return lines.error("the row has " + std::to_string(cells.size()) + " cells and the header " +
                         std::to_string(columns->count) + "; is a decimal comma unquoted?");
    }
    const auto sample = read_sample(lines, *columns, cells, previous);
    if (!sample) return sample.status();
    if (trace.rows.empty()) start_ms = sample->time_ms;
    if (sample->time_ms < previous.time_ms) {
      return lines.error("time_ms goes backwards: sort the rows by time");
    }
    if (sample->time_ms - start_ms > max_link_trace_ms) {
      return lines.error("the trace is longer than 30 days: is time_ms in milliseconds?");
    }
    if (trace.rows.size() == max_link_trace_rows)
      return lines.error("there are over 4,000,000 rows");
    const Time from = from_milliseconds(sample->time_ms - start_ms);
    if (!trace.rows.empty() && from > trace.rows.back().from)
      last_gap = from - trace.rows.back().from;
    trace.rows.push_back({from, from_milliseconds(sample->rtt_ms), sample->loss});
    previous = *sample;
  }
  if (trace.rows.empty()) return lines.file_error("there are no rows under the header");
  trace.period = trace.rows.back().from + last_gap;
  return trace;
}

}  // namespace surefoot::detail::traces
