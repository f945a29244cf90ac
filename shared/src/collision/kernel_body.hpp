// The kernels, over any type of lanes. Include it last, after choosing the instruction set.
//
// `Lanes` gives `width`, the types `Real` and `Mask`, and `all`, `root` and `bits`. Lanes never
// mix, and each does the same IEEE operations in the same order, so the width cannot change a
// result.
#pragma once

#include <bit>

#include "shared/src/collision/kernels.hpp"

namespace surefoot::detail {

template <class Lanes>
struct KernelBody {
  using Real = typename Lanes::Real;
  using Mask = typename Lanes::Mask;
  static constexpr int width = Lanes::width;

  struct Point {
    Real x, y, z;
  };
  struct Edge {
    Point start, run;
    Real inverse_square, inverse_flat_square;
  };
  /// Relative to the lower end of the capsule's axis.
  struct Faces {
    Edge edges[3];
    Point normal;
    Real inverse_rise;
    Mask has_inside;
  };
  /// From a face to the capsule's axis.
  struct Gap {
    Point direction;
    Real distance, height;
  };

  static Real all(float value) { return Lanes::all(value); }
  static Real low(Real a, Real b) { return a < b ? a : b; }
  static Real high(Real a, Real b) { return a > b ? a : b; }
  static Real clamped(Real a, Real top) { return low(high(a, all(0)), top); }
  static Real load(const float* from) {
    Real value;
    std::memcpy(&value, from, sizeof value);
    return value;
  }
  static void store(float* to, Real value) { std::memcpy(to, &value, sizeof value); }
  static Point minus(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  static Real inner(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  static Point pick(Mask first, const Point& a, const Point& b) {
    return {first ? a.x : b.x, first ? a.y : b.y, first ? a.z : b.z};
  }
  static Point load_point(const Batch& batch, int row, int at) {
    return {load(&batch.rows[row][at]), load(&batch.rows[row + 1][at]),
            load(&batch.rows[row + 2][at])};
  }

  static Edge edge_of(const Point& from, const Point& to, const Capsule& capsule) {
    const Point run = minus(to, from);
    const Real flat = run.x * run.x + run.z * run.z;
    // The feet come off first: far from the origin that difference is exact.
    return {{from.x - capsule.feet.x, (from.y - capsule.feet.y) - capsule.radius,
             from.z - capsule.feet.z},
            run,
            1.0F / high(flat + run.y * run.y, all(1e-20F)),
            1.0F / high(flat, all(1e-20F))};
  }

  static Faces load_faces(const Batch& batch, int at, const Capsule& capsule) {
    const Point a = load_point(batch, 0, at);
    const Point b = load_point(batch, 3, at);
    const Point c = load_point(batch, 6, at);
    const Point normal = load_point(batch, Batch::normal_row, at);
    return {{edge_of(a, b, capsule), edge_of(b, c, capsule), edge_of(c, a, capsule)},
            normal,
            1.0F / (normal.y * normal.y > 1e-12F ? normal.y : all(1)),
            inner(normal, normal) > 0.5F};
  }

  /// The shortest line from an edge to the axis. Its `distance` is only a rank, which favours the
  /// higher of two equal lines so that a tall wall is known as tall.
  static Gap gap_to_edge(const Edge& edge, const Point& start, Real axis) {
    const Point& run = edge.run;
    const Real flat = all(0) - (start.x * run.x + start.z * run.z);
    const Real passing = clamped((flat + run.y * 1e-12F) * edge.inverse_flat_square, all(1));
    const Real first_height = clamped(start.y + passing * run.y, axis);
    const Real share =
        clamped((flat + (first_height - start.y) * run.y) * edge.inverse_square, all(1));
    const Real y = start.y + share * run.y;
    const Real height = clamped(y, axis);
    const Point line{all(0) - (start.x + share * run.x), height - y,
                     all(0) - (start.z + share * run.z)};
    return {line, inner(line, line) - height * 2e-6F, height};
  }

  static Gap nearer(const Gap& a, const Gap& b) {
    const Mask first = a.distance <= b.distance;
    return {pick(first, a.direction, b.direction), low(a.distance, b.distance),
            first ? a.height : b.height};
  }

  static Mask is_inward(const Edge& edge, const Point& start, const Point& n, Real height) {
    const Point& run = edge.run;
    const Point inward{n.y * run.z - n.z * run.y, n.z * run.x - n.x * run.z,
                       n.x * run.y - n.y * run.x};
    return inner(inward, start) <= inward.y * height;
  }

  /// With the capsule moved by `shift`. The distance is negative if the axis pierces the face.
  static Gap gap_to(const Faces& faces, const Point& shift, Real axis) {
    const Edge* edges = faces.edges;
    const Point a = minus(edges[0].start, shift);
    const Point b = minus(edges[1].start, shift);
    const Point c = minus(edges[2].start, shift);
    const Gap rim = nearer(nearer(gap_to_edge(edges[0], a, axis), gap_to_edge(edges[1], b, axis)),
                           gap_to_edge(edges[2], c, axis));
    const Real rim_distance = Lanes::root(inner(rim.direction, rim.direction));
    const Real scale = 1.0F / high(rim_distance, all(1e-12F));
    const Point rim_direction{rim.direction.x * scale, rim.direction.y * scale,
                              rim.direction.z * scale};

    const Point& n = faces.normal;
    const Real bottom = all(0) - inner(n, a);
    const Real top = bottom + n.y * axis;
    const Real height =
        n.y * n.y > 1e-12F ? clamped(all(0) - bottom * faces.inverse_rise, axis) : axis;
    const Mask over_face = faces.has_inside & is_inward(edges[0], a, n, height) &
                           is_inward(edges[1], b, n, height) & is_inward(edges[2], c, n, height);
    // The capsule belongs on the side that holds more of its axis.
    const Real side = bottom + top >= 0.0F ? all(1) : all(-1);
    const Mask use_face = over_face | (rim_distance < 1e-6F);
    const Point face_direction =
        pick(faces.has_inside, {n.x * side, n.y * side, n.z * side}, {all(0), all(1), all(0)});
    return {pick(use_face, face_direction, rim_direction),
            over_face ? low(bottom * side, top * side) : rim_distance,
            over_face ? height : rim.height};
  }

  static unsigned lanes_in_use(const Batch& batch, int at) {
    return batch.count - at >= width ? (1U << width) - 1 : (1U << (batch.count - at)) - 1;
  }

  static void record(Touches& touches, int at, unsigned lanes, Real value, const Gap& gap) {
    store(&touches.value[at], value);
    store(&touches.normal[0][at], gap.direction.x);
    store(&touches.normal[1][at], gap.direction.y);
    store(&touches.normal[2][at], gap.direction.z);
    store(&touches.height[at], gap.height);
    for (; lanes != 0; lanes &= lanes - 1) {
      touches.lanes[touches.count++] = static_cast<std::uint8_t>(at + std::countr_zero(lanes));
    }
  }

  // The distance to a face is convex along the sweep, so Newton's method closes in from the free
  // side and never steps through. A step beyond the end, or a gap that widens, proves a miss.
  [[gnu::flatten]] static void sweep(const Batch& batch, const Sweep& sweep, Touches& touches) {
    const Capsule& capsule = sweep.capsule;
    const Real axis = high(all(capsule.height - 2 * capsule.radius), all(0));
    const Point delta{all(sweep.delta.x), all(sweep.delta.y), all(sweep.delta.z)};
    const float size = length(sweep.delta);
    const float tie = tie_distance / size;
    const Real parallel = all(parallel_share * size);
    float limit = 1;
    touches.count = 0;
    for (int at = 0; at < batch.count; at += width) {
      const Faces faces = load_faces(batch, at, capsule);
      unsigned open = lanes_in_use(batch, at);
      unsigned met = 0;
      Real share = all(0);
      for (int approach = 1;; ++approach) {
        const Gap gap = gap_to(faces, {delta.x * share, delta.y * share, delta.z * share}, axis);
        const Real clear = high(gap.distance - capsule.radius, all(0));
        const Real closing = all(0) - inner(gap.direction, delta);
        const Real next = share + clear / high(closing, parallel);
        open &= Lanes::bits((closing > parallel) & (next <= limit));
        if (open == 0) break;
        const Mask touching = clear < (approach < max_approaches ? touch_distance : infinity);
        met = open & Lanes::bits(touching);
        if (met != 0) {
          store(&touches.value[at], next);
          for (unsigned lanes = met; lanes != 0; lanes &= lanes - 1) {
            const float end = touches.value[at + std::countr_zero(lanes)] + tie;
            limit = end < limit ? end : limit;
          }
          open &= Lanes::bits(next <= limit);
          if ((open & ~met) == 0) {
            record(touches, at, open, next, gap);
            break;
          }
        }
        // A lane that touches stays put, and so gives the same answer again.
        share = touching ? share : low(next, all(1));
      }
    }
  }

  [[gnu::flatten]] static void overlap(const Batch& batch, const Capsule& capsule,
                                       Touches& touches) {
    const Real axis = high(all(capsule.height - 2 * capsule.radius), all(0));
    touches.count = 0;
    for (int at = 0; at < batch.count; at += width) {
      const Gap gap = gap_to(load_faces(batch, at, capsule), {all(0), all(0), all(0)}, axis);
      const Real depth = capsule.radius - gap.distance;
      record(touches, at, lanes_in_use(batch, at) & Lanes::bits(depth > 0.0F), depth, gap);
    }
  }

  static unsigned children_met(const BvhNode& node, const Point& from, const Point& to) {
    unsigned met = 0;
    for (int at = 0; at < bvh_width; at += width) {
      met |= Lanes::bits((load(&node.low[0][at]) <= to.x) & (load(&node.high[0][at]) >= from.x) &
                         (load(&node.low[1][at]) <= to.y) & (load(&node.high[1][at]) >= from.y) &
                         (load(&node.low[2][at]) <= to.z) & (load(&node.high[2][at]) >= from.z))
             << at;
    }
    return met;
  }

  [[gnu::flatten]] static void gather(const Bvh& bvh, Search& search, Batch& batch) {
    const Bounds& box = search.bounds;
    const Point from{all(box.low.x), all(box.low.y), all(box.low.z)};
    const Point to{all(box.high.x), all(box.high.y), all(box.high.z)};
    std::uint32_t found[batch_size];
    int count = 0;
    int size = search.size;
    while (size > 0 && count <= batch_size - bvh_width) {
      const BvhNode& node = bvh.nodes[search.stack[--size]];
      for (unsigned met = children_met(node, from, to); met != 0; met &= met - 1) {
        const std::uint32_t child = node.first_child + std::countr_zero(met);
        (node.is_leaf != 0 ? found[count++] : search.stack[size++]) = child;
      }
    }
    search.size = size;
    batch.count = count;
    // The last vector is filled up with copies, so that no lane works on rubbish.
    for (int lane = 0; lane < (count + width - 1) / width * width; ++lane) {
      const Face& face = bvh.faces[found[lane < count ? lane : 0]];
      float numbers[12];
      std::memcpy(numbers, &face, sizeof numbers);
      for (int row = 0; row < 12; ++row) batch.rows[row][lane] = numbers[row];
      batch.index[lane] = face.index;
    }
  }

  static constexpr Kernels table{gather, sweep, overlap};
};

}  // namespace surefoot::detail
