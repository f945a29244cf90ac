// The surfaces that one motion has met, and what is left of a motion that respects them all.
#pragma once

#include <array>

#include "surefoot/math.hpp"

namespace surefoot::detail {

class Planes {
 public:
  int count() const { return count_; }

  /// Adds a surface, and returns how the next motion should lean to be `lack` farther from it.
  /// One that is met again, by rounding or because it curves, gets `skin` instead.
  Vec3 meet(Vec3 normal, float lack, float skin) {
    const float lean = add(normal) ? lack : skin;
    // In a tight place, leaning away from one surface must not mean leaning into another.
    return count_ == 1 || lean == 0 ? normal * lean : clip(normal * lean);
  }

  /// The motion itself, or its part along one surface or along a crease. Never longer.
  Vec3 clip(Vec3 motion) const {
    const float slack = -3e-6F * (std::abs(motion.x) + std::abs(motion.y) + std::abs(motion.z));
    if (allows(motion, slack)) return motion;
    for (int i = 0; i < count_; ++i) {
      const float into = dot(motion, normals_[i]);
      const Vec3 along = motion - normals_[i] * into;
      if (into < 0 && allows(along, slack)) return along;
    }
    Vec3 longest;
    for (int i = 0; i < count_; ++i) {
      for (int j = i + 1; j < count_; ++j) {
        const Vec3 crease = normalized(cross(normals_[i], normals_[j]));
        const Vec3 along = crease * dot(motion, crease);
        if (dot(along, along) > dot(longest, longest) && allows(along, slack)) longest = along;
      }
    }
    return longest;
  }

 private:
  static constexpr int max_planes = 4;

  bool add(Vec3 normal) {
    constexpr float same_plane = 0.9995F;
    for (int i = 0; i < count_; ++i) {
      if (dot(normals_[i], normal) < same_plane) continue;
      normals_[i] = normal;
      return false;
    }
    if (count_ < max_planes) ++count_;
    for (int i = count_ - 1; i > 0; --i) normals_[i] = normals_[i - 1];
    normals_[0] = normal;
    return true;
  }

  bool allows(Vec3 motion, float slack) const {
    for (int i = 0; i < count_; ++i) {
      if (dot(motion, normals_[i]) < slack) return false;
    }
    return true;
  }

  std::array<Vec3, max_planes> normals_;
  int count_ = 0;
};

}  // namespace surefoot::detail
