// The convex hull of some points.
#pragma once

#include <vector>

#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

/// Triangles wound outward. Points in one plane give a hull a hair thick, and points on one line
/// give nothing. The points must be finite.
std::vector<Triangle> convex_hull(std::vector<Vec3> points);

}  // namespace surefoot::detail
