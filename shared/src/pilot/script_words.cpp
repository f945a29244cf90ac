#include "shared/src/pilot/script_words.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_quoted_bytes = 40;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

// Word processors and web pages put these in place of what was typed.
std::string plain_characters(Name line) {
  static constexpr std::pair<Name, char> replacements[] = {
      {"\xC2\xA0", ' '},     {"\xE2\x80\xAF", ' '}, {"\xE3\x80\x80", ' '}, {"\xE2\x80\x8B", ' '},
      {"\xEF\xBB\xBF", ' '}, {"\xC2\xB0", ' '},     {"\xE2\x88\x92", '-'}, {"\xE2\x80\x93", '-'}};
  std::string plain;
  while (!line.empty()) {
    std::pair<Name, char> found{line.substr(0, 1), line.front()};
    if (static_cast<unsigned char>(line.front()) >= 0x80) {
      for (const auto& replacement : replacements) {
        if (line.starts_with(replacement.first)) found = replacement;
      }
    }
    plain += found.second;
    line.remove_prefix(found.first.size());
  }
  return plain;
}

// "1,5" is one number in much of the world. It is two only in a row such as "0,move,1,5".
bool has_doubtful_comma(Name line) {
  bool between_digits = false;
  bool before_word = false;
  for (std::size_t i = 1; i + 1 < line.size(); ++i) {
    if (line[i] != ',') continue;
    if (is_digit(line[i - 1]) && is_digit(line[i + 1])) between_digits = true;
    if (is_letter(line[i + 1])) before_word = true;
  }
  return between_digits && !before_word;
}

template <class T>
Status out_of_range(Name word, Name what, Name kind, T min, T max) {
  const auto text = [](T value) {
    std::array<char, 32> digits{};
    return std::string(digits.data(), std::to_chars(digits.data(), &digits.back(), value).ptr);
  };
  return Status::error(std::string(what) + " must be " + std::string(kind) + " from " + text(min) +
                       " to " + text(max) + ", not " + quote(word));
}

struct PayloadType {
  Name name;
  std::size_t size;
  std::int64_t min;
  std::int64_t max;
};

template <class T>
constexpr PayloadType payload_type(Name name) {
  return {name, sizeof(T), std::numeric_limits<T>::min(), std::numeric_limits<T>::max()};
}

Status append_value(const std::string& word, std::vector<std::byte>& bytes) {
  static constexpr PayloadType integers[] = {
      payload_type<std::int8_t>("int8"),   payload_type<std::uint8_t>("uint8"),
      payload_type<std::int16_t>("int16"), payload_type<std::uint16_t>("uint16"),
      payload_type<std::int32_t>("int32"), payload_type<std::uint32_t>("uint32"),
      payload_type<std::int64_t>("int64")};
  const auto append = [&](std::uint64_t bits, std::size_t size) {
    for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<std::byte>(bits >> (8 * i)));
    return Status();
  };
  const std::size_t colon = word.find(':');
  const std::string type = colon == Name::npos ? "" : lower_case(Name(word).substr(0, colon));
  const Name value = Name(word).substr(colon + 1);
  if (type == "float") {
    const Result<double> number = parse_number(value, "a float", -3e38, 3e38);
    if (!number) return number.status();
    return append(std::bit_cast<std::uint32_t>(static_cast<float>(*number)), sizeof(float));
  }
  for (const PayloadType& integer : integers) {
    if (type != integer.name) continue;
    const Result<std::int64_t> number = parse_integer(value, type, integer.min, integer.max);
    if (!number) return number.status();
    return append(static_cast<std::uint64_t>(*number), integer.size);
  }
  return Status::error(quote(word) + " is not a payload value such as float:1.5 or int32:7");
}

}  // namespace

Result<std::vector<std::string>> split_words(Name line) {
  const std::string plain = plain_characters(line.substr(0, line.find('#')));
  if (has_doubtful_comma(plain)) {
    return Status::error("a comma between digits is ambiguous in " + quote(plain) +
                         ": write a decimal point, or a space between two numbers");
  }
  constexpr Name separators = " \t\v\f,;|\"";
  std::vector<std::string> words;
  for (std::size_t start = plain.find_first_not_of(separators); start != Name::npos;) {
    const std::size_t stop = plain.find_first_of(separators, start);
    words.push_back(plain.substr(start, stop - start));
    start = plain.find_first_not_of(separators, stop);
  }
  return words;
}

std::string quote(Name word) { return '"' + printable(word, max_quoted_bytes) + '"'; }

Result<double> parse_number(Name word, Name what, double min, double max) {
  double value = 0;
  if (read_number(word, value) && value >= min && value <= max) return value;
  return out_of_range(word, what, "a number", min, max);
}

Result<std::int64_t> parse_integer(Name word, Name what, std::int64_t min, std::int64_t max) {
  std::int64_t value = 0;
  if (read_number(word, value) && value >= min && value <= max) return value;
  return out_of_range(word, what, "a whole number", min, max);
}

bool is_time_unit(Name word) {
  const std::string unit = lower_case(word);
  return unit == "s" || unit == "ms" || unit == "t";
}

Result<ScriptTime> parse_time(Name word) {
  std::size_t digits = word.size();
  while (digits > 0 && is_letter(word[digits - 1])) --digits;
  const std::string unit = lower_case(word.substr(digits));
  double value = 0;
  if ((!unit.empty() && !is_time_unit(unit)) || !read_number(word.substr(0, digits), value)) {
    return Status::error(
        quote(word) + " is not a time such as 1.5, 1.5s, 1500ms or 90t; a comment starts with #");
  }
  if (unit == "ms") value /= 1000;
  const bool in_ticks = unit == "t";
  if (!(value >= 0 && value <= (in_ticks ? max_script_ticks : max_script_seconds))) {
    return Status::error("the time " + quote(word) + " is not between 0 and 30 days");
  }
  return ScriptTime{std::llround(value * ScriptTime::unit), in_ticks};
}

Result<Payload> parse_payload(std::span<const std::string> words) {
  std::vector<std::byte> bytes;
  for (const std::string& word : words) {
    if (Status status = append_value(word, bytes); !status) return status;
  }
  if (bytes.size() > max_payload) {
    return Status::error("the payload has " + std::to_string(bytes.size()) +
                         " bytes, and the most is " + std::to_string(max_payload));
  }
  return Payload(bytes);
}

}  // namespace surefoot::detail
