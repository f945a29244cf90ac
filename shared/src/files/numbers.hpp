// Numbers in users' text, read the same way on every platform and in every locale.
#pragma once

#include <charconv>
#include <concepts>

#include "surefoot/types.hpp"

namespace surefoot::detail {

inline Name without_plus(Name text) {
  return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

/// Reads all of `text` as a decimal number, which may start with a plus sign. False, with `value`
/// unspecified, if it is anything else, is not finite or does not fit.
bool read_number(Name text, float& value);
bool read_number(Name text, double& value);

template <std::integral T>
bool read_number(Name text, T& value) {
  text = without_plus(text);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size();
}

}  // namespace surefoot::detail
