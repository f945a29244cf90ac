#include <map>
#include <set>

#include "shared/src/collision/level_checks.hpp"
#include "shared/src/collision/places.hpp"

namespace surefoot::detail {
namespace {

constexpr float max_speed = 1000;
constexpr float max_factor = 1e6F;

std::string in_quotes(Name name) { return '"' + std::string(name.substr(0, max_name_bytes)) + '"'; }

std::string over_limit(std::size_t count, const char* things, std::size_t limit) {
  return " has " + std::to_string(count) + " " + things + ", over the limit of " +
         std::to_string(limit);
}

std::string name_fault(const std::string& name, bool required) {
  if (required && name.empty()) return " needs a name";
  return name.size() > max_name_bytes ? over_limit(name.size(), "bytes in its name", max_name_bytes)
                                      : "";
}

std::string scales_fault(const std::vector<Scale>& scales, const Rules& rules) {
  if (scales.size() > max_scales) return over_limit(scales.size(), "scales", max_scales);
  for (const Scale& scale : scales) {
    const FieldInfo* info = find_tuning_field(rules, scale.field);
    if (info == nullptr) {
      return " scales " + in_quotes(scale.field) + ", which is not a tuning field of the rules";
    }
    const bool can_be_negative = info->min < 0 && info->type != FieldType::boolean;
    if (!(scale.by >= (can_be_negative ? -max_factor : 0) && scale.by <= max_factor)) {
      return " must scale " + in_quotes(scale.field) + " by a factor from " +
             (can_be_negative ? "-1000000" : "0") + " to 1000000";
    }
  }
  return {};
}

std::string properties_fault(const std::vector<Property>& properties) {
  if (properties.size() > max_properties) {
    return over_limit(properties.size(), "properties", max_properties);
  }
  std::set<Name> keys;
  for (const Property& property : properties) {
    if (property.key.empty() || property.key.size() > max_name_bytes) {
      return " needs a key of 1 to 255 bytes for each property";
    }
    if (property.value.size() > max_property_size) {
      return ": its property " + in_quotes(property.key) +
             over_limit(property.value.size(), "bytes", max_property_size);
    }
    if (!keys.insert(property.key).second) {
      return " has the property " + in_quotes(property.key) + " twice";
    }
  }
  return {};
}

std::string unknown_surface(Name name) {
  return " names the surface " + in_quotes(name) + ", which the level does not have";
}

std::string runs_fault(const std::vector<SurfaceRun>& runs, std::size_t triangles,
                       const SurfaceNames& names) {
  // Each run is painted in turn, so runs that overlap without limit could take without limit.
  constexpr std::size_t max_layers = 8;
  std::size_t covered = 0;
  for (const SurfaceRun& run : runs) {
    if (names.find(run.surface) == SurfaceId{}) return unknown_surface(run.surface);
    if (run.first > triangles || run.count > triangles - run.first) {
      return " gives the surface " + in_quotes(run.surface) + " to triangles past its last";
    }
    covered += run.count;
    if (covered > max_layers * triangles) {
      return " has runs of surfaces that cover its triangles more than 8 times over";
    }
  }
  return {};
}

std::string surface_fault(const Surface& surface, const Rules& rules) {
  if (std::string what = name_fault(surface.name, true); !what.empty()) return what;
  if (!within(surface.carry, max_speed) || surface.carry.y != 0) {
    return " needs a carry of up to 1000 m/s in x and z, and 0 in y: a belt follows its slope";
  }
  return scales_fault(surface.scales, rules);
}

std::string marker_fault(const Marker& marker) {
  if (std::string what = name_fault(marker.name, true); !what.empty()) return what;
  if (!within(marker.position, level_range) || !std::isfinite(marker.yaw)) return out_of_range;
  return properties_fault(marker.properties);
}

std::string volume_fault(const Volume& volume, const std::map<Name, int>& markers,
                         const Rules& rules) {
  for (const std::string& what :
       {name_fault(volume.name, false), shape_fault(volume), scales_fault(volume.scales, rules),
        properties_fault(volume.properties)}) {
    if (!what.empty()) return what;
  }
  if (!within(volume.launch.value_or(Vec3{}), max_speed)) {
    return " needs a launch of up to 1000 m/s on each axis";
  }
  if (volume.teleport_to.empty()) return {};
  const auto exit = markers.find(volume.teleport_to);
  if (exit != markers.end() && exit->second == 1) return {};
  return " teleports to " + in_quotes(volume.teleport_to) +
         (exit == markers.end() ? ", which is not a marker of the level"
                                : ", which is the name of several markers; rename all but one");
}

std::string counts_fault(const LevelDef& def) {
  if (def.surfaces.size() > max_surfaces) {
    return over_limit(def.surfaces.size(), "surfaces", max_surfaces);
  }
  if (def.volumes.size() > max_volumes) {
    return over_limit(def.volumes.size(), "volumes", max_volumes);
  }
  if (def.markers.size() > max_markers) {
    return over_limit(def.markers.size(), "markers", max_markers);
  }
  std::size_t points = 0;
  for (const Volume& volume : def.volumes) points += volume.points.size();
  if (points <= max_level_volume_points) return {};
  return over_limit(points, "points in its volumes", max_level_volume_points);
}

}  // namespace

Status named_fault(const char* kind, std::size_t index, Name name, const std::string& what) {
  const std::string label = name.empty() ? "" : " (" + in_quotes(name) + ")";
  return Status::error(StatusCode::invalid_argument,
                       std::string(kind) + " " + std::to_string(index + 1) + label + what);
}

std::string shape_fault(const Volume& volume) {
  if (!within(volume.center, level_range)) return out_of_range;
  if (!std::isfinite(volume.yaw) || !std::isfinite(volume.pitch) || !std::isfinite(volume.roll)) {
    return " needs a finite yaw, pitch and roll";
  }
  if (volume.points.empty()) return is_size(volume.size) ? "" : bad_size;
  if (volume.size != Vec3{}) return " has both a size and points; give it one or the other";
  if (volume.points.size() > max_volume_points) {
    return over_limit(volume.points.size(), "points", max_volume_points);
  }
  for (const Vec3 point : volume.points) {
    if (!within(point, level_range)) return std::string(": a point") + out_of_range;
  }
  return {};
}

Status check_places(const LevelDef& def, const Rules& rules) {
  if (const std::string what = counts_fault(def); !what.empty()) {
    return Status::error(StatusCode::limit, "the level" + what);
  }
  const SurfaceNames names(def.surfaces);
  for (std::size_t i = 0; i < def.surfaces.size(); ++i) {
    const Surface& surface = def.surfaces[i];
    const std::string what = names.find(surface.name) == static_cast<SurfaceId>(i + 1)
                                 ? surface_fault(surface, rules)
                                 : " has the name of an earlier surface";
    if (!what.empty()) return named_fault("surface", i, surface.name, what);
  }
  if (const std::string what = runs_fault(def.surface_runs, def.triangles.size(), names);
      !what.empty()) {
    return Status::error(StatusCode::invalid_argument, "the fixed geometry" + what);
  }
  for (std::size_t i = 0; i < def.platforms.size(); ++i) {
    const Platform& platform = def.platforms[i];
    const std::string what =
        platform.surface.empty() || names.find(platform.surface) != SurfaceId{}
            ? runs_fault(platform.surface_runs, platform.triangles.size(), names)
            : unknown_surface(platform.surface);
    if (!what.empty()) return named_fault("platform", i, {}, what);
  }
  std::map<Name, int> markers;
  for (std::size_t i = 0; i < def.markers.size(); ++i) {
    const std::string what = marker_fault(def.markers[i]);
    if (!what.empty()) return named_fault("marker", i, def.markers[i].name, what);
    ++markers[def.markers[i].name];
  }
  for (std::size_t i = 0; i < def.volumes.size(); ++i) {
    const std::string what = volume_fault(def.volumes[i], markers, rules);
    if (!what.empty()) return named_fault("volume", i, def.volumes[i].name, what);
  }
  return {};
}

}  // namespace surefoot::detail
