// Quoting for the commands that programs print.
#pragma once

#include <string>

#include "surefoot/types.hpp"

namespace surefoot::cli {

/// One word of a POSIX shell command, whatever it holds.
inline std::string shell_word(const std::string& word) {
  constexpr Name plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
  if (word.find_first_not_of(plain) == Name::npos) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? Name("'\\''") : Name(&c, 1);
  return quoted + "'";
}

}  // namespace surefoot::cli
