// The probes in the output of ping on Windows.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "tools/testing/src/link/ping_words.hpp"

namespace surefoot::detail::traces {

// Windows numbers nothing. It prints a heading, one line for each probe, a second heading and the
// totals, and the headings end in a colon.
class UnnumberedProbes {
 public:
  explicit UnnumberedProbes(bool english) : english_(english) {}

  /// Appends to `rtts` the probes that the line accounts for. `line` is in lower case.
  Status read(const Lines& lines, Name line, std::optional<double> rtt, std::vector<double>& rtts) {
    if (rtt || says_lost(line)) {
      rtts.resize(rtts.size() + std::exchange(pending_losses_, 0), unanswered);
      rtts.push_back(rtt.value_or(unanswered));
      if (!pending_doubt_.ok() && doubt_.ok()) doubt_ = pending_doubt_;
      pending_doubt_ = {};
      place_ = Place::among_probes;
    } else if (english_) {
      if (!rtts.empty() && line.ends_with('.')) ++pending_losses_;
    } else if (line.ends_with(':')) {
      read_heading(rtts.size());
    } else if (std::ranges::count(line, '=') == 3 && !contains(line, "ms")) {
      return check_totals(lines, line, rtts.size());
    } else if (place_ != Place::outside && !contains(line, "^c")) {
      read_other_line(lines, line, rtts);
    }
    return {};
  }

  /// Refuses a line that was taken for a time-out, if neither its form nor the totals bore that
  /// out.
  const Status& finish() const { return doubt_; }

 private:
  enum class Place { outside, after_heading, among_probes };

  static bool says_lost(Name line) {
    return std::ranges::any_of(
        std::initializer_list<Name>{"timed out", "unreachable", "general failure", "ttl expired"},
        [&](Name words) { return contains(line, words); });
  }

  void read_heading(std::size_t probes) {
    pending_losses_ = 0;
    pending_doubt_ = {};
    place_ = place_ == Place::among_probes ? Place::outside : Place::after_heading;
    if (place_ == Place::after_heading) run_start_ = probes;
  }

  // Until a probe follows, the heading may have been one within the totals.
  void read_other_line(const Lines& lines, Name line, std::vector<double>& rtts) {
    Status& doubt = place_ == Place::among_probes ? doubt_ : pending_doubt_;
    if (doubt.ok() && !line.ends_with('.')) doubt = other_language(lines);
    if (place_ == Place::among_probes) {
      rtts.push_back(unanswered);
    } else {
      ++pending_losses_;
    }
  }

  Status check_totals(const Lines& lines, Name line, std::size_t probes) {
    Name rest = trim(line.substr(line.find('=') + 1));
    const std::optional<double> sent = take_number(rest);
    const std::optional<std::size_t> start = std::exchange(run_start_, std::nullopt);
    if (!start || !sent) return doubt_;
    // A probe that was in flight when ping was stopped has no line.
    const double unlisted = *sent - static_cast<double>(probes - *start);
    if (unlisted != 0 && unlisted != 1) {
      return lines.error(std::string("these totals do not match the lines above") + use_english);
    }
    doubt_ = {};
    return {};
  }

  bool english_;
  Place place_ = Place::outside;
  std::optional<std::size_t> run_start_;  // none if the log starts after the heading
  std::size_t pending_losses_ = 0;        // counted only if another probe follows
  Status pending_doubt_;                  // about one of those
  Status doubt_;
};

}  // namespace surefoot::detail::traces
