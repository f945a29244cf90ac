// Blocks of values on the wire: exact bits, and a checksum of them.
#pragma once

#include <cstring>
#include <string>

#include "shared/src/core/random.hpp"
#include "shared/src/core/words.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

inline Bytes bytes_in(Name text) { return std::as_bytes(std::span(text)); }
inline Name text_in(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}
/// Unlike a generated setter, this reuses the string's memory.
inline void assign(std::string* field, Bytes bytes) { field->assign(text_in(bytes)); }

template <Scope S>
Bytes packed(const Rules& rules, const Values<S>& values) {
  return std::as_bytes(std::span(Words::of(values)).first(used_words(rules, S)));
}

/// False if the size is wrong or the rules refuse a value.
template <Scope S>
bool unpack(const Rules& rules, Name bytes, Values<S>& values) {
  if (bytes.size() != used_words(rules, S) * sizeof(std::uint32_t)) return false;
  values = {};
  std::memcpy(Words::of(values).data(), bytes.data(), bytes.size());
  if constexpr (S == Scope::state) {
    // Hooks may take a field out of its declared range, so only the mode is held to account.
    return !rules.name(values.get(field::mode)).empty();
  } else if constexpr (S == Scope::input) {
    return quantized(rules, values) == values;
  } else {
    return rules.check(values).ok();
  }
}

inline bool same_state(const Rules& rules, const State& a, const State& b) {
  return text_in(packed(rules, a)) == text_in(packed(rules, b));
}

constexpr std::uint64_t checksum_with(std::uint64_t sum, std::uint32_t word) {
  return (sum << 23 | sum >> 41) * 0x9e3779b97f4a7c15 + word;
}

inline std::uint32_t checksum(const Rules& rules, const State& state) {
  auto words = std::span(Words::of(state)).first(used_words(rules, Scope::state));
  std::array<std::uint64_t, 4> sums{};  // a processor works on several at once
  for (; words.size() >= sums.size(); words = words.subspan(sums.size())) {
    sums = {checksum_with(sums[0], words[0]), checksum_with(sums[1], words[1]),
            checksum_with(sums[2], words[2]), checksum_with(sums[3], words[3])};
  }
  for (const std::uint32_t word : words) sums[0] = checksum_with(sums[0], word);
  return static_cast<std::uint32_t>(mix(mix(mix(sums[0]) + sums[1]) + mix(mix(sums[2]) - sums[3])));
}

}  // namespace surefoot::detail
