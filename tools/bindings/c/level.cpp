#include "tools/bindings/c/level.hpp"

#include "surefoot/step.hpp"
#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/rule_set.hpp"

namespace surefoot::c {
namespace {

template <class T>
const T* counted_from_one(std::span<const T> items, std::int32_t id) {
  return id >= 1 && id <= count_of(items) ? &items[static_cast<std::size_t>(id) - 1] : nullptr;
}

std::optional<Place> place_among(std::int32_t sort, const Spawn* spawn, const Marker* marker,
                                 const SurfaceInfo* surface, const VolumeInfo* volume) {
  require(sort >= SF_PLACE_SPAWN && sort <= SF_PLACE_VOLUME, "the sort is not one of SF_PLACE_");
  if (sort == SF_PLACE_SPAWN && spawn != nullptr) return Place{.spot = *spawn};
  if (sort == SF_PLACE_MARKER && marker != nullptr) {
    return Place{marker->name.c_str(), {marker->position, marker->yaw}, marker->properties};
  }
  if (sort == SF_PLACE_SURFACE && surface != nullptr) return Place{surface->name.data()};
  if (sort == SF_PLACE_VOLUME && volume != nullptr) {
    return Place{volume->name.data(), {}, volume->properties};
  }
  return std::nullopt;
}

}  // namespace

std::optional<Place> find_place(const Level& level, std::int32_t sort, std::int32_t id) {
  return place_among(sort, counted_from_one<Spawn>(level.spawns, id),
                     counted_from_one<Marker>(level.markers, id),
                     surface_info(level, SurfaceId{id}), volume_info(level, VolumeId{id}));
}

std::optional<Place> find_place(const Step& step, std::int32_t sort, std::int32_t id) {
  return place_among(sort, nullptr, counted_from_one(step.markers(), id), step.info(SurfaceId{id}),
                     step.info(VolumeId{id}));
}

sf_result give_place(const std::optional<Place>& found, sf_place* place, std::int32_t size) {
  const Out out(place, size, "place");
  if (found) out.write({found->name, to_c(found->spot)});
  return ok_or_none(found.has_value());
}

sf_result give_property(const std::optional<Place>& found, const char* key, const char** value) {
  const Name wanted = text_of(key, "key");
  const char*& out = at(value, "value");
  if (!found) return SF_NONE;
  const auto property = std::ranges::find(found->properties, wanted, &Property::key);
  if (property == found->properties.end()) return SF_NONE;
  out = property->value.c_str();
  return SF_OK;
}

}  // namespace surefoot::c

using namespace surefoot;
using namespace surefoot::c;

sf_result sf_level_create(sf_builder builder, sf_rules rules, sf_level* level) {
  return guarded([&] {
    sf_level& out = cleared(level);
    const LevelDef& def = def_of(builder);
    out.id = create<LevelObject>(value_of(make_level(def, share(rules)->rules())));
  });
}

sf_result sf_level_destroy(sf_level level) {
  return guarded([&] { delete &find<LevelObject>(level.id); });
}

sf_result sf_level_get_info(sf_level level, sf_level_info* info, int32_t size) {
  return guarded([&] {
    const Level& found = level_of(level);
    Out(info, size, "info")
        .write({.hash = found.hash,
                .name = found.name.c_str(),
                .kill_height = found.kill_height,
                .spawn_count = count_of(found.spawns),
                .marker_count = count_of(found.markers),
                .surface_count = count_of(found.mesh->surfaces),
                .volume_count = count_of(found.mesh->volumes),
                .platform_count = count_of(found.mesh->platforms)});
  });
}

sf_result sf_level_place(sf_level level, int32_t sort, int32_t id, sf_place* place, int32_t size) {
  return guarded([&] { return give_place(find_place(level_of(level), sort, id), place, size); });
}

sf_result sf_level_property(sf_level level, int32_t sort, int32_t id, const char* key,
                            const char** value) {
  return guarded([&] { return give_property(find_place(level_of(level), sort, id), key, value); });
}

sf_result sf_level_triangles(sf_level level, int32_t body, sf_triangle* triangles, int32_t capacity,
                             int32_t* count) {
  return guarded([&] {
    const LevelDef& def = *level_of(level).mesh;
    std::span<const Triangle> shape = def.triangles;
    LevelDef box;
    if (body != 0) {
      const auto* platform = counted_from_one<Platform>(def.platforms, body);
      require(platform != nullptr, "the level has no such platform", SF_NOT_FOUND);
      if (platform->triangles.empty()) add_box(box, {{}, platform->size});
      shape = platform->triangles.empty() ? box.triangles : platform->triangles;
    }
    give_array(triangles, sizeof(sf_triangle), capacity, count, shape.size(),
               [&](std::size_t i) { return to_c(shape[i]); });
  });
}
