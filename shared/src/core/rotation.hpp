// A sine and cosine from + - * alone, and the turn about Y that they stand for.
#pragma once

#include <cmath>
#include <limits>

#include "surefoot/math.hpp"

namespace surefoot::detail {

struct Rotation {
  float sin = 0;
  float cos = 1;

  Vec3 apply(Vec3 a) const { return {a.x * cos + a.z * sin, a.y, a.z * cos - a.x * sin}; }
  Vec3 undo(Vec3 a) const { return {a.x * cos - a.z * sin, a.y, a.z * cos + a.x * sin}; }
};

/// Exact at each quarter turn, and symmetric about zero.
inline Rotation rotation(float degrees) {
  if (!(std::abs(degrees) <= 720)) {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    if (!std::isfinite(degrees)) return {nan, nan};
    degrees = std::fmod(degrees, 360.0F);  // exact on every platform
  }
  const int quarter = static_cast<int>(degrees * (1.0F / 90) + std::copysign(0.5F, degrees));
  const double x = (static_cast<double>(degrees) - 90.0 * quarter) * 0.017453292519943295;
  // Taylor series. Within 45 degrees the first term left out is far below a float's last bit.
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const double x8 = x4 * x4;
  const auto s = static_cast<float>(
      x * ((1 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040)) + x8 * (1.0 / 362880)));
  const auto c = static_cast<float>((1 - x2 * 0.5) + x4 * (1.0 / 24 - x2 * (1.0 / 720)) +
                                    x8 * (1.0 / 40320 - x2 * (1.0 / 3628800)));
  const float wave[5] = {s, c, 0 - s, -c, s};
  return {wave[quarter & 3], wave[(quarter & 3) + 1]};
}

}  // namespace surefoot::detail
