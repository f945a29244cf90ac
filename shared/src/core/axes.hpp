// The integers that stand for a stick and a look. Each round trip is exact.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace surefoot::detail {

inline constexpr int stick_steps = 127;
inline constexpr int pitch_steps = 16384;
inline constexpr float degrees_per_step = 360.0F / 65536;

/// The nearest integer, for a finite value well within range.
inline std::int32_t nearest(float value) {
  return static_cast<std::int32_t>(value + std::copysign(0.5F, value));
}

inline std::int32_t stick_to_steps(float axis) {
  return nearest(std::clamp(axis, -1.0F, 1.0F) * stick_steps);
}
inline float stick_from_steps(std::int32_t steps) {
  return static_cast<float>(steps) / stick_steps;
}

/// Any finite angle becomes one from -180 up to 180 degrees.
inline std::int16_t yaw_to_steps(float degrees) {
  if (std::abs(degrees) > 360) degrees = std::fmod(degrees, 360.0F);  // exact on every platform
  return static_cast<std::int16_t>(nearest(degrees / degrees_per_step));
}
inline std::int16_t pitch_to_steps(float degrees) {
  return static_cast<std::int16_t>(nearest(std::clamp(degrees, -90.0F, 90.0F) / degrees_per_step));
}
inline float angle_from_steps(std::int16_t steps) {
  return static_cast<float>(steps) * degrees_per_step;
}

}  // namespace surefoot::detail
