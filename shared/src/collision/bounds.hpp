// Boxes along the axes, by their corners.
#pragma once

#include <algorithm>
#include <limits>

#include "surefoot/level.hpp"

namespace surefoot::detail {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr Vec3 up{0, 1, 0};

inline Vec3 least(Vec3 a, Vec3 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
inline Vec3 greatest(Vec3 a, Vec3 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
/// False for a number that is not finite.
inline bool within(Vec3 a, float range) {
  return std::abs(a.x) <= range && std::abs(a.y) <= range && std::abs(a.z) <= range;
}

/// Empty by default.
struct Bounds {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  void add(const Bounds& other) { *this = {least(low, other.low), greatest(high, other.high)}; }
  void add(Vec3 point) { add({point, point}); }
  Bounds grown(Vec3 margin) const { return {low - margin, high + margin}; }
  bool holds(const Bounds& inner) const {
    return low.x <= inner.low.x && low.y <= inner.low.y && low.z <= inner.low.z &&
           high.x >= inner.high.x && high.y >= inner.high.y && high.z >= inner.high.z;
  }
  bool meets(const Bounds& other) const { return holds({other.high, other.low}); }
};

/// All that a sweep can touch, with a margin for rounding.
inline Bounds bounds_of(const Capsule& capsule, Vec3 delta = {}) {
  constexpr float margin = 0.002F;
  const float side = capsule.radius + margin;
  return {capsule.feet + (least(delta, {}) - Vec3{side, margin, side}),
          capsule.feet + (greatest(delta, {}) + Vec3{side, capsule.height + margin, side})};
}

}  // namespace surefoot::detail
