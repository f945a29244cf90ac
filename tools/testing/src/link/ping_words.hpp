// What the readers of ping's numbered and unnumbered forms share.
#pragma once

#include <algorithm>

#include "tools/testing/src/link/lines.hpp"

namespace surefoot::detail::traces {

/// In place of a probe's round trip.
inline constexpr double unanswered = -1;

inline constexpr const char* use_english =
    "; for a log in English, run ping with LC_ALL=C, or on Windows after chcp 437";

inline Status other_language(const Lines& lines) {
  return lines.error("cannot tell what " + in_quotes(lines.text()) + " means" + use_english);
}

/// Takes the number at the front, which may have a decimal comma.
inline std::optional<double> take_number(Name& text) {
  std::string digits(text.substr(0, text.find_first_not_of("0123456789.,")));
  if (digits.ends_with(',')) digits.pop_back();
  text.remove_prefix(digits.size());
  std::ranges::replace(digits, ',', '.');
  return to_number(digits);
}

}  // namespace surefoot::detail::traces
