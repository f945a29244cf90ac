// Keeps numbers that would poison a match out of a state.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "shared/src/core/field_values.hpp"
#include "shared/src/core/words.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

constexpr auto state_scope = static_cast<std::size_t>(Scope::state);

constexpr std::int32_t magnitude_bits = 0x7fffffff;

// For each of the state's first words, the greatest magnitude that it may have, as a float's bits.
// Those rise with the magnitude, and NaN's are above all, so one integer loop checks every field.
constexpr auto greatest_magnitudes = [] {
  std::array<std::int32_t, 20> limits{};
  limits.fill(magnitude_bits);
  const auto limit = [&]<class T>(StateField<T> which, float range) {
    std::fill_n(limits.begin() + which.slot, sizeof(T) / 4, std::bit_cast<std::int32_t>(range));
  };
  limit(field::position, world_range);
  limit(field::velocity, speed_range);
  limit(field::spawn_point, world_range);
  for (const auto angle : {field::spawn_yaw, field::facing_yaw, field::facing_pitch}) {
    limit(angle, std::numeric_limits<float>::max());
  }
  return limits;
}();

}  // namespace

bool is_sane(const RuleTables& rules, const State& state) {
  std::int32_t margins = 0;  // negative once any is
  for (std::size_t i = 0; i < greatest_magnitudes.size(); ++i) {
    const auto word = static_cast<std::int32_t>(Words::of(state)[i]);
    margins |= greatest_magnitudes[i] - (word & magnitude_bits);
  }
  if (margins < 0) return false;
  for (const std::uint16_t slot : rules.state_floats) {
    if (!std::isfinite(state.get(StateField<float>{slot}))) return false;
  }
  return true;
}

void make_sane(const RuleTables& rules, State& state) {
  if (!within(state.get(field::spawn_point), world_range)) state.set(field::spawn_point, {});
  if (!within(state.get(field::position), world_range)) {
    surefoot::teleport(state, {state.get(field::spawn_point), state.get(field::spawn_yaw)});
  }
  state.set(field::velocity, {});
  for (const FieldInfo& info : rules.fields[state_scope]) {
    std::uint32_t* value = &Words::of(state)[info.slot];
    if (is_finite(info, value)) continue;
    std::copy_n(&rules.initial[state_scope][info.slot], words_in(info.type), value);
  }
}

}  // namespace surefoot::detail
