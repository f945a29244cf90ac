#include "shared/src/files/text.hpp"

#include <algorithm>

#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

using Form = TextEncoding::Form;
using namespace std::string_view_literals;

constexpr Name utf8_bom = "\xEF\xBB\xBF";
constexpr std::size_t sniffed_bytes = 512;
constexpr char32_t replacement = 0xFFFD;

struct Character {
  char32_t code = replacement;
  std::size_t size = 1;
  bool valid = false;
};

Character first_character(Name text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if ((byte & 0xC0) != 0x80) return {};
    code = code << 6 | (byte & 0x3FU);
  }
  const char32_t least = size == 4 ? 0x10000 : size == 3 ? 0x800 : 0x80;
  if (code < least || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return {};
  return {code, size, true};
}

void append_utf8(std::string& text, char32_t code) {
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const char32_t lead = tail == 0 ? 0 : 0xFF80U >> tail;
  text += static_cast<char>(lead | code >> (6 * tail));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

Status text_error(Name file, Name before, Name cause) {
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  return Status::error(std::string(file) + ":" + std::to_string(line) + ": " + std::string(cause));
}

Result<std::string> from_utf16(Name bytes, bool big, Name file) {
  const auto unit = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[at + (big ? 0 : 1)]) * 256U +
           static_cast<unsigned char>(bytes[at + (big ? 1 : 0)]);
  };
  std::string text;
  text.reserve(bytes.size() / 2);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    char32_t code = unit(at);
    if (code >> 10 == 0x36 && unit(at + 2) >> 10 == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    } else if (code >> 11 == 0x1B || at + 1 == bytes.size()) {
      return text_error(file, text, "the UTF-16 text is damaged or cut short");
    }
    append_utf8(text, code);
  }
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

std::string encode_text(Name utf8, TextEncoding encoding) {
  if (encoding.form == Form::utf8) return std::string(encoding.bom ? utf8_bom : "").append(utf8);
  std::string bytes;
  const auto put = [&](char32_t unit) {
    const bool big = encoding.form == Form::utf16_big;
    bytes += static_cast<char>(big ? unit >> 8 : unit);
    bytes += static_cast<char>(big ? unit : unit >> 8);
  };
  if (encoding.bom) put(0xFEFF);
  while (!utf8.empty()) {
    const Character next = first_character(utf8);
    utf8.remove_prefix(next.size);
    if (next.code >= 0x10000) put(0xD800 + ((next.code - 0x10000) >> 10));
    put(next.code >= 0x10000 ? 0xDC00 + (next.code & 0x3FF) : next.code);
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
