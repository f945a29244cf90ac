// The order of adding here gives the slots and ids that the public headers name.
#include "shared/src/movement/builtins.hpp"

#include <bit>

#include "shared/src/core/rule_tables.hpp"
#include "shared/src/movement/places.hpp"
#include "surefoot/step.hpp"

namespace surefoot::detail {
namespace {

void add_state(Rules& rules) {
  constexpr Scope state = Scope::state;
  rules.add<Vec3, state>({"position", false, -world_range, world_range});
  rules.add<Vec3, state>({"velocity", false, -speed_range, speed_range});
  rules.add<ModeId, state>({"mode"});
  rules.add<Stance, state>({"stance", false, 0, 2});
  rules.add<bool, state>({"crouch_wish"});
  rules.add<std::int32_t, state>({"last_buttons"});
  rules.add<BodyId, state>({"base"});
  rules.add<Vec3, state>({"spawn_point", false, -world_range, world_range});
  rules.add<float, state>({"spawn_yaw"});
  rules.add<std::int32_t, state>({"teleports"});
  rules.add<float, state>({"facing_yaw"});
  rules.add<float, state>({"facing_pitch"});
  // The floor cache. Recordings hold these names.
  rules.add<std::int32_t, state>({"memo_mark"});
  rules.add<Vec3, state>({"memo_floor_normal"});
  rules.add<float, state>({"memo_floor_height"});
}

void add_input(Rules& rules) {
  rules.add<float, Scope::input>({"forward", false, -1, 1});
  rules.add<float, Scope::input>({"right", false, -1, 1});
  rules.add<float, Scope::input>({"yaw"});
  rules.add<float, Scope::input>({"pitch", false, -90, 90});
  rules.add<std::int32_t, Scope::input>({"buttons"});
}

void add_tuning(Rules& rules) {
  constexpr float fast = 1000;
  constexpr float sudden = 100'000;
  const auto real = [&](Name name, float initial, float min, float max) {
    rules.add<float, Scope::tuning>({name, false, min, max}, initial);
  };
  real("walk_speed", 5, 0, fast);
  real("sprint_speed", 7.5F, 0, fast);
  real("crouch_speed", 3, 0, fast);
  real("acceleration", 15, 0, sudden);
  real("ground_friction", 8, 0, 1000);
  real("walk_braking", 20, 0, sudden);
  real("braking_friction", 0, 0, 1000);
  real("gravity", 17.15F, 0, 1000);
  real("jump_speed", 7, 0, fast);
  real("air_control", 0.35F, 0, 10);
  real("terminal_speed", 40, 0.1F, fast);
  real("radius", 0.35F, min_radius, max_radius);
  real("stand_height", 1.8F, 2 * min_radius, max_height);
  real("crouch_height", 1.2F, 2 * min_radius, max_height);
  real("prone_height", 0.75F, 2 * min_radius, max_height);
  real("step_height", 0.45F, 0, max_step_height);
  real("max_slope", 45, 0, steepest_floor);
  real("max_substep", 1.0F / 60, shortest_substep, 1);
  real("prone_speed", 3, 0, fast);
  real("prone_braking", 25, 0, sudden);
  real("prone_slide_impulse", 3, 0, fast);
  real("prone_hold_time", 0.2F, 0, 60);
  real("slide_min_speed", 4, 0, fast);
  real("slide_input_speed", 4, 0, fast);
  real("slide_impulse", 5, 0, fast);
  real("slide_slope_pull", 40, 0, sudden);
  real("slide_friction_scale", 0.06F, 0, 100);
  real("slide_braking", 10, 0, sudden);
  real("slide_max_speed", 40, 0, fast);
  real("swim_speed", 3, 0, fast);
  real("buoyancy", 1.25F, 0, 100);
  real("water_friction", 1.5F, 0, 1000);
  real("water_exit_speed", 7, 0, fast);
  rules.add<bool, Scope::tuning>({"walk_off_ledges"}, true);
  rules.add<bool, Scope::tuning>({"walk_off_ledges_low"}, true);
  rules.add<std::int32_t, Scope::tuning>({"max_iterations", false, 1, most_iterations}, 8);
  rules.add<bool, Scope::tuning>({"respawn_out_of_world"}, true);
  real("contact_speed", 8, 0, fast);
}

void launch(Step& step) {
  step.set_mode(mode::falling);
  step.state().set(field::velocity, from_bytes<Vec3>(step.payload()));
}

/// Closed: a game's ids follow these, and it may have used any other name.
void add_first_release(Rules& rules) {
  add_state(rules);
  add_input(rules);
  add_tuning(rules);
  const auto name_flag = [&](Flag flag, Name name) {
    RuleTables::edit(rules).flags[std::countr_zero(static_cast<std::uint32_t>(flag))] = name;
  };
  name_flag(flag::jump, "jump");
  name_flag(flag::crouch, "crouch");
  name_flag(flag::sprint, "sprint");
  rules.add_mode({.name = "walking", .grounded = true, .run = plain_hook<run_walking>()});
  rules.add_mode({.name = "falling", .run = plain_hook<run_falling>()});
  add_slide(rules);
  add_prone(rules);
  rules.add_mode({.name = "swimming", .run = plain_hook<run_swimming>()});
  for (const Name name : {"jumped", "landed", "mode_changed", "teleported", "out_of_world"}) {
    rules.add_event(name);
  }
}

/// A new built-in goes at the end of this function, by the same call that a game would use. It gets
/// the next slot of its scope, or the next id of the reserve in rule_tables.hpp.
void add_later_builtins(Rules& rules) {
  rules.add_effect("launch", sizeof(Vec3), plain_hook<launch>());
  rules.add_effect("retune", 0, {});
  rules.add<Vec3, Scope::state>({"memo_drift"});
  rules.add<std::int32_t, Scope::state>({"memo_drift_key"});
  rules.add<std::int32_t, Scope::state>({"let_go_buttons"});
  add_places(rules);
}

}  // namespace
}  // namespace surefoot::detail

namespace surefoot {

Rules::Rules() : tables_(std::make_unique<detail::RuleTables>()) {
  detail::declare_builtins(*this, detail::Author::first_release, detail::add_first_release);
  detail::declare_builtins(*this, detail::Author::later_builtin, detail::add_later_builtins);
}

}  // namespace surefoot
