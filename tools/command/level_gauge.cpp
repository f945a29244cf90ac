#include "tools/command/level_gauge.hpp"

#include <algorithm>
#include <bit>

namespace surefoot::cli {
namespace {

constexpr std::size_t leaf_size = 4;

struct Point {
  double x, y, z;
};

Point exact(Vec3 a) { return {a.x, a.y, a.z}; }
Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Point operator*(Point a, double k) { return {a.x * k, a.y * k, a.z * k}; }
double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Point cross(Point a, Point b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vec3 lowest(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
Vec3 highest(Vec3 a, Vec3 b) { return -lowest(-a, -b); }

struct Segment {
  Point from, to;
};

double squared_distance(Point point, const Segment& segment) {
  const Point along = segment.to - segment.from;
  const double size = dot(along, along);
  const double share = size > 0 ? std::clamp(dot(point - segment.from, along) / size, 0.0, 1.0) : 0;
  const Point gap = point - segment.from - along * share;
  return dot(gap, gap);
}

// The nearest points are at an end of one segment, or else inside both.
double squared_distance(const Segment& a, const Segment& b) {
  const double at_ends = std::min({squared_distance(a.from, b), squared_distance(a.to, b),
                                   squared_distance(b.from, a), squared_distance(b.to, a)});
  const Point along = a.to - a.from;
  const Point normal = cross(along, b.to - b.from);
  if (!(dot(normal, normal) > 0)) return at_ends;
  const double share = dot(cross(b.from - a.from, b.to - b.from), normal) / dot(normal, normal);
  return std::min(at_ends, squared_distance(a.from + along * std::clamp(share, 0.0, 1.0), b));
}

struct Face {
  explicit Face(const Triangle& t)
      : edges{{exact(t.a), exact(t.b)}, {exact(t.b), exact(t.c)}, {exact(t.c), exact(t.a)}},
        normal(cross(exact(t.b) - exact(t.a), exact(t.c) - exact(t.a))) {}

  double side(Point point) const { return dot(point - edges[0].from, normal); }
  bool covers(Point point) const {
    return dot(normal, normal) > 0 && std::ranges::all_of(edges, [&](const Segment& edge) {
             return dot(cross(edge.to - edge.from, point - edge.from), normal) >= 0;
           });
  }
  bool is_crossed_by(const Segment& line) const {
    const double from = side(line.from);
    const double to = side(line.to);
    return from * to < 0 && covers(line.from + (line.to - line.from) * (from / (from - to)));
  }

  Segment edges[3];
  Point normal;
};

double squared_distance(const Segment& axis, const Face& face) {
  if (face.is_crossed_by(axis)) return 0;
  double nearest =
      std::min({squared_distance(axis, face.edges[0]), squared_distance(axis, face.edges[1]),
                squared_distance(axis, face.edges[2])});
  for (const Point end : {axis.from, axis.to}) {
    if (!face.covers(end)) continue;
    nearest = std::min(nearest, face.side(end) * face.side(end) / dot(face.normal, face.normal));
  }
  return nearest;
}

}  // namespace

LevelGauge::LevelGauge(std::vector<Triangle> triangles)
    : triangles_(std::move(triangles)),
      nodes_(2 * std::bit_ceil(triangles_.size() / leaf_size + 1)) {
  if (!triangles_.empty()) build(1, 0, triangles_.size());
}

void LevelGauge::build(std::size_t node, std::size_t begin, std::size_t end) {
  const std::span<Triangle> part(triangles_.data() + begin, end - begin);
  Bounds bounds{part[0].a, part[0].a};
  for (const Triangle& t : part) {
    bounds.low = lowest(lowest(bounds.low, t.a), lowest(t.b, t.c));
    bounds.high = highest(highest(bounds.high, t.a), highest(t.b, t.c));
  }
  nodes_[node] = bounds;
  if (part.size() <= leaf_size) return;

  const Vec3 size = bounds.high - bounds.low;
  const auto axis = size.x >= size.y && size.x >= size.z ? &Vec3::x
                    : size.y >= size.z                   ? &Vec3::y
                                                         : &Vec3::z;
  const std::size_t middle = (begin + end) / 2;
  std::nth_element(part.data(), part.data() + (middle - begin), part.data() + part.size(),
                   [axis](const Triangle& p, const Triangle& q) {
                     return p.a.*axis + p.b.*axis + p.c.*axis < q.a.*axis + q.b.*axis + q.c.*axis;
                   });
  build(2 * node, begin, middle);
  build(2 * node + 1, middle, end);
}

template <class Visit>
void LevelGauge::visit(const Bounds& region, std::size_t node, std::size_t begin, std::size_t end,
                       const Visit& on_triangle) const {
  const Vec3 shared =
      lowest(region.high, nodes_[node].high) - highest(region.low, nodes_[node].low);
  if (shared.x < 0 || shared.y < 0 || shared.z < 0) return;
  if (end - begin <= leaf_size) {
    for (std::size_t i = begin; i < end; ++i) on_triangle(Face(triangles_[i]));
    return;
  }
  visit(region, 2 * node, begin, (begin + end) / 2, on_triangle);
  visit(region, 2 * node + 1, (begin + end) / 2, end, on_triangle);
}

double LevelGauge::clearance(const Capsule& capsule, double limit) const {
  const Point feet = exact(capsule.feet);
  const Segment axis{feet + Point{0, capsule.radius, 0},
                     feet + Point{0, capsule.height - capsule.radius, 0}};
  const auto margin = static_cast<float>(limit);
  const float wide = capsule.radius + margin;
  const Bounds region{capsule.feet - Vec3{wide, margin, wide},
                      capsule.feet + Vec3{wide, capsule.height + margin, wide}};
  double gap = limit;
  visit(region, 1, 0, triangles_.size(), [&](const Face& face) {
    gap = std::min(gap, std::sqrt(squared_distance(axis, face)) - capsule.radius);
  });
  return gap;
}

bool LevelGauge::crosses(Vec3 from, Vec3 to) const {
  bool crossed = false;
  visit({lowest(from, to), highest(from, to)}, 1, 0, triangles_.size(), [&](const Face& face) {
    crossed = crossed || face.is_crossed_by({exact(from), exact(to)});
  });
  return crossed;
}

}  // namespace surefoot::cli
