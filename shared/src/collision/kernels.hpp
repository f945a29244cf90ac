// The inner loops of collision, built once for each width of vector. All give the same bits.
#pragma once

#include "shared/src/collision/bvh.hpp"

namespace surefoot::detail {

inline constexpr int batch_size = 128;

/// A sweep counts as touching once it is this near, m.
inline constexpr float touch_distance = 1e-4F;
/// A plane that a sweep would enter by less than this is not met, m. It prunes coplanar faces.
inline constexpr float plane_slack = 5e-5F;
/// A sweep that closes in by less than this share of its length runs along a surface, not into it.
inline constexpr float parallel_share = 1e-5F;
/// Touches this close together along a sweep happen at once, m.
inline constexpr float tie_distance = 1e-3F;
/// Newton steps in one sweep. Faces take two, and only a graze of a corner takes many.
inline constexpr int max_approaches = 16;

/// Faces side by side, a row for each number, so that a vector can load several.
struct Batch {
  static constexpr int normal_row = 9;
  alignas(64) float rows[12][batch_size];  // corners a, b and c, then the normal
  alignas(64) float low[3][batch_size];    // of each face's box
  alignas(64) float high[3][batch_size];
  alignas(64) std::uint32_t index[batch_size];
  int count = 0;
};

/// A search of the tree that can stop when a batch is full and go on later.
struct Search {
  static constexpr int queue_size = 64;

  explicit Search(const Bounds& within) : bounds(within) { pending[0] = 0; }
  bool done() const { return begin == end; }

  Bounds bounds;
  int begin = 0;
  int end = 1;
  std::uint32_t pending[queue_size + bvh_stack_size + 2 * bvh_width];
};

/// For each byte, the places of its set bits in order, and how many there are.
struct LaneLists {
  alignas(8) std::uint8_t lanes[1 << bvh_width][bvh_width];
  std::uint8_t counts[1 << bvh_width];
};

inline constexpr LaneLists lane_lists = [] {
  LaneLists lists{};
  for (unsigned bits = 0; bits < 1U << bvh_width; ++bits) {
    for (unsigned lane = 0; lane < bvh_width; ++lane) {
      if ((bits >> lane & 1) != 0)
        lists.lanes[bits][lists.counts[bits]++] = static_cast<std::uint8_t>(lane);
    }
  }
  return lists;
}();

/// Where the faces of a batch are met. Only the entries listed in `lanes` are meaningful.
struct Touches {
  alignas(64) float value[batch_size];  // a sweep's fraction, or an overlap's depth
  alignas(64) float normal[3][batch_size];
  alignas(64) float height[batch_size];  // of the nearest point of the axis, above its lower end
  std::uint8_t lanes[batch_size];
  int count = 0;
};

struct Kernels {
  /// Refills the batch with the next faces whose boxes meet the search's.
  void (*gather)(const Bvh&, Search&, Batch&);
  /// Lists the face that is met first and, if that is at an edge, those met at once with it.
  void (*sweep)(const Batch&, const Sweep&, Touches&);
  /// Lists each face that intrudes.
  void (*overlap)(const Batch&, const Capsule&, Touches&);
};

const Kernels* scalar_kernels();
/// Four lanes of SSE2 or NEON. Null if this build has neither.
const Kernels* narrow_kernels();
/// Eight lanes of AVX2. Null if this build or this processor lacks it.
const Kernels* wide_kernels();

}  // namespace surefoot::detail
