// A field's value, read from its words by way of its declaration.
#pragma once

#include <string>

#include "surefoot/rules.hpp"

namespace surefoot::detail {

inline bool holds_floats(const FieldInfo& info) {
  return info.type == FieldType::real || info.type == FieldType::vec3;
}

/// `value` points to the field's first word, here and below.
bool is_finite(const FieldInfo& info, const std::uint32_t* value);
/// Finite, and within the declared range.
bool in_range(const FieldInfo& info, const std::uint32_t* value);
/// Brings a finite value into the declared range.
void clamp_to_range(const FieldInfo& info, std::uint32_t* value);
/// Lets go of buttons that the rules lack, and brings a game's own input fields into range. Returns
/// true if there was nothing to change.
bool hold_to_rules(const Rules& rules, Input& input);
std::string to_text(const FieldInfo& info, const std::uint32_t* value);
/// With the fewest digits that read back to the same float.
std::string to_text(float value);

}  // namespace surefoot::detail
