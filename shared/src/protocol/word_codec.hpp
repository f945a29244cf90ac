// Some of a block's words on the wire: a class, or a change to one field.
#pragma once

#include <string>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

/// A byte of slot, and the word.
inline constexpr std::size_t coded_word_size = 5;

/// Writes the words for which `has(slot)` is true.
template <Scope S, class Has>
void write_words(const Rules& rules, const Values<S>& values, const Has& has, std::string& out) {
  static_assert(block_words(S) <= 256);
  out.clear();
  for (std::size_t slot = 0; slot < used_words(rules, S); ++slot) {
    if (has(slot)) (out += static_cast<char>(slot)) += text_in(bytes_of(Words::of(values)[slot]));
  }
}

/// Calls `take(slot, word)` for each. False if the list is malformed.
template <class Take>
bool read_words(const Rules& rules, Scope scope, Name text, const Take& take) {
  if (text.size() % coded_word_size != 0) return false;
  for (Bytes bytes = bytes_in(text); !bytes.empty(); bytes = bytes.subspan(coded_word_size)) {
    const auto slot = static_cast<std::uint16_t>(bytes[0]);
    if (slot >= used_words(rules, scope)) return false;
    take(slot, from_bytes<std::uint32_t>(bytes.subspan(1, 4)));
  }
  return true;
}

inline void write_class(const Rules& rules, const Overrides& overrides, std::string& out) {
  Tuning values;
  overrides.apply_to(values);
  const auto has = [&](std::size_t slot) {
    return (Words::mask(overrides)[slot / 64] >> slot % 64 & 1) != 0;
  };
  write_words(rules, values, has, out);
}

inline bool read_class(const Rules& rules, Name text, Overrides& overrides) {
  return read_words(rules, Scope::tuning, text, [&](std::uint16_t slot, std::uint32_t word) {
    overrides.set(TuningField<std::int32_t>{slot}, static_cast<std::int32_t>(word));
  });
}

}  // namespace surefoot::detail
