// Checking, comparing and rounding whole blocks of values.
#include <algorithm>

#include "shared/src/core/axes.hpp"
#include "shared/src/core/field_values.hpp"
#include "shared/src/core/rule_tables.hpp"
#include "shared/src/core/words.hpp"
#include "shared/src/movement/builtins.hpp"
#include "surefoot/move.hpp"

namespace surefoot {
namespace {

using detail::to_text;
using detail::Words;

std::string range_text(const FieldInfo& info) {
  if (info.type == FieldType::boolean) return "true or false";
  const std::string min = to_text(static_cast<float>(info.min));
  const std::string max = to_text(static_cast<float>(info.max));
  if (std::isinf(info.min)) return std::isinf(info.max) ? "finite" : "at most " + max;
  return std::isinf(info.max) ? "at least " + min : "from " + min + " to " + max;
}

template <Scope S>
Status check_ranges(const Rules& rules, const Values<S>& values) {
  for (const FieldInfo& info : rules.fields(S)) {
    const std::uint32_t* value = &Words::of(values)[info.slot];
    if (detail::in_range(info, value)) continue;
    return Status::error(StatusCode::invalid_argument, info.name + " is " + to_text(info, value) +
                                                           ", but must be " + range_text(info));
  }
  return {};
}

std::string state_text(const Rules& rules, const FieldInfo& info, const State& state) {
  constexpr std::array<const char*, 3> stances = {"stand", "crouch", "prone"};
  const std::uint32_t* value = &Words::of(state)[info.slot];
  if (info.slot == field::stance.slot && *value < stances.size()) return stances[*value];
  const Name mode = info.slot == field::mode.slot ? rules.name(state.get(field::mode)) : Name{};
  return mode.empty() ? to_text(info, value) : std::string(mode);
}

}  // namespace

Status Rules::check(const Tuning& tuning) const {
  if (Status status = check_ranges(*this, tuning); !status) return status;
  const std::array<std::pair<std::string, float>, 4> rising = {{
      {"twice the radius", 2 * tuning.get(field::radius)},
      {"prone_height", tuning.get(field::prone_height)},
      {"crouch_height", tuning.get(field::crouch_height)},
      {"stand_height", tuning.get(field::stand_height)},
  }};
  for (std::size_t i = 1; i < rising.size(); ++i) {
    const auto& [name, value] = rising[i];
    const auto& [lower_name, least] = rising[i - 1];
    if (value >= least) continue;
    std::string message = name;
    message += " is " + to_text(value) + ", but must be at least " + lower_name;
    return Status::error(StatusCode::invalid_argument, message + " (" + to_text(least) + ")");
  }
  return {};
}

Status Rules::check(const State& state) const {
  if (Status status = check_ranges(*this, state); !status) return status;
  const ModeId mode = state.get(field::mode);
  if (tables_->find(mode) != nullptr) return {};
  if (!name(mode).empty()) {
    return Status::error(StatusCode::invalid_argument,
                         "mode is " + std::string(name(mode)) + ", which these rules disable");
  }
  return Status::error(StatusCode::invalid_argument,
                       "mode is " + std::to_string(static_cast<int>(mode)) +
                           ", which these rules do not have; use one of mode:: or from add_mode");
}

Status Rules::check(const WorldState& world) const { return check_ranges(*this, world); }

Status Rules::check(const ServerValues& values) const { return check_ranges(*this, values); }

std::string differences(const Rules& rules, const State& a, const State& b) {
  std::string causes;
  std::string cached;  // The caches follow from the motion, so they are named only alone.
  for (const FieldInfo& info : rules.fields(Scope::state)) {
    const std::uint32_t* first = &Words::of(a)[info.slot];
    if (std::equal(first, first + detail::words_in(info.type), &Words::of(b)[info.slot])) continue;
    const bool in_cache =
        info.slot >= detail::floor_cache::key.slot && info.slot <= detail::drift_cache::key.slot;
    std::string& text = in_cache ? cached : causes;
    if (!text.empty()) text += "; ";
    text += info.name + ": " + state_text(rules, info, a) + " and " + state_text(rules, info, b);
  }
  return causes.empty() ? cached : causes;
}

Input quantized(const Rules& rules, const Input& input) {
  using namespace detail;
  const auto finite = [&](InputField<float> axis) {
    return std::isfinite(input.get(axis)) ? input.get(axis) : 0.0F;
  };
  Input result;
  result.set(field::forward, stick_from_steps(stick_to_steps(finite(field::forward))));
  result.set(field::right, stick_from_steps(stick_to_steps(finite(field::right))));
  result.set(field::yaw, angle_from_steps(yaw_to_steps(finite(field::yaw))));
  result.set(field::pitch, angle_from_steps(pitch_to_steps(finite(field::pitch))));
  std::copy(&Words::of(input)[field::buttons.slot],
            &Words::of(input)[used_words(rules, Scope::input)],
            &Words::of(result)[field::buttons.slot]);
  hold_to_rules(rules, result);
  return result;
}

}  // namespace surefoot
