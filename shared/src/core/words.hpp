// A block of values as the 32-bit words that checksums, the wire and recordings work on.
#pragma once

#include <array>
#include <cstring>

#include "shared/src/core/rule_tables.hpp"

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

  /// The values of a class. Words that it does not set must stay zero.
  static auto& of(Overrides& overrides) { return of(overrides.values_); }
  static const auto& of(const Overrides& overrides) { return of(overrides.values_); }
  /// Which words it sets: word i is bit i % 64 of element i / 64.
  static auto& mask(Overrides& overrides) { return overrides.mask_; }
  static const auto& mask(const Overrides& overrides) { return overrides.mask_; }
};

constexpr std::size_t words_in(FieldType type) {
  return type == FieldType::vec3 ? 3 : type == FieldType::int64 ? 2 : 1;
}

/// How many words of a block the declared fields cover.
inline std::size_t used_words(const Rules& rules, Scope scope) {
  return RuleTables::of(rules).initial[static_cast<std::size_t>(scope)].size();
}

/// As `to = from`, at the cost of the declared fields alone.
template <Scope S>
void copy_used(const Rules& rules, const Values<S>& from, Values<S>& to) {
  std::memmove(Words::of(to).data(), Words::of(from).data(), 4 * used_words(rules, S));
}

/// As `a == b`, at the cost of the declared fields alone.
template <Scope S>
bool same_used(const Rules& rules, const Values<S>& a, const Values<S>& b) {
  return std::memcmp(Words::of(a).data(), Words::of(b).data(), 4 * used_words(rules, S)) == 0;
}

/// A state's declared fields, put aside. Unlike a `State`, it spends no time on the unused words.
class SavedState {
 public:
  SavedState(const Rules& rules, const State& state) : size_(4 * used_words(rules, Scope::state)) {
    std::memcpy(words_.data(), Words::of(state).data(), size_);
  }
  void restore(State& state) const { std::memcpy(Words::of(state).data(), words_.data(), size_); }

 private:
  std::size_t size_;
  std::array<std::uint32_t, block_words(Scope::state)> words_;
};

/// The stick, the look and the buttons, which have codings of their own.
inline constexpr std::size_t builtin_input_words = 5;
/// Of state and server fields together.
inline constexpr std::size_t max_shown_words = 32;

}  // namespace surefoot::detail
