#include "shared/src/import/polygon.hpp"

#include <algorithm>
#include <array>

namespace surefoot::detail {
namespace {

// A polygon that crosses itself runs out of ears again and again; this bounds the searching.
constexpr int max_ear_searches = 16;

struct Point {
  double u = 0;
  double v = 0;
  friend bool operator==(const Point&, const Point&) = default;
};

// Positive if the way from a through b to c turns left.
double turn(Point a, Point b, Point c) {
  return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

// The polygon seen along the axis nearest its normal, from the side where it runs anticlockwise.
std::vector<Point> flattened(std::span<const Vec3> corners) {
  const auto relative = [&](std::size_t i) {
    const Vec3 at = corners[i % corners.size()];
    return std::array{double{at.x} - corners[0].x, double{at.y} - corners[0].y,
                      double{at.z} - corners[0].z};
  };
  std::array<double, 3> normal{};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto a = relative(i);
    const auto b = relative(i + 1);
    for (int k = 0; k < 3; ++k) {
      normal[k] += a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3];
    }
  }
  int axis = 0;
  for (int k = 1; k < 3; ++k) axis = std::abs(normal[k]) > std::abs(normal[axis]) ? k : axis;
  std::vector<Point> points(corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const auto at = relative(i);
    points[i] = {at[(axis + 1) % 3], normal[axis] < 0 ? -at[(axis + 2) % 3] : at[(axis + 2) % 3]};
  }
  return points;
}

bool is_convex(const std::vector<Point>& points) {
  const std::size_t count = points.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (turn(points[i], points[(i + 1) % count], points[(i + 2) % count]) <= 0) return false;
  }
  return true;
}

// Ear clipping: cut off, one at a time, corners whose triangle holds no other part of the outline.
class Outline {
 public:
  explicit Outline(const std::vector<Point>& points) : corners_(points.size()) {
    const std::size_t count = points.size();
    for (std::size_t i = 0; i < count; ++i) {
      corners_[i] = {points[i], (i + count - 1) % count, (i + 1) % count};
    }
    find_ears();
  }

  std::array<std::size_t, 3> cut() {
    std::size_t tip = best_corner();
    if (corners_[tip].kind == Kind::blocked && searches_ < max_ear_searches) {
      find_ears();
      tip = best_corner();
    }
    const auto [at, before, after, kind] = corners_[tip];
    corners_[before].after = after;
    corners_[after].before = before;
    corners_[before].kind = kind_of(before);
    corners_[after].kind = kind_of(after);
    start_ = corners_[after].after;  // moving on makes fewer slivers than a fan would
    return {before, tip, after};
  }

 private:
  // In order of preference. A spike has no area, and left in place it makes false ears.
  enum class Kind { blocked, straight, ear, spike };
  struct Corner {
    Point at;
    std::size_t before = 0;
    std::size_t after = 0;
    Kind kind = Kind::blocked;
  };

  Kind kind_of(std::size_t tip) const {
    const Corner& corner = corners_[tip];
    const Point a = corners_[corner.before].at;
    const Point b = corner.at;
    const Point c = corners_[corner.after].at;
    const double bend = turn(a, b, c);
    if (bend < 0) return Kind::blocked;
    if (bend == 0) {
      const bool onward = (b.u - a.u) * (c.u - b.u) + (b.v - a.v) * (c.v - b.v) > 0;
      return onward ? Kind::straight : Kind::spike;
    }
    for (auto i = corners_[corner.after].after; i != corner.before; i = corners_[i].after) {
      const Point p = corners_[i].at;
      if (turn(c, a, p) < 0 || turn(a, b, p) < 0 || turn(b, c, p) < 0) continue;
      // The way to a hole passes through its corners twice.
      if (p != a && p != b && p != c) return Kind::blocked;
    }
    return Kind::ear;
  }

  void find_ears() {
    ++searches_;
    std::size_t i = start_;
    do {
      corners_[i].kind = kind_of(i);
      i = corners_[i].after;
    } while (i != start_);
  }

  std::size_t best_corner() const {
    std::size_t best = start_;
    for (auto i = corners_[start_].after; i != start_; i = corners_[i].after) {
      if (corners_[i].kind > corners_[best].kind) best = i;
    }
    return best;
  }

  std::vector<Corner> corners_;
  std::size_t start_ = 1;
  int searches_ = 0;
};

}  // namespace

void triangulate(std::span<const Vec3> corners, std::vector<Triangle>& triangles) {
  if (corners.size() > 3) {
    if (const auto points = flattened(corners); !is_convex(points)) {
      Outline outline(points);
      for (std::size_t left = corners.size(); left >= 3; --left) {
        const auto [a, b, c] = outline.cut();
        triangles.push_back({corners[a], corners[b], corners[c]});
      }
      return;
    }
  }
  for (std::size_t i = 2; i < corners.size(); ++i) {
    triangles.push_back({corners[0], corners[i - 1], corners[i]});
  }
}

}  // namespace surefoot::detail
