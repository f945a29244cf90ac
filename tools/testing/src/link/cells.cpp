#include "tools/testing/src/link/cells.hpp"

#include <algorithm>

namespace surefoot::detail::traces {
namespace {

constexpr std::size_t max_cells = 256;
constexpr std::size_t max_number_size = 64;

char other_mark(char mark) { return mark == '.' ? ',' : '.'; }

// As in "1,234,567": one to three digits, then groups of exactly three.
bool is_grouped(Name whole, char mark) {
  const std::size_t first = whole.find(mark);
  if (first == 0 || first > 3 || whole.front() == '0' || (whole.size() - first) % 4 != 0) {
    return false;
  }
  for (std::size_t at = 0; at < whole.size(); ++at) {
    const bool wants_mark = at >= first && (at - first) % 4 == 0;
    if (wants_mark ? whole[at] != mark : !is_digit(whole[at])) return false;
  }
  return true;
}

}  // namespace

void split_cells(Name line, char separator, std::vector<Name>& cells) {
  cells.clear();
  bool in_quote = false;
  std::size_t start = 0;
  for (std::size_t at = 0; at <= line.size() && cells.size() < max_cells; ++at) {
    if (at < line.size()) {
      if (line[at] == '"') in_quote = !in_quote;
      const bool splits = line[at] == separator || (separator == ' ' && line[at] == '\t');
      if (in_quote || !splits) continue;
    }
    Name cell = trim(line.substr(start, at - start));
    start = at + 1;
    if (cell.empty() && separator == ' ') continue;
    if (cell.size() >= 2 && cell.front() == '"' && cell.back() == '"') {
      cell = trim(cell.substr(1, cell.size() - 2));
    }
    cells.push_back(cell);
  }
}

char decimal_mark_in(Name cell) {
  const std::size_t last = cell.find_last_of(".,");
  if (last == Name::npos) return 0;
  const char mark = cell[last];
  if (!is_grouped(cell, mark)) return mark;
  return cell.find(mark) < last ? other_mark(mark) : '\0';
}

Result<double> read_cell(Name cell, char mark) {
  if (cell.size() > max_number_size) return Status::error("is not a number");
  std::string digits(cell);
  // Spaces and apostrophes can only group thousands.
  for (const Name gap : {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x99"}) {
    for (auto at = digits.find(gap); at != std::string::npos; at = digits.find(gap, at)) {
      const std::size_t after = at + gap.size();
      const std::size_t end =
          std::min(digits.find_first_not_of("0123456789", after), digits.size());
      if (at > 0 && after < digits.size() && end - after != 3) {
        return Status::error("is not a number");
      }
      digits.erase(at, gap.size());
    }
  }
  if (const char own = decimal_mark_in(digits); own != 0) mark = own;
  if (mark == 0 && digits.find_first_of(".,") != std::string::npos) {
    return Status::error(
        "could have decimals or grouped thousands: save the file without thousands separators, "
        "and with commas between cells");
  }
  if (mark != 0 && digits.find(other_mark(mark)) != std::string::npos) {
    if (!is_grouped(Name(digits).substr(0, digits.find(mark)), other_mark(mark))) {
      return Status::error("is not a number");
    }
    std::erase(digits, other_mark(mark));
  }
  std::ranges::replace(digits, ',', '.');
  if (const auto number = to_number(digits)) return *number;
  return Status::error("is not a number");
}

}  // namespace surefoot::detail::traces
