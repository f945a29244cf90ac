#include "shared/src/sim/shown_fields.hpp"

#include <algorithm>
#include <bit>

namespace surefoot::detail {

std::uint32_t blend_word(std::uint32_t from, std::uint32_t to, float share) {
  const auto a = std::bit_cast<float>(from);
  const auto b = std::bit_cast<float>(to);
  // Rounding must not take a value out of its field's range.
  return std::bit_cast<std::uint32_t>(
      std::clamp(a * (1 - share) + b * share, std::min(a, b), std::max(a, b)));
}

ShownFields::ShownFields(const Rules& rules)
    : state_words_(used_words(rules, Scope::state)),
      server_words_(used_words(rules, Scope::server)) {
  for (const Scope scope : {Scope::state, Scope::server}) {
    for (const FieldInfo& info : rules.fields(scope)) {
      for (std::size_t i = 0; info.shown && i < words_in(info.type); ++i) {
        words_[count_++] = {static_cast<std::uint16_t>(info.slot + i), scope == Scope::server,
                            info.blended};
      }
    }
  }
}

void ShownFields::pack(const State& state, std::span<const std::uint32_t> server,
                       std::span<std::uint32_t> run) const {
  for (std::size_t i = 0; i < count_; ++i) {
    const Word word = words_[i];
    run[i] = word.server ? server[word.slot] : Words::of(state)[word.slot];
  }
}

void ShownFields::unpack(const std::uint32_t* from, const std::uint32_t* to, float share,
                         Pose& pose) const {
  auto& state = Words::of(pose.shown);
  auto& server = Words::of(pose.values);
  std::fill_n(state.begin(), state_words_, 0);
  std::fill_n(server.begin(), server_words_, 0);
  for (std::size_t i = 0; i < count_; ++i) {
    const Word word = words_[i];
    (word.server ? server[word.slot] : state[word.slot]) =
        word.blended ? blend_word(from[i], to[i], share) : from[i];
  }
}

void ShownFields::unpack_state(const std::uint32_t* from, const std::uint32_t* to, float share,
                               State& state) const {
  // The state's words come first.
  for (std::size_t i = 0; i < count_ && !words_[i].server; ++i)
    Words::of(state)[words_[i].slot] =
        words_[i].blended ? blend_word(from[i], to[i], share) : from[i];
}

}  // namespace surefoot::detail
