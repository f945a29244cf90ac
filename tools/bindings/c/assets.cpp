#include "surefoot/assets.hpp"

#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/features.hpp"
#include "tools/bindings/c/level.hpp"
#include "tools/bindings/c/values.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

constexpr sf_mesh_def default_mesh{.scale = 1, .stretch = {1, 1, 1}};

template <class T>
void append(std::vector<T>& to, const std::vector<T>& more) {
  to.insert(to.end(), more.begin(), more.end());
}

}  // namespace

sf_result sf_mesh_defaults(sf_mesh_def* def, int32_t size) {
  return give_defaults(def, size, default_mesh);
}

sf_result sf_builder_load(const char* path, sf_builder* builder) {
  if (builder != nullptr) *builder = {};
  return guarded_with<SF_FEATURE_ASSETS>([&] {
    sf_builder& out = cleared(builder);
    MeshLoader load_mesh;
    if constexpr (has<SF_FEATURE_IMPORT>) load_mesh = import_mesh;
    out.id = create<BuilderObject>(value_of(load_level(path_of(path), load_mesh)));
  });
}

sf_result sf_builder_save(sf_builder builder, const char* path) {
  return guarded_with<SF_FEATURE_ASSETS>([&] {
    const LevelDef& level = def_of(builder);
    check(save_level(path_of(path), level));
  });
}

sf_result sf_builder_add_mesh(sf_builder builder, const sf_mesh_def* def) {
  return guarded_with<SF_FEATURE_IMPORT>([&] {
    LevelDef& level = def_of(builder);
    const sf_mesh_def given = read_def(def, default_mesh);
    SceneParts parts;
    const MeshOptions options{.up = given.z_up != 0 ? UpAxis::z : UpAxis::y,
                              .scale = given.scale,
                              .stretch = from_c(given.stretch),
                              .offset = from_c(given.offset),
                              .naming = enum_of(given.naming, Naming::unreal, "one of SF_NAMING_"),
                              .parts = &parts};
    const auto triangles = value_of(import_mesh(path_of(given.path), options));
    for (const SurfaceRun& run : parts.materials) {
      if (std::ranges::count(level.surfaces, run.surface, &Surface::name) == 0) continue;
      level.surface_runs.push_back({run.surface, level.triangles.size() + run.first, run.count});
    }
    append(level.triangles, triangles);
    append(level.water, parts.water);
    append(level.spawns, parts.spawns);
    append(level.volumes, parts.volumes);
    append(level.markers, parts.markers);
  });
}

sf_result sf_tuning_load(const char* path, sf_values values) {
  return guarded_with<SF_FEATURE_ASSETS>([&] {
    auto& view = find<ValueView>(values.id);
    Overrides& overrides = view.own().overrides();
    const Rules& rules = view.rules().rules();
    overrides = value_of(load_overrides(path_of(path), rules));
    overrides.apply_to(view.write<Scope::tuning>() = rules.initial<Scope::tuning>());
  });
}

sf_result sf_tuning_save(const char* path, sf_values values) {
  return guarded_with<SF_FEATURE_ASSETS>([&] {
    auto& view = find<ValueView>(values.id);
    check(save_tuning(path_of(path), view.read<Scope::tuning>(), view.rules().rules()));
  });
}

sf_result sf_ability_load(const char* path, sf_ability* ability, int32_t size) {
  return guarded_with<SF_FEATURE_ASSETS>([&] {
    const Out out(ability, size, "ability");
    const Ability loaded = value_of(load_ability(path_of(path)));
    out.write({loaded.damage, loaded.hit_stop_frames});
  });
}
