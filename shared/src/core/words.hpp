// A block of values as the 32-bit words that checksums, the wire and recordings work on.
#pragma once

#include "surefoot/rules.hpp"

namespace surefoot::detail {

struct Words {
  template <Scope S>
  static auto& of(Values<S>& values) {
    return values.words_;
  }
  template <Scope S>
  static const auto& of(const Values<S>& values) {
    return values.words_;
  }
};

constexpr std::size_t words_in(FieldType type) {
  return type == FieldType::vec3 ? 3 : type == FieldType::int64 ? 2 : 1;
}

/// How many words of a block the declared fields cover.
inline std::size_t used_words(const Rules& rules, Scope scope) {
  const auto fields = rules.fields(scope);
  return fields.empty() ? 0 : fields.back().slot + words_in(fields.back().type);
}

inline constexpr std::size_t builtin_input_words = 5;
inline constexpr std::size_t max_shown_words = 8;

}  // namespace surefoot::detail
