#include "tools/playground/tiles.hpp"

#include <algorithm>

namespace surefoot::playground {
namespace {

constexpr std::size_t tile_triangles = 4096;

Box bounds_of(std::span<const Triangle> triangles) {
  Vec3 low = triangles.front().a;
  Vec3 high = low;
  for (const Triangle& triangle : triangles) {
    for (const Vec3 p : {triangle.a, triangle.b, triangle.c}) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
  }
  return {(low + high) / 2, high - low};
}

void split(std::span<Triangle> all, std::size_t first, std::size_t count,
           std::vector<Tile>& tiles) {
  const std::span<Triangle> part = all.subspan(first, count);
  const Box box = bounds_of(part);
  if (count <= tile_triangles) {
    tiles.push_back({first, count, box.center, length(box.size) / 2});
    return;
  }
  const std::size_t half = count / 2;
  const auto axis = box.size.x > box.size.z ? &Vec3::x : &Vec3::z;
  std::ranges::nth_element(part, part.begin() + static_cast<std::ptrdiff_t>(half), {},
                           [&](const Triangle& triangle) { return triangle.a.*axis; });
  split(all, first, half, tiles);
  split(all, first + half, count - half, tiles);
}

}  // namespace

std::vector<Tile> split_into_tiles(std::span<Triangle> triangles) {
  std::vector<Tile> tiles;
  if (!triangles.empty()) split(triangles, 0, triangles.size(), tiles);
  return tiles;
}

}  // namespace surefoot::playground
