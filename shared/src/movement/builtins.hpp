// What every rule set starts with.
#pragma once

#include "surefoot/rules.hpp"

namespace surefoot::detail {

/// No position is farther out on any axis, m. It leaves room to fall off a level at its limit.
inline constexpr float world_range = 200'000;
/// No velocity is greater on any axis, m/s.
inline constexpr float speed_range = 100'000;

// The ranges of the tuning that loops and geometry depend on. A step holds hooks to them.
inline constexpr float min_radius = 0.05F;
inline constexpr float max_radius = 5;
inline constexpr float max_height = 20;
inline constexpr float max_step_height = 5;
inline constexpr float steepest_floor = 85;
inline constexpr float shortest_substep = 0.001F;
inline constexpr std::int32_t most_iterations = 64;

// The floor that a move found, kept so that the next need not look for it again. It counts only
// while `floor_cache::key` matches the capsule and the level, so a game may edit a state freely.
namespace floor_cache {
inline constexpr StateField<std::int32_t> key{18};
inline constexpr StateField<Vec3> normal{19};
inline constexpr StateField<float> height{22};
}  // namespace floor_cache

// The velocity of the base that a character in the air has left. It counts only while
// `drift_cache::key` matches the sideways velocity, so a game may set that freely.
namespace drift_cache {
inline constexpr StateField<Vec3> velocity{23};
inline constexpr StateField<std::int32_t> key{26};
}  // namespace drift_cache

/// The buttons that filled moves have let go of. The player may still be holding them.
inline constexpr StateField<std::int32_t> let_go_buttons{27};

void run_walking(Step& step);
void run_falling(Step& step);
void run_swimming(Step& step);
void run_ladder(Step& step);

void add_slide(Rules& rules);
void add_prone(Rules& rules);

/// A hook that calls a plain function.
template <void (*Function)(Step&)>
constexpr Hook plain_hook() {
  return {[](Step& step, const void*) noexcept { Function(step); }};
}

}  // namespace surefoot::detail
