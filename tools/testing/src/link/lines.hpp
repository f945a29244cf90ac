// Walking through a link trace's text.
#pragma once

#include <optional>
#include <string>

#include "shared/src/files/files.hpp"

namespace surefoot::detail::traces {

/// The lines of a text, with any kind of line end. Blank lines and comments are skipped.
class Lines {
 public:
  Lines(Name text, Name file) : rest_(text), file_(file) {}

  /// Moves to the next line. False at the end.
  bool next();
  Name text() const { return line_; }
  /// Names the file and the present line.
  Status error(const std::string& cause) const;
  /// Names the file alone.
  Status file_error(const std::string& cause) const;

 private:
  Name rest_;
  Name file_;
  Name line_;
  std::size_t number_ = 0;
};

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool contains(Name text, Name part) { return text.find(part) != Name::npos; }
Name trim(Name text);
/// The text in quotes, fit for a message.
std::string in_quotes(Name text);
/// Nothing unless the whole text is a finite number.
std::optional<double> to_number(Name text);

}  // namespace surefoot::detail::traces
