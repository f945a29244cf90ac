#include "shared/src/files/numbers.hpp"

// Not std::from_chars, which Apple's and Emscripten's libraries have only for integers.
#include <fast_float/fast_float.h>

#include <cmath>

namespace surefoot::detail {
namespace {

template <class T>
bool parse_real(Name text, T& value) {
  const auto read = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  // Releases differ on whether overflow and underflow are errors, but all give infinity and zero.
  return read.ec != std::errc::invalid_argument && read.ptr == text.data() + text.size() &&
         std::isfinite(value);
}

}  // namespace

bool read_number(Name text, float& value) { return parse_real(without_plus(text), value); }
bool read_number(Name text, double& value) { return parse_real(without_plus(text), value); }

}  // namespace surefoot::detail
