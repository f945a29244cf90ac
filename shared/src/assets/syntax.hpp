// Where things are in Protocol Buffers text. The library's parser gives values but not their
// extents, and drops comments; editing a designer's file needs both.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "surefoot/types.hpp"

namespace surefoot::detail {

struct TextSpan {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  Name in(Name text) const { return text.substr(begin, end - begin); }
};

struct TextEntry;

struct TextValue {
  TextSpan span;                                   // for a message, with its braces
  std::unique_ptr<std::vector<TextEntry>> fields;  // null unless it is a message
};

/// `name: value`, `name { ... }` or `name: [value, ...]`, with any separator after it.
struct TextEntry {
  TextSpan span;
  TextSpan name;
  bool is_list = false;
  std::vector<TextValue> values;
};

struct Syntax {
  std::vector<TextEntry> fields;  // if the text is malformed, those before the fault
  std::vector<TextSpan> comments;
  TextSpan leading_zero;  // the first number such as 010, which the format reads as octal
  bool complete = false;
};

Syntax scan(Name text);

/// The line, from 1, of the first field that a message names by a path such as "boxes[2].size";
/// 0 if it names none.
std::size_t line_named_in(Name message, const Syntax& syntax, Name text);

/// The line, from 1, that an offset is on.
std::size_t line_at(Name text, std::size_t offset);

}  // namespace surefoot::detail
