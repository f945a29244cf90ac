// Points are snapped to whole numbers, so that which side of a face one lies on is never in doubt.
#include "shared/src/collision/hull.hpp"

#include <array>
#include <cstdint>
#include <utility>

#include "shared/src/collision/bounds.hpp"

namespace surefoot::detail {
namespace {

// With this many steps along each axis, a triple product fits in 63 bits.
constexpr double steps = 1 << 20;

struct Point {
  std::int64_t x = 0, y = 0, z = 0;
};

Point operator-(const Point& a, const Point& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
std::int64_t dot(const Point& a, const Point& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Point cross(const Point& a, const Point& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
std::int64_t size_of(const Point& a) { return std::abs(a.x) + std::abs(a.y) + std::abs(a.z); }

std::vector<Point> snapped(const std::vector<Vec3>& points, const Bounds& bounds) {
  const auto snap = [](float value, float low, float high) -> std::int64_t {
    return high > low ? std::llround((double{value} - low) / (double{high} - low) * steps) : 0;
  };
  std::vector<Point> result;
  result.reserve(points.size());
  for (const Vec3 p : points) {
    result.push_back({snap(p.x, bounds.low.x, bounds.high.x),
                      snap(p.y, bounds.low.y, bounds.high.y),
                      snap(p.z, bounds.low.z, bounds.high.z)});
  }
  return result;
}

class Hull {
 public:
  explicit Hull(std::vector<Point> points) : points_(std::move(points)) {
    const Point origin = points_[0];
    b_ = farthest([&](const Point& p) { return size_of(p - origin); });
    const Point line = points_[b_] - origin;
    c_ = farthest([&](const Point& p) { return size_of(cross(line, p - origin)); });
    normal_ = cross(line, points_[c_] - origin);
    d_ = farthest([&](const Point& p) { return std::abs(dot(normal_, p - origin)); });
  }

  /// Of the plane through three of the points. Zero if they all lie on one line.
  const Point& normal() const { return normal_; }
  bool is_flat() const { return dot(normal_, points_[d_] - points_[0]) == 0; }

  std::vector<Triangle> triangles(const std::vector<Vec3>& corners) {
    if (dot(normal_, points_[d_] - points_[0]) > 0) std::swap(b_, c_);
    add_face(0, b_, c_);
    add_face(b_, 0, d_);
    add_face(c_, b_, d_);
    add_face(0, c_, d_);
    for (std::size_t i = 0; i < points_.size(); ++i) add_point(i);
    std::vector<Triangle> result;
    result.reserve(faces_.size());
    for (const Face& face : faces_) {
      result.push_back({corners[face.at[0]], corners[face.at[1]], corners[face.at[2]]});
    }
    return result;
  }

 private:
  struct Face {
    std::array<std::size_t, 3> at;
    Point normal;
  };

  template <class Measure>
  std::size_t farthest(Measure measure) const {
    return static_cast<std::size_t>(std::ranges::max_element(points_, {}, measure) -
                                    points_.begin());
  }

  void add_face(std::size_t a, std::size_t b, std::size_t c) {
    faces_.push_back({{a, b, c}, cross(points_[b] - points_[a], points_[c] - points_[a])});
  }

  /// Replaces the faces that the point sees by a cone from their rim to the point.
  void add_point(std::size_t index) {
    const auto is_seen = [&](const Face& face) {
      return dot(face.normal, points_[index] - points_[face.at[0]]) > 0;
    };
    std::vector<std::pair<std::size_t, std::size_t>> edges;
    for (const Face& face : faces_) {
      if (!is_seen(face)) continue;
      for (std::size_t i = 0; i < 3; ++i) edges.emplace_back(face.at[i], face.at[(i + 1) % 3]);
    }
    if (edges.empty()) return;
    std::erase_if(faces_, is_seen);
    std::ranges::sort(edges);
    for (const auto& [from, to] : edges) {
      if (!std::ranges::binary_search(edges, std::pair{to, from})) add_face(from, to, index);
    }
  }

  std::vector<Point> points_;
  std::size_t b_ = 0, c_ = 0, d_ = 0;  // with point 0, the first four corners
  Point normal_;
  std::vector<Face> faces_;
};

Hull hull_of(const std::vector<Vec3>& points, Bounds& bounds) {
  for (const Vec3 point : points) bounds.add(point);
  return Hull(snapped(points, bounds));
}

}  // namespace

std::vector<Triangle> convex_hull(std::vector<Vec3> points) {
  if (points.empty()) return {};
  Bounds bounds;
  Hull hull = hull_of(points, bounds);
  if (size_of(hull.normal()) == 0) return {};
  if (hull.is_flat()) {
    const Point n = hull.normal();
    const std::int64_t most = std::max({std::abs(n.x), std::abs(n.y), std::abs(n.z)});
    const Vec3 axis = std::abs(n.x) == most   ? Vec3{1, 0, 0}
                      : std::abs(n.y) == most ? up
                                              : Vec3{0, 0, 1};
    // Enough to survive both a float's rounding and the snapping.
    const float hair = 4e-6F * (length(bounds.low) + length(bounds.high));
    for (std::size_t i = 0, count = points.size(); i < count; ++i) {
      points.push_back(points[i] + axis * hair);
    }
    hull = hull_of(points, bounds);
    if (hull.is_flat()) return {};
  }
  return hull.triangles(points);
}

}  // namespace surefoot::detail
