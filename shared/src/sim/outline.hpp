// What a pose covers, seen from above, in one word. One subtraction compares all four of its
// sides with a query's, so most of a crowd is passed over without reading any pose.
#pragma once

#include <algorithm>
#include <cstdint>

#include "shared/src/collision/bounds.hpp"

namespace surefoot::detail {

class Outline {
 public:
  /// What outlines are compared with.
  class Area {
   public:
    explicit Area(const Bounds& bounds)
        : edges_(pack(bounds.high, bounds.low) + (all_sides >> 15)) {}
    /// True if both lie beyond the same side of it, as does all that is between them.
    bool is_missed_between(Outline a, Outline b) const {
      return (sides_missed(a) & sides_missed(b)) != 0;
    }
    /// The sides of it beyond which an outline lies, as bits.
    std::uint64_t sides_missed(Outline outline) const {
      return (outline.edges_ - edges_) & all_sides;
    }

   private:
    std::uint64_t edges_;
  };

  /// It covers everything.
  Outline() = default;
  explicit Outline(const Bounds& bounds) : edges_(pack(bounds.low, bounds.high) | all_sides) {}

 private:
  /// Each side has 16 bits. The top one outlives a subtraction if the outline is beyond that side.
  static constexpr std::uint64_t all_sides = 0x8000'8000'8000'8000;
  static constexpr std::uint64_t last_cell = 0x7FFF;

  /// Eighths of a metre. All that lies over 2 km out shares the first cell or the last.
  static std::uint64_t cell(float metres) {
    return static_cast<std::uint32_t>(std::clamp<float>(metres * 8 + 0x4000, 0, last_cell));
  }
  static std::uint64_t pack(Vec3 rising, Vec3 falling) {
    return cell(rising.x) | cell(rising.z) << 16 | (last_cell - cell(falling.x)) << 32 |
           (last_cell - cell(falling.z)) << 48;
  }

  std::uint64_t edges_ = all_sides;
};

}  // namespace surefoot::detail
