// The kernels, over any type of lanes. Include it last, after choosing the instruction set.
//
// `Lanes` gives `width`, `Real`, `Mask`, `all`, `root`, `bits`, `load_columns` and `add_bytes`.
// Lanes never mix, and each does the same IEEE operations in the same order, so the width cannot
// change a result.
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
  static Point all(const Vec3& a) { return {all(a.x), all(a.y), all(a.z)}; }
  static float lane_of(const Real& value, int lane) {
    float number;
    std::memcpy(&number, reinterpret_cast<const char*>(&value) + sizeof number * lane,
                sizeof number);
    return number;
  }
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

  static Point inward_of(const Point& run, const Point& n) {
    return {n.y * run.z - n.z * run.y, n.z * run.x - n.x * run.z, n.x * run.y - n.y * run.x};
  }

  static Mask is_inward(const Edge& edge, const Point& start, const Point& n, Real height) {
    const Point inward = inward_of(edge.run, n);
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

  static Mask spans(Real start, Real end, Real from, Real to) {
    return (start <= to) & (end >= from);
  }

  /// `boxes` is a node or a batch.
  template <class Boxes>
  static Mask boxes_met(const Boxes& boxes, int at, const Point& from, const Point& to) {
    const Mask x = spans(load(&boxes.low[0][at]), load(&boxes.high[0][at]), from.x, to.x);
    const Mask y = spans(load(&boxes.low[1][at]), load(&boxes.high[1][at]), from.y, to.y);
    const Mask z = spans(load(&boxes.low[2][at]), load(&boxes.high[2][at]), from.z, to.z);
    return x & y & z;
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

  /// How a sweep stands to the planes of some faces. It settles most faces without their edges.
  struct Approach {
    Point normal;  // towards the capsule
    Real distance, closing;
    Real share;   // at which the capsule reaches the plane; 0 if it is not closing in
    Real height;  // of the end of the axis that is nearest the plane
    // How far outside each edge the lower end of the axis is, times the edge's length, and how
    // that falls with height and with the share.
    Real outside[3], by_height[3], by_share[3], length_square[3];
    unsigned open;
    int at;
  };

  /// A sweep's numbers, in every lane.
  struct Line {
    Point feet, delta;
    Real radius, axis, parallel;
  };

  static Point from_axis(const Point& corner, const Line& line) {
    return {corner.x - line.feet.x, (corner.y - line.feet.y) - line.radius, corner.z - line.feet.z};
  }

  static void measure_edge(int i, const Point& from, const Point& to, const Point& n,
                           const Line& line, Approach& out) {
    const Point run = minus(to, from);
    const Point inward = inward_of(run, n);
    out.outside[i] = inner(inward, from_axis(from, line));
    out.by_height[i] = inward.y;
    out.by_share[i] = inner(inward, line.delta);
    out.length_square[i] = inner(run, run);
  }

  static Real outside_at(const Approach& a, int i) {
    return a.outside[i] - a.by_height[i] * a.height - a.by_share[i] * a.share;
  }

  /// Fills in `out`, and returns the lanes whose faces are met inside their edges.
  static unsigned approach_planes(const Batch& batch, int at, unsigned lanes, const Line& line,
                                  Approach& out) {
    const Point a = load_point(batch, 0, at);
    const Point n = load_point(batch, Batch::normal_row, at);
    const Real bottom = all(0) - inner(n, from_axis(a, line));
    const Real top = bottom + n.y * line.axis;
    const Real side = bottom + top >= 0.0F ? all(1) : all(-1);
    const Real distance = low(bottom * side, top * side);
    const Real closing = all(0) - inner(n, line.delta) * side;
    out.open = lanes & Lanes::bits(low(distance, distance - closing) < line.radius - plane_slack);
    if (out.open == 0) return 0;

    const Mask nearing = closing > line.parallel;
    out.at = at;
    out.normal = {n.x * side, n.y * side, n.z * side};
    out.distance = distance;
    out.closing = closing;
    out.share =
        nearing ? high(distance - line.radius, all(0)) / high(closing, line.parallel) : all(0);
    out.height = out.normal.y > 1e-6F ? all(0) : line.axis;
    const Point b = load_point(batch, 3, at);
    const Point c = load_point(batch, 6, at);
    measure_edge(0, a, b, n, line, out);
    measure_edge(1, b, c, n, line, out);
    measure_edge(2, c, a, n, line, out);
    const Real outside = high(high(outside_at(out, 0), outside_at(out, 1)), outside_at(out, 2));
    const unsigned met = out.open & Lanes::bits(nearing & (distance > 0.0F) & (outside <= 0.0F));
    out.open &= ~met;
    return met;
  }

  /// The lanes whose edges may be met before `limit`.
  static unsigned near_edges(const Approach& a, const Line& line, float limit) {
    const Real nearest = low(a.distance, a.distance - a.closing * limit);
    const unsigned open = a.open & Lanes::bits(nearest < line.radius - plane_slack);
    if (open == 0) return 0;
    // Only this much of the axis comes within a radius of the plane.
    const Real tilt = high(high(a.normal.y, all(0) - a.normal.y), all(1e-12F));
    const Real span = low((line.radius - nearest) / tilt, line.axis);
    const Real other = a.normal.y > 1e-6F ? span : line.axis - span;
    const Real above = high(nearest, all(0));
    const Real room = line.radius * line.radius - above * above;
    unsigned clear = 0;
    for (int i = 0; i < 3; ++i) {
      const Real outside = a.outside[i] - high(a.by_height[i] * a.height, a.by_height[i] * other) -
                           high(a.by_share[i] * a.share, a.by_share[i] * limit);
      clear |= Lanes::bits((outside > 0.0F) & (outside * outside > room * a.length_square[i]));
    }
    return open & ~clear;
  }

  // The distance to a face is convex along the sweep, so Newton's method closes in from the free
  // side and never steps through. A step beyond the limit, or a gap that widens, proves a miss.
  [[gnu::noinline, gnu::flatten]] static void close_in(const Batch& batch, const Sweep& sweep,
                                                       const Line& line, const Approach& planes,
                                                       float& limit, Touches& touches) {
    const Faces faces = load_faces(batch, planes.at, sweep.capsule);
    const float tie = tie_distance / length(sweep.delta);
    const Point& delta = line.delta;
    unsigned open = planes.open;
    Real share = low(planes.share, all(1));
    for (int approach = 1;; ++approach) {
      const Gap gap = gap_to(faces, {delta.x * share, delta.y * share, delta.z * share}, line.axis);
      const Real clear = high(gap.distance - line.radius, all(0));
      const Real closing = all(0) - inner(gap.direction, delta);
      const Real next = share + clear / high(closing, line.parallel);
      open &= Lanes::bits((closing > line.parallel) & (next <= limit));
      if (open == 0) return;
      const Mask touching = clear < (approach < max_approaches ? touch_distance : infinity);
      const unsigned met = open & Lanes::bits(touching);
      if (met != 0) {
        for (unsigned lanes = met; lanes != 0; lanes &= lanes - 1) {
          const float end = lane_of(next, std::countr_zero(lanes)) + tie;
          limit = end < limit ? end : limit;
        }
        open &= Lanes::bits(next <= limit);
        if ((open & ~met) == 0) return record(touches, planes.at, open, next, gap);
      }
      // A lane that touches stays put, and so gives the same answer again.
      share = touching ? share : low(next, all(1));
    }
  }

  [[gnu::flatten]] static void sweep(const Batch& batch, const Sweep& sweep, Touches& touches) {
    const Capsule& capsule = sweep.capsule;
    const Line line{all(capsule.feet), all(sweep.delta), all(capsule.radius),
                    high(all(capsule.height - 2 * capsule.radius), all(0)),
                    all(parallel_share * length(sweep.delta))};
    const Bounds bounds = bounds_of(capsule, sweep.delta);
    const Point from = all(bounds.low);
    const Point to = all(bounds.high);
    Approach approaches[batch_size / width];
    int count = 0;
    // The first face that is met inside its edges. Only an edge that comes sooner can matter.
    const Approach* first = nullptr;
    int first_lane = 0;
    float first_share = 1;
    for (int at = 0; at < batch.count; at += width) {
      const unsigned lanes = lanes_in_use(batch, at) & Lanes::bits(boxes_met(batch, at, from, to));
      if (lanes == 0) continue;
      Approach& planes = approaches[count];
      unsigned met = approach_planes(batch, at, lanes, line, planes);
      count += (met | planes.open) != 0 ? 1 : 0;
      for (; met != 0; met &= met - 1) {
        const int lane = at + std::countr_zero(met);
        const float share = lane_of(planes.share, lane - at);
        const bool earlier = first == nullptr || batch.index[lane] < batch.index[first_lane];
        if (share > first_share || (share == first_share && !earlier)) continue;
        first = &planes;
        first_lane = lane;
        first_share = share;
      }
    }

    touches.count = 0;
    float limit = first_share;
    for (int i = 0; i < count; ++i) {
      approaches[i].open = near_edges(approaches[i], line, first_share);
      if (approaches[i].open != 0) close_in(batch, sweep, line, approaches[i], limit, touches);
    }
    if (first == nullptr) return;
    const int lane = first_lane - first->at;
    touches.value[first_lane] = first_share;
    touches.normal[0][first_lane] = lane_of(first->normal.x, lane);
    touches.normal[1][first_lane] = lane_of(first->normal.y, lane);
    touches.normal[2][first_lane] = lane_of(first->normal.z, lane);
    touches.height[first_lane] = lane_of(first->height, lane);
    touches.lanes[touches.count++] = static_cast<std::uint8_t>(first_lane);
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
    for (int at = 0; at < bvh_width; at += width)
      met |= Lanes::bits(boxes_met(node, at, from, to)) << at;
    return met;
  }

  [[gnu::flatten]] static void gather(const Bvh& bvh, Search& search, Batch& batch) {
    const Point from = all(search.bounds.low);
    const Point to = all(search.bounds.high);
    const BvhNode* nodes = bvh.nodes.data();
    std::uint32_t found[batch_size + bvh_width];
    int count = 0;
    int begin = search.begin;
    int end = search.end;
    while (begin < end && count <= batch_size - bvh_width) {
      // Oldest first lets the processor work on several nodes at once. Newest first bounds memory.
      const BvhNode& node = nodes[search.pending[end < Search::queue_size ? begin++ : --end]];
      const unsigned met = children_met(node, from, to);
      // Both lists are written and one grows, since a branch here would often be mispredicted.
      const std::uint32_t first = node.first_child;
      const int leaf = static_cast<int>(node.is_leaf);
      std::uint32_t children[bvh_width];
      Lanes::add_bytes(first, lane_lists.lanes[met], children);
      std::memcpy(&found[count], children, sizeof children);
      std::memcpy(&search.pending[end], children, sizeof children);
      count += lane_lists.counts[met] * leaf;
      end += lane_lists.counts[met] * (1 - leaf);
    }
    search.begin = begin;
    search.end = end;
    batch.count = count;
    if (count == 0) return;
    // The last vector is filled up with copies, so that no lane works on rubbish.
    for (int i = 0; i < width; ++i) found[count + i] = found[0];
    for (int at = 0; at < count; at += width) {
      const Face* faces[width];
      for (int i = 0; i < width; ++i) {
        faces[i] = &bvh.faces[found[at + i]];
        batch.index[at + i] = faces[i]->index;
      }
      for (int row = 0; row < 12; row += 4) {
        Real columns[4];
        Lanes::load_columns(faces, row, columns);
        for (int i = 0; i < 4; ++i) store(&batch.rows[row + i][at], columns[i]);
      }
      for (int axis = 0; axis < 3; ++axis) {
        const Real a = load(&batch.rows[axis][at]);
        const Real b = load(&batch.rows[3 + axis][at]);
        const Real c = load(&batch.rows[6 + axis][at]);
        store(&batch.low[axis][at], low(low(a, b), c));
        store(&batch.high[axis][at], high(high(a, b), c));
      }
    }
  }

  static constexpr Kernels table{gather, sweep, overlap};
};

}  // namespace surefoot::detail
