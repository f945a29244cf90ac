// The output of ping on Linux, macOS, BusyBox and Windows. Each probe becomes one row.
// Other languages are read by their layout alone, and refused where that leaves a doubt.
#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/testing/src/link/ping_words.hpp"
#include "tools/testing/src/link/trace.hpp"
#include "tools/testing/src/link/unnumbered_probes.hpp"

namespace surefoot::detail::traces {
namespace {

constexpr std::int64_t sequence_numbers = 65536;
constexpr std::size_t max_line_size = 1024;

std::optional<double> number_after(Name line, Name label) {
  const std::size_t at = line.find(label);
  if (at == Name::npos) return {};
  line.remove_prefix(at + label.size());
  return take_number(line);
}

// "time=14.2 ms", "Zeit=14ms" or "time<1ms": the word depends on the system's language. Summaries
// put a space after the sign, so they do not match.
std::optional<double> round_trip_in(Name line) {
  line = line.substr(0, max_line_size);
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] != '=' && line[at] != '<') continue;
    Name rest = line.substr(at + 1);
    const auto value = take_number(rest);
    if (value && trim(rest).starts_with("ms")) return line[at] == '<' ? *value / 2 : *value;
  }
  return {};
}

std::optional<double> sequence_in(Name line) {
  for (const Name label : {"seq=", "icmp_seq ", "icmp_req="}) {
    if (const auto number = number_after(line, label)) return number;
  }
  return {};
}

bool starts_a_run(Name line) {
  return (line.starts_with("ping ") || line.starts_with("ping6(")) && contains(line, "data") &&
         contains(line, "bytes");
}

// In any language. Windows never writes the word in capitals.
bool is_unix_heading(Name line) { return line.starts_with("PING ") && contains(line, ") "); }

bool is_summary_heading(Name line) { return line.starts_with("--- ") && line.ends_with(" ---"); }

// A log that was copied from a terminal may hold them.
std::string without_colour_codes(Name line) {
  std::string plain;
  for (std::size_t at = line.find("\033["); at != Name::npos; at = line.find("\033[")) {
    plain += line.substr(0, at);
    const std::size_t last = line.find_first_not_of("0123456789;", at + 2);
    line = last == Name::npos ? Name() : line.substr(last + 1);
  }
  return plain.append(line);
}

bool is_in_english(Lines lines) {
  while (lines.next()) {
    const std::string line = lower_case(without_colour_codes(lines.text()));
    if (round_trip_in(line)) return contains(line, "time=") || contains(line, "time<");
  }
  return true;
}

class PingLog {
 public:
  explicit PingLog(bool english) : unnumbered_(english) {}

  Status read(const Lines& lines) {
    const std::string plain = without_colour_codes(lines.text());
    const std::string line = lower_case(trim(plain));
    const std::optional<double> rtt = round_trip_in(line);
    if (rtt && *rtt > max_link_trace_rtt_ms)
      return lines.error("the round trip is over 10 minutes");
    const bool is_summary = std::exchange(summary_follows_, is_summary_heading(line));
    if (const auto sequence = sequence_in(line)) {
      numbered_ = true;
      if (*sequence > 1e12) return lines.error("the sequence number is too large");
      if (!rtt && contains(line, "time=")) {
        return lines.error("no round trip in milliseconds was found in " + in_quotes(lines.text()));
      }
      read_numbered(line, static_cast<std::int64_t>(*sequence), rtt);
    } else if (starts_a_run(line) || is_unix_heading(trim(plain))) {
      // Linux counts from 1; macOS and BusyBox, which print a colon, from 0.
      run_start_ = std::ssize(rtts_);
      first_sequence_ = contains(line, "): ") || line.starts_with("ping6(") ? 0 : 1;
    } else if (contains(line, "packets transmitted")) {
      read_summary(line);
    } else if (is_summary && numbered_ && contains(line, "%")) {
      if (!read_translated_summary(line)) return other_language(lines);
    } else if (!numbered_ && !first_sequence_) {
      if (Status status = unnumbered_.read(lines, line, rtt, rtts_); !status) return status;
    }
    if (rtts_.size() > max_link_trace_rows) return lines.error("there are over 4,000,000 probes");
    return {};
  }

  Result<LinkTrace> finish(const Lines& lines) const {
    const auto answer = std::ranges::find_if(rtts_, [](double rtt) { return rtt != unanswered; });
    if (answer == rtts_.end()) {
      return lines.file_error(std::string("ping got no reply with a round trip in ms") +
                              use_english);
    }
    if (!numbered_ && !unnumbered_.finish()) return unnumbered_.finish();
    // Measured intervals run a little long: 1,001.4 ms was meant as 1,000.
    const double measured = std::clamp(interval_ms_, 1.0, 600e3);
    const double unit = std::pow(10, std::floor(std::log10(measured)) - 1);
    const Time interval = from_milliseconds(std::round(measured / unit) * unit);
    LinkTrace trace;
    double held = *answer;
    for (const double rtt : rtts_) {
      if (rtt != unanswered) held = rtt;
      trace.rows.push_back({trace.period, from_milliseconds(held), rtt == unanswered ? 1.0 : 0.0});
      trace.period += interval;
    }
    return trace;
  }

 private:
  void extend_to(std::int64_t count) {
    const auto size = std::min(static_cast<std::size_t>(count), max_link_trace_rows + 1);
    if (size > rtts_.size()) rtts_.resize(size, unanswered);
  }

  void read_numbered(Name line, std::int64_t sequence, std::optional<double> rtt) {
    if (!first_sequence_) first_sequence_ = sequence;
    if (sequence == 0 && std::ssize(rtts_) == run_start_) first_sequence_ = 0;
    std::int64_t index = run_start_ + sequence - *first_sequence_;
    const std::int64_t behind = std::ssize(rtts_) - index;
    if (behind > 0) index += (behind + sequence_numbers / 2) / sequence_numbers * sequence_numbers;
    if (index < run_start_) return;  // a late reply to a probe from before the log
    extend_to(index + 1);
    if (!rtt || index >= std::ssize(rtts_)) return;
    double& known = rtts_[static_cast<std::size_t>(index)];
    if (known != unanswered) return;  // a duplicate
    known = *rtt;
    // With -D, a line starts with the second at which its reply came.
    const auto stamp = line.starts_with('[') ? number_after(line, "[") : std::nullopt;
    if (!stamp || *stamp > 1e12) return;
    const double sent_ms = *stamp * 1000 - *rtt;
    if (!first_stamp_ || first_stamp_->first < run_start_) first_stamp_ = {index, sent_ms};
    if (index > first_stamp_->first) {
      interval_ms_ =
          (sent_ms - first_stamp_->second) / static_cast<double>(index - first_stamp_->first);
    }
  }

  // Only the summary shows the probes lost at the end, and on Linux it gives the interval.
  void apply_summary(std::optional<double> count, std::optional<double> total_ms) {
    if (!count || *count > 1e12) return;
    const std::int64_t skipped = std::max<std::int64_t>(first_sequence_.value_or(0) - 1, 0);
    extend_to(run_start_ + std::max<std::int64_t>(static_cast<std::int64_t>(*count) - skipped, 0));
    if (total_ms && *count > 1) interval_ms_ = *total_ms / (*count - 1);
  }

  void read_summary(Name line) {
    const std::optional<double> total_ms = number_after(line, ", time ");
    apply_summary(take_number(line), total_ms);
  }

  // Its first number is the count, and its last the duration. False if that is not in "ms".
  bool read_translated_summary(Name line) {
    if (!line.ends_with("ms")) return false;
    line = trim(line.substr(0, line.size() - 2));
    const std::optional<double> total_ms =
        to_number(line.substr(line.find_last_not_of("0123456789") + 1));
    line.remove_prefix(std::min(line.find_first_of("0123456789"), line.size()));
    const std::optional<double> count = take_number(line);
    apply_summary(count, total_ms);
    return count && total_ms;
  }

  std::vector<double> rtts_;  // one for each probe
  double interval_ms_ = 1000;
  bool numbered_ = false;
  std::int64_t run_start_ = 0;
  std::optional<std::int64_t> first_sequence_;
  std::optional<std::pair<std::int64_t, double>> first_stamp_;  // a probe, and when it was sent
  bool summary_follows_ = false;
  UnnumberedProbes unnumbered_;
};

}  // namespace

bool is_ping_line(Name line) {
  const std::string lower = lower_case(trim(line.substr(0, max_line_size)));
  // A reply whose unit is translated too, so that the log is refused as ping's and with advice.
  if (contains(lower, ": ") && contains(lower, " ttl=") && std::ranges::count(lower, '=') > 1)
    return true;
  return starts_a_run(lower) || lower.starts_with("pinging ") || contains(lower, "icmp_seq") ||
         (round_trip_in(lower) && (contains(lower, "ttl=") || contains(lower, ": ")) &&
          !contains(lower, "rtt"));
}

Result<LinkTrace> read_ping_trace(Lines lines) {
  PingLog log(is_in_english(lines));
  while (lines.next()) {
    if (Status status = log.read(lines); !status) return status;
  }
  return log.finish(lines);
}

}  // namespace surefoot::detail::traces
