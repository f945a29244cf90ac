// A tree of boxes over the fixed triangles, eight children to a node.
#pragma once

#include <vector>

#include "shared/src/collision/bounds.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

inline constexpr int bvh_width = 8;
inline constexpr int bvh_max_depth = 48;
inline constexpr int bvh_stack_size = bvh_width * (bvh_max_depth + 1);

/// A triangle as queries read it.
struct alignas(64) Face {
  Triangle corners;
  Vec3 normal;          // zero if it is too thin to have one
  std::uint32_t index;  // in the level's own order; it breaks ties

  /// Four of the twelve numbers above.
  const void* numbers_from(int row) const {
    return reinterpret_cast<const char*>(this) + row * sizeof(float);
  }
};

/// Its children are all nodes or all faces, and lie side by side. Unused lanes hold empty boxes.
struct alignas(32) BvhNode {
  float low[3][bvh_width];
  float high[3][bvh_width];
  std::uint32_t first_child;
  std::uint32_t is_leaf;
};

struct Bvh {
  std::vector<BvhNode> nodes;  // the root is first
  std::vector<Face> faces;
};

Bvh build_bvh(const std::vector<Triangle>& triangles);

/// The first face on the line from `origin` to `origin + delta`.
bool cast_ray(const Bvh& bvh, Vec3 origin, Vec3 delta, Hit& hit, std::uint32_t& face_index);

}  // namespace surefoot::detail
