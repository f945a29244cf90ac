#include "tests/movement/shapes.hpp"

#include <algorithm>
#include <ostream>

#include "shared/src/collision/bounds.hpp"
#include "shared/src/core/random.hpp"

namespace surefoot {

std::ostream& operator<<(std::ostream& out, Vec3 a) {
  return out << '(' << a.x << ", " << a.y << ", " << a.z << ')';
}

namespace test {
namespace {

struct Point {
  double x, y, z;
  Point(double at_x, double at_y, double at_z) : x(at_x), y(at_y), z(at_z) {}
  Point(Vec3 a) : Point(a.x, a.y, a.z) {}
  Point operator-(Point b) const { return {x - b.x, y - b.y, z - b.z}; }
  Point operator*(double k) const { return {x * k, y * k, z * k}; }
  double dot(Point b) const { return x * b.x + y * b.y + z * b.z; }
  Point cross(Point b) const { return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x}; }
  double size() const { return std::sqrt(dot(*this)); }
};

double to_segment(Point p, Point a, Point b) {
  const Point run = b - a;
  const double share = std::clamp((p - a).dot(run) / std::max(run.dot(run), 1e-30), 0.0, 1.0);
  return (p - a - run * share).size();
}

bool is_over(Point p, Point a, Point b, Point c, Point normal) {
  return normal.size() > 1e-9 && (b - a).cross(p - a).dot(normal) >= 0 &&
         (c - b).cross(p - b).dot(normal) >= 0 && (a - c).cross(p - c).dot(normal) >= 0;
}

double to_triangle(Point p, Point a, Point b, Point c) {
  const Point normal = (b - a).cross(c - a);
  if (is_over(p, a, b, c, normal)) return std::abs((p - a).dot(normal)) / normal.size();
  return std::min({to_segment(p, a, b), to_segment(p, b, c), to_segment(p, c, a)});
}

}  // namespace

void add_quad(LevelDef& def, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  def.triangles.insert(def.triangles.end(), {{a, b, c}, {a, c, d}});
}

void add_block(LevelDef& def, Vec3 low, Vec3 high) { add_box(def, {(low + high) / 2, high - low}); }

LevelDef profile(std::initializer_list<Corner> corners, LevelDef def) {
  for (const Corner* a = corners.begin(); a + 1 != corners.end(); ++a) {
    const Corner* b = a + 1;
    add_quad(def, {-100, a->y, a->z}, {100, a->y, a->z}, {100, b->y, b->z}, {-100, b->y, b->z});
  }
  def.spawns = {{}};
  return def;
}

LevelDef flat() { return profile({{100, 0}, {-100, 0}}); }

LevelDef ramp(float degrees) {
  return profile({{100, 0}, {-3, 0}, {-93, 90 * sin_degrees(degrees) / cos_degrees(degrees)}});
}

LevelDef ledge(float height) { return profile({{100, 0}, {-3, 0}, {-3, height}, {-100, height}}); }

LevelDef roofed(float headroom) {
  return profile({{-3, 5}, {-3, headroom}, {-9, headroom}, {-9, 5}}, flat());
}

LevelDef with_platform(const Platform& platform, LevelDef def) {
  def.platforms.push_back(platform);
  return def;
}

LevelDef soup(std::uint64_t seed, int triangles, Vec3 center) {
  detail::Random random(seed);
  const auto around = [&](float size) {
    return Vec3{random.between(-size, size), random.between(-size, size),
                random.between(-size, size)};
  };
  LevelDef def;
  add_block(def, {-7, 0, -7}, {7, 9, 7});
  for (int i = 0; i < triangles; ++i) {
    const Vec3 at{random.between(-7, 7), random.between(-0.5F, 2.5F), random.between(-7, 7)};
    const float size = random.chance(0.15) ? 3 : random.between(0.05F, 1.2F);
    Triangle t{at + around(size), at + around(size), at + around(size)};
    const int oddity = random.below(16);
    if (oddity == 0) t.c = t.b;
    if (oddity == 1) t.c = (t.a + t.b) / 2;
    if (oddity == 2) t.c = t.b = t.a;
    if (oddity == 3) t.a.y = t.b.y = t.c.y;
    if (oddity == 4) t.a = t.b + Vec3{0, size, 0};
    if (oddity == 5) def.triangles.push_back({t.c, t.b, t.a});
    def.triangles.push_back(t);
  }
  def.spawns = {{{0, 6.5F, 0}}};
  return transformed(def, {1, 1, 1}, center);
}

LevelDef transformed(LevelDef def, Vec3 scale, Vec3 offset) {
  const auto move = [&](Vec3& a) {
    a = Vec3{a.x * scale.x, a.y * scale.y, a.z * scale.z} + offset;
  };
  for (Triangle& t : def.triangles) {
    for (Vec3* corner : {&t.a, &t.b, &t.c}) move(*corner);
  }
  for (Spawn& spawn : def.spawns) move(spawn.position);
  return def;
}

double clearance(const LevelDef& def, const Capsule& capsule) {
  constexpr double far = 0.1;
  const detail::Bounds nearby = detail::bounds_of(capsule).grown({far, far, far});
  double nearest = capsule.radius + far;
  for (const Triangle& t : def.triangles) {
    detail::Bounds bounds;
    for (const Vec3 corner : {t.a, t.b, t.c}) bounds.add(corner);
    if (!bounds.meets(nearby)) continue;
    const auto at = [&](double height) {
      return to_triangle({capsule.feet.x, capsule.feet.y + height, capsule.feet.z}, t.a, t.b, t.c);
    };
    // The distance is convex along the axis.
    double low = capsule.radius;
    double high = capsule.height - capsule.radius;
    for (int i = 0; i < 14; ++i) {
      const double middle = (low + high) / 2;
      (at(middle) < at(middle + 1e-6) ? high : low) = middle;
    }
    nearest = std::min(nearest, at(low));
  }
  return nearest - capsule.radius;
}

bool crosses_surface(const LevelDef& def, Vec3 from, Vec3 to) {
  return std::ranges::any_of(def.triangles, [&](const Triangle& t) {
    const Point normal = (Point(t.b) - t.a).cross(Point(t.c) - t.a);
    const double start = (Point(from) - t.a).dot(normal);
    const double end = (Point(to) - t.a).dot(normal);
    if (start * end >= 0) return false;
    return is_over(Point(from) - (Point(from) - to) * (start / (start - end)), t.a, t.b, t.c,
                   normal);
  });
}

}  // namespace test
}  // namespace surefoot
