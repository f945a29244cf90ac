// Cutting a polygon into triangles.
#pragma once

#include <span>
#include <vector>

#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

/// Cutting a concave polygon takes time that grows with the square of this.
inline constexpr std::size_t max_polygon_corners = 10'000;

/// Appends two triangles fewer than there are corners. The polygon may be concave, not quite flat,
/// or have holes that are joined to its outline by doubled edges.
void triangulate(std::span<const Vec3> corners, std::vector<Triangle>& triangles);

}  // namespace surefoot::detail
