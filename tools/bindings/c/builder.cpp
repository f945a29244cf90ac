#include "tools/bindings/c/convert.hpp"
#include "tools/bindings/c/level.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

template <class T>
auto copy_of(const T* items, std::int32_t count, const char* name) {
  const auto given = array_of(items, count, name);
  std::vector<decltype(from_c(*items))> copy;
  copy.reserve(given.size());
  for (const T& item : given) copy.push_back(from_c(item));
  return copy;
}

std::vector<Scale> scales_of(const sf_scale* scales, std::int32_t count) {
  std::vector<Scale> copy;
  for (const sf_scale& scale : array_of(scales, count, "scales")) {
    copy.push_back({std::string(text_of(scale.field, "a scale's field")), scale.by});
  }
  return copy;
}

std::vector<Property> properties_of(const sf_property* properties, std::int32_t count) {
  std::vector<Property> copy;
  for (const sf_property& property : array_of(properties, count, "properties")) {
    copy.push_back({std::string(text_of(property.key, "a property's key")),
                    std::string(text_of(property.value, "a property's value"))});
  }
  return copy;
}

}  // namespace

sf_result sf_surface_defaults(sf_surface_def* def, int32_t size) {
  return give_defaults(def, size);
}

sf_result sf_volume_defaults(sf_volume_def* def, int32_t size) { return give_defaults(def, size); }

sf_result sf_platform_defaults(sf_platform_def* def, int32_t size) {
  return give_defaults(def, size);
}

sf_result sf_builder_create(const char* name, sf_builder* builder) {
  return guarded([&] {
    sf_builder& out = cleared(builder);
    out.id = create<BuilderObject>(LevelDef{.name = std::string(text_of(name, "name"))});
  });
}

sf_result sf_builder_create_course(sf_builder* builder) {
  return guarded([&] {
    sf_builder& out = cleared(builder);
    out.id = create<BuilderObject>(builtin_course());
  });
}

sf_result sf_builder_destroy(sf_builder builder) {
  return guarded([&] { delete &find<BuilderObject>(builder.id); });
}

sf_result sf_builder_add_box(sf_builder builder, const sf_box* box, const char* surface) {
  return guarded([&] {
    LevelDef& level = def_of(builder);
    add_box(level, from_c(at(box, "box")), text_or_empty(surface));
  });
}

sf_result sf_builder_add_triangles(sf_builder builder, const sf_triangle* triangles, int32_t count,
                                   const char* surface) {
  return guarded([&] {
    LevelDef& level = def_of(builder);
    const auto added = copy_of(triangles, count, "triangles");
    if (std::string name = text_or_empty(surface); !name.empty() && !added.empty()) {
      level.surface_runs.push_back({std::move(name), level.triangles.size(), added.size()});
    }
    level.triangles.insert(level.triangles.end(), added.begin(), added.end());
  });
}

sf_result sf_builder_add_water(sf_builder builder, const sf_box* box) {
  return guarded([&] { def_of(builder).water.push_back(from_c(at(box, "box"))); });
}

sf_result sf_builder_add_spawn(sf_builder builder, const sf_spot* spot) {
  return guarded([&] { def_of(builder).spawns.push_back(from_c(at(spot, "spot"))); });
}

sf_result sf_builder_add_marker(sf_builder builder, const char* name, const sf_spot* spot,
                                const sf_property* properties, int32_t count) {
  return guarded([&] {
    LevelDef& level = def_of(builder);
    const Spawn place = from_c(at(spot, "spot"));
    auto notes = properties_of(properties, count);
    level.markers.push_back(
        {std::string(text_of(name, "name")), place.position, place.yaw, std::move(notes)});
  });
}

sf_result sf_builder_add_surface(sf_builder builder, const sf_surface_def* def) {
  return guarded([&] {
    LevelDef& level = def_of(builder);
    const sf_surface_def given = read_def(def);
    Surface surface{.name = text_or_empty(given.name), .carry = from_c(given.carry)};
    surface.scales = scales_of(given.scales, given.scale_count);
    level.surfaces.push_back(std::move(surface));
  });
}

sf_result sf_builder_add_volume(sf_builder builder, const sf_volume_def* def) {
  return guarded([&] {
    LevelDef& level = def_of(builder);
    const sf_volume_def given = read_def(def);
    Volume volume{.name = text_or_empty(given.name),
                  .center = from_c(given.box.center),
                  .size = from_c(given.box.extent),
                  .yaw = given.yaw,
                  .pitch = given.pitch,
                  .roll = given.roll,
                  .teleport_to = text_or_empty(given.teleport_to),
                  .kill = given.kill != 0,
                  .ladder = given.ladder != 0};
    volume.points = copy_of(given.points, given.point_count, "points");
    volume.properties = properties_of(given.properties, given.property_count);
    volume.scales = scales_of(given.scales, given.scale_count);
    require(given.launches != 0 || from_c(given.launch) == Vec3{},
            "the volume has a launch, but `launches` is not set");
    if (given.launches != 0) volume.launch = from_c(given.launch);
    level.volumes.push_back(std::move(volume));
  });
}

sf_result sf_builder_add_platform(sf_builder builder, const sf_platform_def* def) {
  return guarded([&] {
    LevelDef& level = def_of(builder);
    const sf_platform_def given = read_def(def);
    Platform platform{.size = from_c(given.extent),
                      .period = given.period,
                      .spin = given.spin,
                      .start_field = text_or_empty(given.start_field),
                      .reverse_field = text_or_empty(given.reverse_field),
                      .open_field = text_or_empty(given.open_field),
                      .surface = text_or_empty(given.surface)};
    platform.path = copy_of(given.path, given.path_count, "path");
    platform.triangles = copy_of(given.triangles, given.triangle_count, "triangles");
    level.platforms.push_back(std::move(platform));
  });
}

sf_result sf_builder_set_kill_height(sf_builder builder, float height) {
  return guarded([&] { def_of(builder).kill_height = height; });
}
