#include "tools/testing/src/link/lines.hpp"

#include <algorithm>

#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"

namespace surefoot::detail::traces {

bool Lines::next() {
  while (!rest_.empty()) {
    const auto end = std::ranges::find_if(rest_, [](char c) { return c == '\n' || c == '\r'; });
    line_ = Name(rest_.begin(), end);
    rest_.remove_prefix(line_.size());
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest_.size(), 1));
    ++number_;
    const Name content = trim(line_);
    if (!content.empty() && content.front() != '#') return true;
  }
  return false;
}

Status Lines::error(const std::string& cause) const {
  return Status::error(std::string(file_) + ":" + std::to_string(number_) + ": " + cause);
}

Status Lines::file_error(const std::string& cause) const {
  return Status::error(std::string(file_) + ": " + cause);
}

Name trim(Name text) {
  constexpr Name blanks = " \t\x1a";  // with the end-of-file mark of old Windows tools
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string in_quotes(Name text) { return "\"" + printable(trim(text), 60) + "\""; }

std::optional<double> to_number(Name text) {
  double value = 0;
  if (!read_number(text, value)) return {};
  return value;
}

}  // namespace surefoot::detail::traces
