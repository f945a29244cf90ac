#include "bullet_level.hpp"

#include <BulletCollision/CollisionShapes/btTriangleShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <btBulletCollisionCommon.h>

using namespace surefoot;

namespace {

constexpr int max_advances = 16;
constexpr float touching = 2e-4F;  // m

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 from_bullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

struct Scene {
  btTriangleMesh mesh;
  std::unique_ptr<btBvhTriangleMeshShape> shape;
};

// Gives each triangle near the path, relative to the feet so that precision holds far out. It
// uses the BVH alone: a btCollisionWorld's queries share scratch space, so are not thread-safe.
template <class Visit>
void for_each_triangle(const void* scene, const Capsule& capsule, Vec3 delta, Visit visit) {
  struct Callback : btTriangleCallback {
    Callback(Visit& to_call, Vec3 origin) : call(to_call), feet(to_bullet(origin)) {}
    void processTriangle(btVector3* corners, int, int) override {
      btTriangleShape triangle(corners[0] - feet, corners[1] - feet, corners[2] - feet);
      triangle.setMargin(0);
      call(triangle);
    }
    Visit& call;
    btVector3 feet;
  } callback(visit, capsule.feet);
  btVector3 low = to_bullet(capsule.feet);
  btVector3 high = low;
  low.setMin(to_bullet(capsule.feet + delta));
  high.setMax(to_bullet(capsule.feet + delta));
  static_cast<const Scene*>(scene)->shape->processAllTriangles(
      &callback, low - btVector3(capsule.radius, 0, capsule.radius),
      high + btVector3(capsule.radius, capsule.height, capsule.radius));
}

btPointCollector nearest(const Capsule& capsule, Vec3 offset, const btTriangleShape& triangle) {
  const btCapsuleShape shape(capsule.radius, capsule.height - 2 * capsule.radius);
  btVoronoiSimplexSolver simplex;
  btGjkEpaPenetrationDepthSolver depth;
  btGjkPairDetector::ClosestPointInput input;
  input.m_transformA =
      btTransform(btMatrix3x3::getIdentity(), to_bullet(offset + Vec3{0, capsule.height / 2, 0}));
  input.m_transformB.setIdentity();
  btPointCollector gap;
  btGjkPairDetector(&shape, &triangle, &simplex, &depth).getClosestPoints(input, gap, nullptr);
  return gap;
}

// Advances by the gap until there is none. A surface counts only while the capsule closes on it.
bool sweep_triangle(const Sweep& sweep, const btTriangleShape& triangle, Hit& hit) {
  for (int i = 0; i < max_advances; ++i) {
    const btPointCollector gap = nearest(sweep.capsule, sweep.delta * hit.fraction, triangle);
    const float closing = -gap.m_normalOnBInWorld.dot(to_bullet(sweep.delta));
    if (!gap.m_hasResult || closing <= 0) return false;
    hit.point = from_bullet(gap.m_pointInWorld);
    hit.normal = from_bullet(gap.m_normalOnBInWorld);
    if (gap.m_distance < touching) break;
    hit.fraction += gap.m_distance / closing;
    if (hit.fraction > 1) return false;
  }
  btVector3 face;
  triangle.calcNormal(face);
  hit.face_normal = from_bullet(face.dot(to_bullet(hit.normal)) < 0 ? -face : face);
  return true;
}

bool sweep_scene(const void* scene, const Moment&, const Sweep& sweep, Hit& first) noexcept {
  const float tie = 2 * touching / length(sweep.delta);
  bool found = false;
  for_each_triangle(scene, sweep.capsule, sweep.delta, [&](const btTriangleShape& triangle) {
    Hit hit;
    if (!sweep_triangle(sweep, triangle, hit)) return;
    // At an edge, two faces are hit together. The flatter one is what makes a step walkable.
    const bool same_edge = found && std::abs(hit.fraction - first.fraction) < tie &&
                           dot(hit.normal, first.normal) > 0.999F;
    if (same_edge ? hit.face_normal.y > first.face_normal.y
                  : !found || hit.fraction < first.fraction) {
      first = hit;
    }
    found = true;
  });
  return found;
}

bool overlap_scene(const void* scene, const Moment&, const Capsule& capsule,
                   Overlap& deepest) noexcept {
  deepest = {};
  for_each_triangle(scene, capsule, {}, [&](const btTriangleShape& triangle) {
    const btPointCollector gap = nearest(capsule, {}, triangle);
    if (gap.m_hasResult && -gap.m_distance > deepest.depth) {
      deepest = {from_bullet(gap.m_normalOnBInWorld), -gap.m_distance};
    }
  });
  return deepest.depth > 0;
}

}  // namespace

Result<Level> bullet_level(const LevelDef& def, std::uint64_t hash) {
  const auto scene = std::make_shared<Scene>();
  for (const auto& [a, b, c] : def.triangles) {
    if (normalized(cross(b - a, c - a)) == Vec3{}) continue;
    scene->mesh.addTriangle(to_bullet(a), to_bullet(b), to_bullet(c));
  }
  if (scene->mesh.getNumTriangles() == 0) return Status::error("the level has no triangles");
  scene->shape = std::make_unique<btBvhTriangleMeshShape>(&scene->mesh, true);
  return Level{.name = def.name,
               .hash = hash,
               .collision = {.user = scene.get(), .sweep = sweep_scene, .overlap = overlap_scene},
               .kill_height = def.kill_height.value_or(-100),
               .spawns = def.spawns,
               .owner = scene};
}
