#include "shared/src/assets/syntax.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

namespace surefoot::detail {
namespace {

constexpr int max_depth = 100;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool in_word(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.';
}

class Scanner {
 public:
  Scanner(Name text, Syntax& syntax) : text_(text), syntax_(syntax) {}

  bool read_fields(std::vector<TextEntry>& fields, char closer, int depth) {
    while (peek() != closer) {
      TextEntry entry;
      if (depth > max_depth || !read_entry(entry, depth)) return false;
      fields.push_back(std::move(entry));
    }
    return true;
  }

 private:
  char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }

  // The next character that is not blank or in a comment; zero at the end.
  char peek() {
    while (at_ < text_.size()) {
      if (text_[at_] == '#') {
        const std::uint32_t begin = at_;
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
        syntax_.comments.push_back({begin, at_});
      } else if (text_[at_] == ' ' || (text_[at_] >= '\t' && text_[at_] <= '\r')) {
        ++at_;
      } else {
        break;
      }
    }
    return at(at_);
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    token_end_ = ++at_;
    return true;
  }

  bool read_word() {
    if (!in_word(peek())) return false;
    const std::uint32_t begin = at_;
    const bool number = is_digit(at(at_)) || at(at_) == '.';
    const auto exponent_sign = [&] {
      return number && (at(at_) == '+' || at(at_) == '-') && (at(at_ - 1) | 0x20) == 'e';
    };
    while (in_word(at(at_)) || exponent_sign()) ++at_;
    token_end_ = at_;
    if (at(begin) == '0' && is_digit(at(begin + 1)) && syntax_.leading_zero.end == 0) {
      syntax_.leading_zero = {begin, at_};
    }
    return true;
  }

  bool read_strings() {
    for (char quote = peek(); quote == '"' || quote == '\''; quote = peek()) {
      for (++at_; at(at_) != quote; at_ += at(at_) == '\\' ? 2 : 1) {
        if (at_ >= text_.size()) return false;
      }
      token_end_ = ++at_;
    }
    return true;
  }

  bool read_value(TextEntry& entry, int depth) {
    const char first = peek();
    TextValue value{{at_, at_}};
    if (take('{') || take('<')) {
      const char closer = first == '{' ? '}' : '>';
      value.fields = std::make_unique<std::vector<TextEntry>>();
      if (!read_fields(*value.fields, closer, depth + 1) || !take(closer)) return false;
    } else if (first == '"' || first == '\'') {
      if (!read_strings()) return false;
    } else {
      take('-');
      if (!read_word()) return false;
    }
    value.span.end = token_end_;
    entry.values.push_back(std::move(value));
    return true;
  }

  bool read_entry(TextEntry& entry, int depth) {
    const std::uint32_t begin = at_;
    if (take('[')) {  // an extension's name
      while (!take(']')) {
        if (!read_word() && !take('/')) return false;
      }
    } else if (!read_word()) {
      return false;
    }
    entry.name = {begin, token_end_};
    take(':');
    entry.is_list = take('[');
    if (!entry.is_list && !read_value(entry, depth)) return false;
    while (entry.is_list && !take(']')) {
      if ((!entry.values.empty() && !take(',')) || !read_value(entry, depth)) return false;
    }
    if (!take(';')) take(',');
    entry.span = {begin, token_end_};
    return true;
  }

  Name text_;
  Syntax& syntax_;
  std::uint32_t at_ = 0;
  std::uint32_t token_end_ = 0;
};

// The offset of the deepest part of the path that the text has.
std::optional<std::size_t> find_path(Name path, const std::vector<TextEntry>& fields, Name text) {
  const Name part = path.substr(0, path.find('.'));
  const Name name = part.substr(0, part.find('['));
  std::size_t index = 0;
  if (name.size() < part.size()) {
    std::from_chars(part.data() + name.size() + 1, part.data() + part.size(), index);
  }
  for (const TextEntry& entry : fields) {
    if (entry.name.in(text) != name) continue;
    if (index >= entry.values.size()) {
      index -= entry.values.size();
      continue;
    }
    const TextValue& value = entry.values[index];
    if (!value.fields || part.size() == path.size()) return value.span.begin;
    return find_path(path.substr(part.size() + 1), *value.fields, text).value_or(value.span.begin);
  }
  return std::nullopt;
}

}  // namespace

Syntax scan(Name text) {
  Syntax syntax;
  syntax.complete = Scanner(text, syntax).read_fields(syntax.fields, '\0', 0);
  return syntax;
}

std::size_t line_at(Name text, std::size_t offset) {
  const Name before = text.substr(0, offset);
  return std::count(before.begin(), before.end(), '\n') + 1;
}

std::size_t line_named_in(Name message, const Syntax& syntax, Name text) {
  for (std::size_t begin = 0; begin < message.size();) {
    std::size_t end = begin;
    while (end < message.size() &&
           (in_word(message[end]) || message[end] == '[' || message[end] == ']')) {
      ++end;
    }
    if (const auto offset = find_path(message.substr(begin, end - begin), syntax.fields, text)) {
      return line_at(text, *offset);
    }
    begin = end + 1;
  }
  return 0;
}

}  // namespace surefoot::detail
