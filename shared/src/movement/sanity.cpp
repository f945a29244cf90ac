// Keeps numbers that would poison a match out of a state.
#include <algorithm>
#include <cmath>

#include "shared/src/core/field_values.hpp"
#include "shared/src/core/words.hpp"
#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

constexpr auto state_scope = static_cast<std::size_t>(Scope::state);

}  // namespace

bool is_sane(const RuleTables& rules, const State& state) {
  const Vec3 angles{state.get(field::spawn_yaw), state.get(field::facing_yaw),
                    state.get(field::facing_pitch)};
  if (!within(state.get(field::position), world_range) ||
      !within(state.get(field::velocity), speed_range) ||
      !within(state.get(field::spawn_point), world_range) ||
      !within(angles, std::numeric_limits<float>::max())) {
    return false;
  }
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
