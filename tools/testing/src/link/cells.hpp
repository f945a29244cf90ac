// Cells and numbers as spreadsheets write them in different countries.
#pragma once

#include <vector>

#include "tools/testing/src/link/lines.hpp"

namespace surefoot::detail::traces {

/// Without their quotes. A space as the separator stands for any run of blanks.
void split_cells(Name line, char separator, std::vector<Name>& cells);

/// '.' or ',' if the number shows which of them marks decimals; otherwise 0, as for "12" or
/// "1,000".
char decimal_mark_in(Name cell);

/// Reads a number that may have its thousands grouped. `mark` is the file's decimal mark, or 0 if
/// that is unknown. A failure's message follows the cell's text, as in "is not a number".
Result<double> read_cell(Name cell, char mark);

}  // namespace surefoot::detail::traces
