#include <array>

#include "shared/src/collision/bvh.hpp"

namespace surefoot::detail {
namespace {

struct Wide {
  double x, y, z;
};

Wide from(Vec3 origin, Vec3 point) {
  return {double{point.x} - origin.x, double{point.y} - origin.y, double{point.z} - origin.z};
}

/// Which side of the edge from `a` to `b` the ray passes. The two faces of an edge get exactly
/// opposite numbers, so no ray slips between them.
double side(const Wide& a, const Wide& b, Vec3 ray) {
  return (a.y * b.z - a.z * b.y) * ray.x + (a.z * b.x - a.x * b.z) * ray.y +
         (a.x * b.y - a.y * b.x) * ray.z;
}

/// The share of `delta` at which the ray meets the face, or infinity.
float meet(const Face& face, Vec3 origin, Vec3 delta) {
  const Wide a = from(origin, face.corners.a);
  const Wide b = from(origin, face.corners.b);
  const Wide c = from(origin, face.corners.c);
  const auto [low, high] = std::minmax({side(a, b, delta), side(b, c, delta), side(c, a, delta)});
  const float closing = dot(face.normal, delta);
  if ((low < 0 && high > 0) || closing == 0) return infinity;
  const double distance = a.x * face.normal.x + a.y * face.normal.y + a.z * face.normal.z;
  const auto share = static_cast<float>(distance / closing);
  return share >= 0 ? share : infinity;
}

}  // namespace

bool cast_ray(const Bvh& bvh, Vec3 origin, Vec3 delta, Hit& hit, std::uint32_t& face_index) {
  constexpr float margin = 0.001F;
  const auto inverse = [](float d) { return std::abs(d) > 1e-20F ? 1 / d : 1e20F; };
  const std::array start{origin.x, origin.y, origin.z};
  const std::array scale{inverse(delta.x), inverse(delta.y), inverse(delta.z)};
  const Face* first = nullptr;
  float best = 1;

  std::array<std::uint32_t, bvh_stack_size> stack;
  stack[0] = 0;
  for (std::size_t size = 1; size > 0;) {
    const BvhNode& node = bvh.nodes[stack[--size]];
    std::array<float, bvh_width> enter{};
    std::array<float, bvh_width> leave{};
    leave.fill(best);
    for (int axis = 0; axis < 3; ++axis) {
      const bool rising = scale[axis] > 0;
      const float* entry = rising ? node.low[axis] : node.high[axis];
      const float* exit = rising ? node.high[axis] : node.low[axis];
      const float slack = rising ? margin : -margin;
      for (int lane = 0; lane < bvh_width; ++lane) {
        enter[lane] = std::max(enter[lane], (entry[lane] - start[axis] - slack) * scale[axis]);
        leave[lane] = std::min(leave[lane], (exit[lane] - start[axis] + slack) * scale[axis]);
      }
    }
    for (std::uint32_t lane = 0; lane < bvh_width; ++lane) {
      if (!(enter[lane] <= leave[lane]) || node.low[0][lane] == infinity) continue;
      if (node.is_leaf == 0) {
        stack[size++] = node.first_child + lane;
        continue;
      }
      const Face& face = bvh.faces[node.first_child + lane];
      const float share = meet(face, origin, delta);
      if (share < best || (share == best && (first == nullptr || face.index < first->index))) {
        best = share;
        first = &face;
      }
    }
  }
  if (first == nullptr) return false;
  const Vec3 normal = dot(first->normal, delta) < 0 ? first->normal : -first->normal;
  hit = {best, delta * best, normal, normal, {}};
  face_index = first->index;
  return true;
}

}  // namespace surefoot::detail
