#include <utility>

#include "shared/src/collision/level_checks.hpp"
#include "shared/src/collision/level_hash.hpp"
#include "shared/src/collision/mesh.hpp"
#include "shared/src/collision/places.hpp"

namespace surefoot {
namespace {

using namespace detail;

constexpr float default_kill_depth = 50;

const Kernels* fastest_kernels() {
  for (const Kernels* kernels : {wide_kernels(), narrow_kernels()}) {
    if (kernels != nullptr) return kernels;
  }
  return scalar_kernels();
}

std::shared_ptr<Mesh> make_mesh(const std::vector<Triangle>& triangles,
                                std::vector<std::uint16_t> surfaces) {
  auto mesh = std::make_shared<Mesh>();
  mesh->bvh = build_bvh(triangles);
  mesh->kernels = fastest_kernels();
  mesh->face_surfaces = std::move(surfaces);
  return mesh;
}

PlatformShape make_shape(const Platform& platform, const SurfaceNames& names) {
  if (platform.triangles.empty()) return {names.find(platform.surface), nullptr};
  return {
      {},
      make_mesh(platform.triangles, names.of_triangles(platform.triangles.size(),
                                                       platform.surface_runs, platform.surface))};
}

}  // namespace

void add_box(LevelDef& def, const Box& box) {
  // Corner i is at the high end of x, y and z for bits 0, 1 and 2. Faces wind outward.
  constexpr int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                               {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
  const Vec3 low = box.center - box.size * 0.5F;
  const Vec3 high = box.center + box.size * 0.5F;
  const auto corner = [&](int i) {
    return Vec3{(i & 1 ? high : low).x, (i & 2 ? high : low).y, (i & 4 ? high : low).z};
  };
  for (const auto& face : faces) {
    def.triangles.push_back({corner(face[0]), corner(face[1]), corner(face[2])});
    def.triangles.push_back({corner(face[0]), corner(face[2]), corner(face[3])});
  }
}

void add_box(LevelDef& def, const Box& box, Name surface) {
  const std::size_t first = def.triangles.size();
  add_box(def, box);
  if (surface.empty()) return;
  def.surface_runs.push_back({std::string(surface), first, def.triangles.size() - first});
}

Result<Level> make_level(LevelDef def, const Rules& rules) {
  if (Status status = check_level_def(def, rules); !status) return status;
  Level level;
  level.mesh = std::make_shared<const LevelDef>(std::move(def));
  const LevelDef& kept = *level.mesh;

  const SurfaceNames names(kept.surfaces);
  auto mesh =
      make_mesh(kept.triangles, names.of_triangles(kept.triangles.size(), kept.surface_runs));
  if (!kept.surfaces.empty() || !kept.volumes.empty()) {
    auto places = Places::make(level.mesh, rules);
    if (!places) return places.status();
    mesh->places = std::move(*places);
  }
  Bounds bounds;
  for (const Triangle& t : kept.triangles) {
    for (const Vec3 corner : {t.a, t.b, t.c}) bounds.add(corner);
  }
  for (const Platform& platform : kept.platforms) {
    bounds.add(mesh->platforms.emplace_back(platform, rules).reach());
    mesh->platform_shapes.push_back(make_shape(platform, names));
  }
  float lowest = bounds.low.y;
  for (const Box& box : kept.water) {
    mesh->water.push_back(Bounds{box.center, box.center}.grown(box.size * 0.5F));
    lowest = std::min(lowest, mesh->water.back().low.y);
  }
  std::ranges::stable_sort(mesh->water, {}, [](const Bounds& box) { return box.high.y; });

  level.name = kept.name;
  level.kill_height = kept.kill_height.value_or(lowest - default_kill_depth);
  level.hash = hash_of(kept, level.kill_height);
  level.collision = collision_of(*mesh);
  level.markers = kept.markers;
  level.spawns = kept.spawns.empty() ? find_spawns(*mesh, bounds) : kept.spawns;
  level.owner = std::move(mesh);
  return level;
}

}  // namespace surefoot
