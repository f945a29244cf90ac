#include "shared/src/loading/meshes/mesh_summary.hpp"

#include <algorithm>

namespace surefoot::cli {
namespace {

constexpr std::size_t edge_samples = 1000;
constexpr double level_enough = 0.85;  // the cosine of about 30 degrees

}  // namespace

bool MeshSummary::looks_like_centimetres() const {
  // A landscape is wide too, but its triangles are on a person's scale and it is not so tall.
  const Vec3 size = max - min;
  const float widest = std::max({size.x, size.y, size.z});
  return (widest > 500 && typical_edge > 15) || std::min({size.x, size.y, size.z}) > 500;
}

bool MeshSummary::looks_z_up() const {
  const Vec3 size = max - min;
  return area_facing_z > area_facing_y * 1.1 && size.z < size.y * 0.9F;
}

MeshSummary summarize(std::span<const Triangle> triangles) {
  MeshSummary summary;
  if (triangles.empty()) return summary;
  Vec3& min = summary.min = triangles[0].a;
  Vec3& max = summary.max = triangles[0].a;
  for (const auto& [a, b, c] : triangles) {
    for (const Vec3 at : {a, b, c}) {
      min = {std::min(min.x, at.x), std::min(min.y, at.y), std::min(min.z, at.z)};
      max = {std::max(max.x, at.x), std::max(max.y, at.y), std::max(max.z, at.z)};
    }
    const Vec3 normal = cross(b - a, c - a);
    const double twice = length(normal);
    summary.area += twice / 2;
    if (std::abs(normal.y) > level_enough * twice) summary.area_facing_y += twice / 2;
    if (std::abs(normal.z) > level_enough * twice) summary.area_facing_z += twice / 2;
  }
  std::vector<float> edges;
  for (std::size_t i = 0; i < triangles.size(); i += triangles.size() / edge_samples + 1) {
    const auto& [a, b, c] = triangles[i];
    edges.push_back(std::max({length(b - a), length(c - b), length(a - c)}));
  }
  std::sort(edges.begin(), edges.end());
  summary.typical_edge = edges[edges.size() / 2];
  return summary;
}

}  // namespace surefoot::cli
