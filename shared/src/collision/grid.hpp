// Finds the boxes near a place, among thousands that may come and go.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shared/src/collision/bounds.hpp"

namespace surefoot::detail {

/// Each box is listed in one cell: that of its low corner, in the finest layer whose cells are as
/// large as it is. A layer wraps round, so that it needs no hashing and never grows.
class BoundsGrid {
 public:
  /// The box must lie within 500 km of the origin. Indices should be small, and `index` unused.
  void insert(std::uint32_t index, const Bounds& bounds);
  void erase(std::uint32_t index);

  /// Calls `visit(index)` once for each box that meets the bounds, in no order.
  template <class Visit>
  void for_each(const Bounds& bounds, Visit visit) const {
    for (const Layer& layer : layers_) {
      if (!layer.bounds.meets(bounds) || layer.is_far_from(bounds)) continue;
      const Cell low = layer.cell_of(greatest(bounds.low - layer.largest, layer.bounds.low));
      Cell high = layer.cell_of(least(bounds.high, layer.bounds.high));
      high = {std::min(high.x, low.x + width - 1), std::min(high.y, low.y + height - 1),
              std::min(high.z, low.z + width - 1)};
      for (int y = low.y; y <= high.y; ++y) {
        for (int z = low.z; z <= high.z; ++z) {
          for (int x = low.x; x <= high.x; ++x) {
            for (auto i = layer.first[place_of({x, y, z})]; i != none; i = items_[i].next) {
              if (items_[i].bounds.meets(bounds)) visit(i);
            }
          }
        }
      }
    }
  }

  /// The same for all that a sweep may touch. A long sweep may visit a box more than once.
  template <class Visit>
  void for_each_along(const Sweep& sweep, Visit visit) const {
    constexpr float piece_length = 16;
    constexpr float max_pieces = 128;
    const float square = dot(sweep.delta, sweep.delta);
    if (!(square > piece_length * piece_length)) {
      return for_each(bounds_of(sweep.capsule, sweep.delta), visit);
    }
    const int pieces = static_cast<int>(std::min(std::sqrt(square) / piece_length + 1, max_pieces));
    const Vec3 piece = sweep.delta / static_cast<float>(pieces);
    Capsule capsule = sweep.capsule;
    for (int i = 0; i < pieces; ++i) {
      capsule.feet = sweep.capsule.feet + piece * static_cast<float>(i);
      for_each(bounds_of(capsule, piece), visit);
    }
  }

 private:
  static constexpr std::uint32_t none = ~std::uint32_t{0};
  static constexpr int width = 64;
  static constexpr int height = 8;

  struct Cell {
    int x, y, z;
  };
  struct Layer {
    float cells_per_metre = 0;
    Bounds bounds;  // of all that it has ever held
    Vec3 largest;   // the same, for sizes
    std::vector<std::uint32_t> first;
    // For each column of cells, how many boxes a query smaller than a cell could meet from there.
    std::vector<std::int32_t> within_reach;

    /// One look that answers most queries: those of a character with nothing near it.
    bool is_far_from(const Bounds& query) const {
      const Vec3 size = (query.high - query.low) * cells_per_metre;
      if (std::max(size.x, size.z) > 0.9F) return false;
      const Cell cell = cell_of(horizontal(query.low));
      return within_reach[place_of({cell.x, 0, cell.z})] == 0;
    }
    void count_within_reach(const Bounds& box, std::int32_t change);

    Cell cell_of(Vec3 point) const {
      // The offset makes every coordinate positive, so that the cast rounds down.
      constexpr float offset = 65'536;
      const Vec3 at = point * cells_per_metre + Vec3{offset, offset, offset};
      return {static_cast<int>(at.x), static_cast<int>(at.y), static_cast<int>(at.z)};
    }
  };
  struct Item {
    Bounds bounds;
    std::uint32_t next = none;
    std::uint32_t previous = none;
  };

  static std::size_t place_of(Cell cell) {
    const auto wrapped = [](int value, int size) {
      return static_cast<std::size_t>(value & (size - 1));
    };
    return (wrapped(cell.y, height) * width + wrapped(cell.z, width)) * width +
           wrapped(cell.x, width);
  }
  Layer& layer_for(const Bounds& bounds);

  std::vector<Layer> layers_;  // only those in use
  std::vector<Item> items_;
};

}  // namespace surefoot::detail
