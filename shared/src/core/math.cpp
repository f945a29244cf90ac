#include "surefoot/math.hpp"

#include "shared/src/core/rotation.hpp"

namespace surefoot {

float sin_degrees(float degrees) { return detail::rotation(degrees).sin; }

float cos_degrees(float degrees) { return detail::rotation(degrees).cos; }

Vec3 turned(Vec3 a, float yaw) { return detail::rotation(yaw).apply(a); }

Vec3 look_direction(float yaw, float pitch) {
  const detail::Rotation tilt = detail::rotation(pitch);
  return turned({0, tilt.sin, -tilt.cos}, yaw);
}

}  // namespace surefoot
