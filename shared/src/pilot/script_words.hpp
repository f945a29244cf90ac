// The words, numbers and times of a script, as people type them.
#pragma once

#include <string>
#include <vector>

#include "shared/src/pilot/script_lines.hpp"

namespace surefoot::detail {

/// The words of a line, without its comment.
Result<std::vector<std::string>> split_words(Name line);

/// The word in quotes, made safe for a message.
std::string quote(Name word);

/// `what` names the number in a failure.
Result<double> parse_number(Name word, Name what, double min, double max);
/// A whole number, likewise.
Result<std::int64_t> parse_integer(Name word, Name what, std::int64_t min, std::int64_t max);

bool is_time_unit(Name word);
Result<ScriptTime> parse_time(Name word);

/// Values such as "float:1.5" and "int32:7", packed in order with no padding.
Result<Payload> parse_payload(std::span<const std::string> words);

}  // namespace surefoot::detail
