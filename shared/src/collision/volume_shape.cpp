#include "shared/src/collision/volume_shape.hpp"

#include <array>
#include <utility>

#include "shared/src/collision/hull.hpp"
#include "shared/src/collision/level_checks.hpp"
#include "shared/src/core/rotation.hpp"

namespace surefoot::detail {
namespace {

// A ladder reaches this much farther than its shape, m, so that one drawn flush with a wall and
// its top is touched from above, and holds a climber who clears the edge.
constexpr float ladder_margin = 0.1F;

/// Relative to the volume's centre.
std::vector<Vec3> corners_of(const Volume& volume) {
  std::vector<Vec3> corners = volume.points;
  if (corners.empty()) {
    const Vec3 half = volume.size * 0.5F;
    for (int i = 0; i < 8; ++i) {
      corners.push_back(
          {(i & 1 ? half : -half).x, (i & 2 ? half : -half).y, (i & 4 ? half : -half).z});
    }
  }
  const Rotation roll = rotation(volume.roll);
  const Rotation pitch = rotation(volume.pitch);
  const Rotation yaw = rotation(volume.yaw);
  for (Vec3& p : corners) {
    p = {p.x * roll.cos - p.y * roll.sin, p.x * roll.sin + p.y * roll.cos, p.z};
    p = {p.x, p.y * pitch.cos - p.z * pitch.sin, p.y * pitch.sin + p.z * pitch.cos};
    p = yaw.apply(p);
  }
  return corners;
}

/// The unit normal, or zero. In doubles, because a hull's faces may be long and thin.
Vec3 face_normal_of(const Triangle& t) {
  const auto edge = [&](Vec3 to) {
    return std::array{double{to.x} - t.a.x, double{to.y} - t.a.y, double{to.z} - t.a.z};
  };
  const auto u = edge(t.b);
  const auto v = edge(t.c);
  const double x = u[1] * v[2] - u[2] * v[1];
  const double y = u[2] * v[0] - u[0] * v[2];
  const double z = u[0] * v[1] - u[1] * v[0];
  const double size = std::sqrt(x * x + y * y + z * z);
  if (size == 0) return {};
  return {static_cast<float>(x / size), static_cast<float>(y / size), static_cast<float>(z / size)};
}

}  // namespace

VolumeShape::VolumeShape(const Volume& volume) : margin_(volume.ladder ? ladder_margin : 0) {
  std::vector<Vec3> corners = corners_of(volume);
  Bounds local;
  for (const Vec3 corner : corners) local.add(corner);
  const Vec3 middle = (local.low + local.high) * 0.5F;
  for (Vec3& corner : corners) corner -= middle;
  origin_ = volume.center + middle;
  bounds_ = Bounds{origin_, origin_}.grown(local.high - middle + Vec3{margin_, margin_, margin_});

  const std::vector<Triangle> hull = convex_hull(corners);
  if (hull.empty()) return;
  // A capsule is tested by moving each plane out. The planes that are not faces, those of the
  // bounds and of the outline from above, keep that from lengthening sharp corners.
  for (const Vec3 axis : {Vec3{1, 0, 0}, up, Vec3{0, 0, 1}}) {
    add_plane(axis, corners);
    add_plane(-axis, corners);
  }
  for (const Triangle& t : hull) {
    add_plane(face_normal_of(t), corners);
    for (const auto& edge : {std::pair{t.a, t.b}, std::pair{t.b, t.c}, std::pair{t.c, t.a}}) {
      const Vec3 side = normalized(surefoot::cross(edge.second - edge.first, up));
      const auto is_behind = [&](Vec3 corner) { return dot(side, corner - edge.first) < 0.001F; };
      if (std::ranges::all_of(corners, is_behind)) add_plane(side, corners);
    }
  }
}

void VolumeShape::add_plane(Vec3 normal, const std::vector<Vec3>& corners) {
  const auto is_parallel = [&](const Plane& plane) { return within(plane.normal - normal, 1e-5F); };
  if (normal == Vec3{} || std::ranges::any_of(planes_, is_parallel)) return;
  float distance = -infinity;
  for (const Vec3 corner : corners) distance = std::max(distance, dot(normal, corner));
  planes_.push_back({normal, distance + margin_});
}

Ladder VolumeShape::ladder() const {
  Ladder thinnest{.depth = infinity};
  for (const Plane& front : planes_) {
    if (std::abs(front.normal.y) > 0.001F) continue;
    const Plane& back = *std::ranges::min_element(
        planes_, {}, [&](const Plane& other) { return dot(other.normal, front.normal); });
    const float depth = front.distance + back.distance - 2 * margin_;
    if (dot(back.normal, front.normal) > -0.99F || depth >= thinnest.depth) continue;
    const Vec3 normal = normalized(horizontal(front.normal));
    const Vec3 middle = origin_ + normal * ((front.distance - back.distance) / 2);
    thinnest = {{middle.x, bounds_.low.y + margin_, middle.z}, normal, depth};
  }
  return thinnest;
}

bool VolumeShape::cross(const Sweep& sweep, Crossing& crossing) const {
  const Capsule& capsule = sweep.capsule;
  const float axis = std::max(capsule.height - 2 * capsule.radius, 0.0F);
  const Vec3 start = capsule.feet - origin_ + up * capsule.radius;
  float enter = 0;
  float leave = 1;
  for (const Plane& plane : planes_) {
    const float before = dot(plane.normal, start) + std::min(plane.normal.y, 0.0F) * axis -
                         capsule.radius - plane.distance;
    const float after = before + dot(plane.normal, sweep.delta);
    if (before > 0 && after > 0) return false;
    if (before > 0) enter = std::max(enter, before / (before - after));
    if (after > 0) leave = std::min(leave, before / (before - after));
  }
  crossing.enter = enter;
  crossing.leave = leave;
  return enter <= leave;
}

}  // namespace surefoot::detail

namespace surefoot {

std::vector<Triangle> volume_triangles(const Volume& volume) {
  if (!detail::shape_fault(volume).empty()) return {};
  std::vector<Triangle> hull = detail::convex_hull(detail::corners_of(volume));
  for (Triangle& t : hull) t = {t.a + volume.center, t.b + volume.center, t.c + volume.center};
  return hull;
}

}  // namespace surefoot
