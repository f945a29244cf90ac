// Distances to a level's triangles, for judging movement. It works in doubles and shares no code
// with the sweeps, so that a fault in those cannot hide itself.
#pragma once

#include <vector>

#include "surefoot/mesh_level.hpp"

namespace surefoot::cli {

class LevelGauge {
 public:
  explicit LevelGauge(std::vector<Triangle> triangles);

  /// The gap between the capsule and the nearest triangle, at most `limit`. Negative is inside.
  double clearance(const Capsule& capsule, double limit) const;
  /// True if the straight line passes through a triangle.
  bool crosses(Vec3 from, Vec3 to) const;

 private:
  struct Bounds {
    Vec3 low;
    Vec3 high;
  };

  void build(std::size_t node, std::size_t begin, std::size_t end);
  template <class Visit>
  void visit(const Bounds& region, std::size_t node, std::size_t begin, std::size_t end,
             const Visit& on_triangle) const;

  std::vector<Triangle> triangles_;
  std::vector<Bounds> nodes_;  // a binary heap; each node halves its parent's triangles
};

}  // namespace surefoot::cli
