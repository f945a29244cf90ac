// A volume's shape, as the planes that bound it.
#pragma once

#include <vector>

#include "shared/src/collision/bounds.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

class VolumeShape {
 public:
  /// The volume's numbers must be in range.
  explicit VolumeShape(const Volume& volume);

  /// True if its points all lie on one line. Nothing else may then be called.
  bool empty() const { return planes_.empty(); }
  const Bounds& bounds() const { return bounds_; }
  Ladder ladder() const;
  /// Sets `enter` and `leave` if the capsule touches the volume anywhere along the sweep.
  bool cross(const Sweep& sweep, Crossing& crossing) const;

 private:
  struct Plane {
    Vec3 normal;
    float distance = 0;  // from `origin_`
  };

  void add_plane(Vec3 normal, const std::vector<Vec3>& corners);

  Vec3 origin_;
  float margin_;
  Bounds bounds_;
  std::vector<Plane> planes_;
};

}  // namespace surefoot::detail
