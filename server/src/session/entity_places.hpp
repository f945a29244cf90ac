// Where every tracked entity is and where it is heading, laid out for measuring many at once.
#pragma once

#include <array>
#include <cmath>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot::detail {

/// The line that an entity will soon have covered. A rocket counts as near before it arrives.
struct PathAhead {
  Vec3 start;
  Vec3 delta;
  float inverse = 0;  // of the squared length; zero for a point

  static PathAhead of(Vec3 start, Vec3 delta) {
    const float squared = dot(delta, delta);
    return {start, delta, squared > 0.01F ? 1 / squared : 0};
  }
  float squared_distance(Vec3 point) const {
    const Vec3 offset = point - start;
    const float along = dot(offset, delta) * inverse;
    // This clamps to between 0 and 1 without a branch, so that a loop over many can be vectorised.
    const Vec3 gap = offset - delta * ((std::abs(along) - std::abs(along - 1) + 1) / 2);
    return dot(gap, gap);
  }
};

class EntityPlaces {
 public:
  /// As many as a word of a bit set covers.
  static constexpr std::size_t block_size = 64;
  using Distances = std::array<float, block_size>;

  void add_block() { blocks_.emplace_back(); }
  void set(std::size_t index, const PathAhead& path) {
    Block& block = blocks_[index / block_size];
    const std::size_t i = index % block_size;
    block.x[i] = path.start.x;
    block.y[i] = path.start.y;
    block.z[i] = path.start.z;
    block.dx[i] = path.delta.x;
    block.dy[i] = path.delta.y;
    block.dz[i] = path.delta.z;
    block.inverse[i] = path.inverse;
  }
  PathAhead get(std::size_t index) const { return blocks_[index / block_size][index % block_size]; }
  Distances squared_distances(std::size_t block, Vec3 point) const {
    const Block& paths = blocks_[block];
    Distances distances;
    for (std::size_t i = 0; i < block_size; ++i) distances[i] = paths[i].squared_distance(point);
    return distances;
  }

 private:
  struct Block {
    std::array<float, block_size> x{}, y{}, z{}, dx{}, dy{}, dz{}, inverse{};

    PathAhead operator[](std::size_t i) const {
      return {{x[i], y[i], z[i]}, {dx[i], dy[i], dz[i]}, inverse[i]};
    }
  };

  std::vector<Block> blocks_;
};

}  // namespace surefoot::detail
