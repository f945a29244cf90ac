#include "shared/src/core/field_values.hpp"

#include <algorithm>
#include <bit>
#include <charconv>

#include "shared/src/core/words.hpp"

namespace surefoot::detail {
namespace {

/// A bound of 0.1 must admit 0.1F, so floats are compared as floats.
float float_bound(double bound) {
  constexpr double largest = std::numeric_limits<float>::max();
  return static_cast<float>(std::clamp(bound, -largest, largest));
}

template <class Int>
Int saturated(double bound) {
  using Limits = std::numeric_limits<Int>;
  if (bound <= static_cast<double>(Limits::min())) return Limits::min();
  if (bound >= static_cast<double>(Limits::max())) return Limits::max();
  return static_cast<Int>(bound);
}

template <class Int>
Int read(const std::uint32_t* value) {
  Int number = 0;
  std::memcpy(&number, value, sizeof number);
  return number;
}

template <class Int>
void clamp_integer(const FieldInfo& info, std::uint32_t* value) {
  Int number = read<Int>(value);
  if (static_cast<double>(number) < info.min) number = saturated<Int>(std::ceil(info.min));
  if (static_cast<double>(number) > info.max) number = saturated<Int>(std::floor(info.max));
  std::memcpy(value, &number, sizeof number);
}

}  // namespace

bool is_finite(const FieldInfo& info, const std::uint32_t* value) {
  return !holds_floats(info) || std::all_of(value, value + words_in(info.type), [](auto word) {
    return std::isfinite(std::bit_cast<float>(word));
  });
}

void clamp_to_range(const FieldInfo& info, std::uint32_t* value) {
  if (holds_floats(info)) {
    for (std::uint32_t& word : std::span(value, words_in(info.type))) {
      word = std::bit_cast<std::uint32_t>(
          std::clamp(std::bit_cast<float>(word), float_bound(info.min), float_bound(info.max)));
    }
  } else if (info.type == FieldType::boolean) {
    *value = *value != 0 ? 1 : 0;
  } else if (info.type == FieldType::int32) {
    clamp_integer<std::int32_t>(info, value);
  } else {
    clamp_integer<std::int64_t>(info, value);
  }
}

bool in_range(const FieldInfo& info, const std::uint32_t* value) {
  if (!is_finite(info, value) || !(info.min <= info.max)) return false;
  const std::size_t size = words_in(info.type);
  std::array<std::uint32_t, 3> clamped{};
  std::copy_n(value, size, clamped.begin());
  clamp_to_range(info, clamped.data());
  return std::equal(value, value + size, clamped.begin());
}

bool hold_to_rules(const Rules& rules, Input& input) {
  const auto given = static_cast<std::uint32_t>(input.get(field::buttons));
  std::uint32_t known = 0;
  for (std::uint32_t rest = given; rest != 0; rest &= rest - 1) {
    const std::uint32_t button = rest & (0 - rest);
    if (!rules.name(Flag{button}).empty()) known |= button;
  }
  input.set(field::buttons, static_cast<std::int32_t>(known));
  bool same = known == given;

  const auto& initial = RuleTables::of(rules).initial[static_cast<std::size_t>(Scope::input)];
  for (const FieldInfo& info : rules.fields(Scope::input).subspan(builtin_input_words)) {
    std::uint32_t* const value = &Words::of(input)[info.slot];
    if (in_range(info, value)) continue;
    same = false;
    if (!is_finite(info, value)) std::copy_n(&initial[info.slot], words_in(info.type), value);
    clamp_to_range(info, value);
  }
  return same;
}

std::string to_text(float value) {
  std::array<char, 64> text{};
  const bool plain = std::abs(value) >= 1e-4F && std::abs(value) < 1e9F;
  const auto format = plain ? std::chars_format::fixed : std::chars_format::general;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format).ptr};
}

std::string to_text(const FieldInfo& info, const std::uint32_t* value) {
  const auto real = [&](int i) { return to_text(std::bit_cast<float>(value[i])); };
  switch (info.type) {
    case FieldType::boolean:
      return *value == 0 ? "false" : *value == 1 ? "true" : std::to_string(*value);
    case FieldType::int32:
      return std::to_string(read<std::int32_t>(value));
    case FieldType::int64:
      return std::to_string(read<std::int64_t>(value));
    case FieldType::real:
      return real(0);
    case FieldType::vec3:
      break;
  }
  return "(" + real(0) + ", " + real(1) + ", " + real(2) + ")";
}

}  // namespace surefoot::detail
