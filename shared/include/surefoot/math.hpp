// Arithmetic that gives the same bits on every compiler and processor.
//
// Metres and degrees. Y is up, right-handed. Yaw 0 looks along -Z with +X to the right; positive
// yaw turns left and positive pitch looks up.
#pragma once

#include <cmath>

#include "surefoot/types.hpp"

namespace surefoot {

/// A point or a direction.
struct Vec3 {
  float x = 0;  ///< Right, at yaw 0.
  float y = 0;  ///< Up.
  float z = 0;  ///< Back, at yaw 0.
  /// Compares each component exactly.
  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// The sum.
constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
/// The difference.
constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
/// The opposite.
constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
/// Scales.
constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
/// Scales.
constexpr Vec3 operator*(float k, Vec3 a) { return a * k; }
/// Divides each component.
constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
/// Adds in place.
constexpr Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
/// Subtracts in place.
constexpr Vec3& operator-=(Vec3& a, Vec3 b) { return a = a - b; }
/// The dot product.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
/// The cross product.
constexpr Vec3 cross(Vec3 a, Vec3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
/// `a` without its vertical part.
constexpr Vec3 horizontal(Vec3 a) { return {a.x, 0, a.z}; }
/// The length.
inline float length(Vec3 a) { return std::sqrt(dot(a, a)); }
/// `a` at length 1, or zero if `a` is too short to have a direction.
inline Vec3 normalized(Vec3 a) {
  const float size = length(a);
  return size > 1e-12F ? a / size : Vec3{};
}

/// The sine of an angle in degrees. Use it in hooks: `std::sin` differs between platforms.
float sin_degrees(float degrees);
/// The cosine of an angle in degrees. Use it in hooks: `std::cos` differs between platforms.
float cos_degrees(float degrees);
/// `a` turned about Y by `yaw` degrees.
Vec3 turned(Vec3 a, float yaw);
/// The unit vector that this yaw and pitch look along.
Vec3 look_direction(float yaw, float pitch = 0);

/// An upright capsule.
struct Capsule {
  Vec3 feet;         ///< Its lowest point.
  float radius = 0;  ///< In metres.
  float height = 0;  ///< From the feet to the top; at least twice the radius.
};

}  // namespace surefoot
