#include "shared/src/files/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <iterator>

#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

using Form = TextEncoding::Form;
using namespace std::string_view_literals;

constexpr Name utf8_bom = "\xEF\xBB\xBF";
constexpr std::size_t sniffed_bytes = 512;

struct Character {
  char32_t code = 0;
  std::size_t size = 1;
  bool valid = false;
};

Character first_character(Name text) {
  const char* const start = text.data();
  if (utf8::find_invalid(start, start + std::min<std::size_t>(text.size(), 4)) == start) return {};
  const char* end = start;
  const char32_t code = utf8::unchecked::next(end);
  return {code, static_cast<std::size_t>(end - start), true};
}

Status text_error(Name file, Name before, Name cause) {
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  return Status::error(StatusCode::bad_data,
                       std::string(file) + ":" + std::to_string(line) + ": " + std::string(cause));
}

Result<std::string> from_utf16(Name bytes, bool big, Name file) {
  std::u16string units(bytes.size() / 2, 0);
  for (std::size_t i = 0; i < units.size(); ++i) {
    const auto high = static_cast<unsigned char>(bytes[2 * i + (big ? 0 : 1)]);
    const auto low = static_cast<unsigned char>(bytes[2 * i + (big ? 1 : 0)]);
    units[i] = static_cast<char16_t>(high << 8 | low);
  }
  constexpr Name damaged = "the UTF-16 text is damaged or cut short";
  std::string text;
  try {
    utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  } catch (const utf8::exception&) {
    return text_error(file, text, damaged);
  }
  if (bytes.size() % 2 != 0) return text_error(file, text, damaged);
  return text;
}

}  // namespace

TextEncoding detect_encoding(Name bytes) {
  if (bytes.starts_with(utf8_bom)) return {Form::utf8, true};
  if (bytes.starts_with("\xFF\xFE")) return {Form::utf16_little, true};
  if (bytes.starts_with("\xFE\xFF")) return {Form::utf16_big, true};
  // With no mark, UTF-16 shows as a zero in the same half of most pairs.
  const std::size_t pairs = std::min(bytes.size(), sniffed_bytes) / 2;
  std::size_t little = 0;
  std::size_t big = 0;
  for (std::size_t i = 0; i < pairs; ++i) {
    little += bytes[2 * i] != 0 && bytes[2 * i + 1] == 0 ? 1 : 0;
    big += bytes[2 * i] == 0 && bytes[2 * i + 1] != 0 ? 1 : 0;
  }
  if (little * 2 > pairs) return {Form::utf16_little, false};
  if (big * 2 > pairs) return {Form::utf16_big, false};
  return {};
}

Result<std::string> decode_text(Name bytes, Name file) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return text_error(file, {}, "the text is UTF-32; save it as UTF-8");
  }
  const TextEncoding encoding = detect_encoding(bytes);
  const bool narrow = encoding.form == Form::utf8;
  if (encoding.bom) bytes.remove_prefix(narrow ? utf8_bom.size() : 2);
  auto text = narrow ? Result(std::string(bytes))
                     : from_utf16(bytes, encoding.form == Form::utf16_big, file);
  if (!text) return text;
  if (const std::size_t zero = text->find('\0'); zero != std::string::npos) {
    return text_error(file, Name(*text).substr(0, zero),
                      "this is not a text file: it holds a zero byte");
  }
  return text;
}

std::string encode_text(Name text, TextEncoding encoding) {
  std::string marked = std::string(encoding.bom ? utf8_bom : "").append(text);
  if (encoding.form == Form::utf8) return marked;
  const bool big = encoding.form == Form::utf16_big;
  std::string bytes;
  for (const char16_t unit : utf8::utf8to16(utf8::replace_invalid(marked))) {
    bytes += static_cast<char>(big ? unit >> 8 : unit);
    bytes += static_cast<char>(big ? unit : unit >> 8);
  }
  return bytes;
}

std::string printable(Name text, std::size_t max_size) {
  std::string safe;
  for (std::size_t at = 0; at < text.size();) {
    const Character next = first_character(text.substr(at));
    if (at + next.size > max_size) return safe + "...";
    // Line separators and changes of direction can forge a log line as well as a newline can.
    const bool control = next.code < 0x20 || (next.code >= 0x7F && next.code < 0xA0) ||
                         (next.code >= 0x2028 && next.code <= 0x202E) ||
                         (next.code >= 0x2066 && next.code <= 0x2069);
    for (const char byte : text.substr(at, next.size)) {
      if (next.valid && !control) {
        safe += byte;
      } else {
        constexpr Name digits = "0123456789abcdef";
        safe.append("\\x").append(1, digits[byte >> 4 & 15]).append(1, digits[byte & 15]);
      }
    }
    at += next.size;
  }
  return safe;
}

std::string lower_case(Name text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace surefoot::detail
