#include "shared/src/assets/level_schema.hpp"

#include "shared/src/assets/kinds.hpp"

namespace surefoot::detail {
namespace {

void write_vec3(Floats* numbers, Vec3 at) {
  for (const float number : {at.x, at.y, at.z}) numbers->Add(number);
}

template <class Entry>
std::vector<Scale> read_scales(const Entry& entry) {
  std::vector<Scale> scales;
  for (const auto& scale : entry.scale()) scales.push_back({scale.field(), scale.by()});
  return scales;
}

template <class Entry>
void write_scales(const std::vector<Scale>& scales, Entry& entry) {
  for (const Scale& scale : scales) {
    auto& added = *entry.add_scale();
    added.set_field(scale.field);
    added.set_by(scale.by);
  }
}

template <class Entry>
std::vector<Property> read_properties(const Entry& entry) {
  std::vector<Property> properties;
  for (const auto& each : entry.properties()) properties.push_back({each.key(), each.value()});
  return properties;
}

template <class Entry>
void write_properties(const std::vector<Property>& properties, Entry& entry) {
  for (const Property& property : properties) {
    auto& added = *entry.add_properties();
    added.set_key(property.key);
    added.set_value(property.value);
  }
}

Volume read_volume(const schema::Level::Volume& entry) {
  Volume volume{.name = entry.name(),
                .center = read_vec3(entry.center()),
                .size = read_vec3(entry.size()),
                .yaw = entry.yaw(),
                .pitch = entry.pitch(),
                .roll = entry.roll(),
                .properties = read_properties(entry),
                .scales = read_scales(entry),
                .teleport_to = entry.teleport_to(),
                .kill = entry.kill(),
                .ladder = entry.ladder()};
  for (int i = 0; i < entry.points_size(); i += 3) {
    volume.points.push_back({entry.points(i), entry.points(i + 1), entry.points(i + 2)});
  }
  if (entry.launch_size() > 0) volume.launch = read_vec3(entry.launch());
  return volume;
}

void write_volume(const Volume& volume, schema::Level::Volume& entry) {
  if (!volume.name.empty()) entry.set_name(volume.name);
  write_vec3(entry.mutable_center(), volume.center);
  if (volume.size != Vec3{}) write_vec3(entry.mutable_size(), volume.size);
  if (volume.yaw != 0) entry.set_yaw(volume.yaw);
  if (volume.pitch != 0) entry.set_pitch(volume.pitch);
  if (volume.roll != 0) entry.set_roll(volume.roll);
  for (const Vec3 point : volume.points) write_vec3(entry.mutable_points(), point);
  write_properties(volume.properties, entry);
  write_scales(volume.scales, entry);
  if (volume.launch) write_vec3(entry.mutable_launch(), *volume.launch);
  if (!volume.teleport_to.empty()) entry.set_teleport_to(volume.teleport_to);
  if (volume.kill) entry.set_kill(true);
  if (volume.ladder) entry.set_ladder(true);
}

void write_platform(const Platform& platform, schema::Level::Platform& entry) {
  if (platform.size != Vec3{}) write_vec3(entry.mutable_size(), platform.size);
  for (const Vec3 stop : platform.path) write_vec3(entry.add_path()->mutable_at(), stop);
  entry.set_period(platform.period);
  entry.set_spin(platform.spin);
  if (!platform.start_field.empty()) entry.set_start_field(platform.start_field);
  if (!platform.reverse_field.empty()) entry.set_reverse_field(platform.reverse_field);
  if (!platform.open_field.empty()) entry.set_open_field(platform.open_field);
  if (!platform.surface.empty()) entry.set_surface(platform.surface);
  write_geometry(platform.triangles, platform.surface_runs, *entry.mutable_triangles(),
                 *entry.mutable_surface_runs());
}

}  // namespace

Vec3 read_vec3(const Floats& numbers, Vec3 absent) {
  return numbers.empty() ? absent : Vec3{numbers[0], numbers[1], numbers[2]};
}

void read_geometry(const Floats& triangles, const RunMessages& runs, Geometry& geometry) {
  const std::size_t start = geometry.triangles.size();
  for (const auto& run : runs) {
    geometry.runs.push_back({run.surface(), start + run.first(), run.count()});
  }
  const auto corner = [&](int at) {
    return Vec3{triangles[at], triangles[at + 1], triangles[at + 2]};
  };
  geometry.triangles.reserve(start + triangles.size() / 9);
  for (int i = 0; i < triangles.size(); i += 9) {
    geometry.triangles.push_back({corner(i), corner(i + 3), corner(i + 6)});
  }
}

Platform read_platform(const schema::Level::Platform& entry) {
  Platform platform{.size = read_vec3(entry.size()),
                    .path = {},
                    .period = entry.period(),
                    .spin = entry.spin(),
                    .start_field = entry.start_field(),
                    .reverse_field = entry.reverse_field(),
                    .open_field = entry.open_field(),
                    .surface = entry.surface()};
  for (const auto& stop : entry.path()) platform.path.push_back(read_vec3(stop.at()));
  return platform;
}

LevelDef read_places(const schema::Level& level) {
  LevelDef def;
  for (const auto& box : level.water()) {
    def.water.push_back({read_vec3(box.center()), read_vec3(box.size())});
  }
  for (const auto& spawn : level.spawns()) {
    def.spawns.push_back({read_vec3(spawn.position()), spawn.yaw()});
  }
  for (const auto& surface : level.surfaces()) {
    def.surfaces.push_back({surface.name(), read_scales(surface), read_vec3(surface.carry())});
  }
  for (const auto& volume : level.volumes()) def.volumes.push_back(read_volume(volume));
  for (const auto& marker : level.markers()) {
    def.markers.push_back(
        {marker.name(), read_vec3(marker.position()), marker.yaw(), read_properties(marker)});
  }
  return def;
}

void write_geometry(const std::vector<Triangle>& triangles, const std::vector<SurfaceRun>& runs,
                    Floats& numbers, RunMessages& entries) {
  numbers.Clear();
  numbers.Reserve(static_cast<int>(9 * triangles.size()));
  for (const auto& [a, b, c] : triangles) {
    for (const Vec3 corner : {a, b, c}) write_vec3(&numbers, corner);
  }
  entries.Clear();
  // Held to 32 bits so that a run which is out of range stays so, and is refused.
  const auto narrow = [](std::size_t value) {
    return static_cast<std::uint32_t>(value > max_triangles ? max_triangles + 1 : value);
  };
  for (const SurfaceRun& run : runs) {
    auto& entry = *entries.Add();
    entry.set_surface(run.surface);
    entry.set_first(narrow(run.first));
    entry.set_count(narrow(run.count));
  }
}

void write_places(const LevelDef& def, schema::Level& level) {
  for (const Box& box : def.water) {
    auto& entry = *level.add_water();
    write_vec3(entry.mutable_center(), box.center);
    write_vec3(entry.mutable_size(), box.size);
  }
  for (const Spawn& spawn : def.spawns) {
    auto& entry = *level.add_spawns();
    write_vec3(entry.mutable_position(), spawn.position);
    entry.set_yaw(spawn.yaw);
  }
  for (const Surface& surface : def.surfaces) {
    auto& entry = *level.add_surfaces();
    entry.set_name(surface.name);
    write_scales(surface.scales, entry);
    if (surface.carry != Vec3{}) write_vec3(entry.mutable_carry(), surface.carry);
  }
  for (const Volume& volume : def.volumes) write_volume(volume, *level.add_volumes());
  for (const Marker& marker : def.markers) {
    auto& entry = *level.add_markers();
    entry.set_name(marker.name);
    write_vec3(entry.mutable_position(), marker.position);
    entry.set_yaw(marker.yaw);
    write_properties(marker.properties, entry);
  }
}

void level_to_message(const LevelDef& def, schema::Level& level) {
  if (!def.name.empty()) level.set_name(def.name);
  write_geometry(def.triangles, def.surface_runs, *level.mutable_triangles(),
                 *level.mutable_surface_runs());
  write_places(def, level);
  for (const Platform& platform : def.platforms) write_platform(platform, *level.add_platforms());
  if (def.kill_height) level.set_kill_height(*def.kill_height);
}

}  // namespace surefoot::detail
