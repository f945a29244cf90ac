// A level's triangles in groups by place, so that those out of sight need not be drawn.
#pragma once

#include <span>
#include <vector>

#include "surefoot/mesh_level.hpp"

namespace surefoot::playground {

struct Tile {
  std::size_t first = 0, count = 0;  // of the triangles
  Vec3 center;
  float radius = 0;  // of a ball that holds them
};

/// Reorders the triangles, and gives the groups.
std::vector<Tile> split_into_tiles(std::span<Triangle> triangles);

}  // namespace surefoot::playground
