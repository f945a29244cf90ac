#include "tools/command/level_parts.hpp"

#include <fmt/format.h>

#include <cmath>

#include "shared/src/collision/bounds.hpp"
#include "shared/src/collision/places.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::size_t max_lines_of_a_kind = 50;

// To four decimals, so that the float 0.1 is not printed with all the digits of a double.
double rounded(float number) { return std::round(number * 1e4) / 1e4 + 0.0; }

Json point(Vec3 at) { return {rounded(at.x), rounded(at.y), rounded(at.z)}; }

void add_scales(const std::vector<Scale>& scales, Json& entry) {
  for (const Scale& scale : scales)
    entry["scale"].push_back(Json::array({scale.field, rounded(scale.by)}));
}

void add_properties(const std::vector<Property>& properties, Json& entry) {
  for (const Property& property : properties) entry["properties"][property.key] = property.value;
}

// How many triangles have each surface, by its id. A box platform has 12.
std::vector<std::size_t> surface_uses(const LevelDef& def) {
  const detail::SurfaceNames names(def.surfaces);
  std::vector<std::size_t> uses(def.surfaces.size() + 1);
  for (const auto id : names.of_triangles(def.triangles.size(), def.surface_runs)) ++uses[id];
  for (const Platform& platform : def.platforms) {
    const std::size_t count = platform.triangles.empty() ? 12 : platform.triangles.size();
    for (const auto id : names.of_triangles(count, platform.surface_runs, platform.surface)) {
      ++uses[id];
    }
  }
  return uses;
}

Json volume_json(const Volume& volume) {
  Json entry = {{"name", volume.name}};
  detail::Bounds bounds;
  for (const auto& [a, b, c] : volume_triangles(volume)) {
    for (const Vec3 corner : {a, b, c}) bounds.add(corner);
  }
  entry["min"] = point(bounds.low);
  entry["max"] = point(bounds.high);
  if (volume.launch) entry["launch"] = point(*volume.launch);
  if (!volume.teleport_to.empty()) entry["teleport_to"] = volume.teleport_to;
  if (volume.kill) entry["kill"] = true;
  if (volume.ladder) entry["ladder"] = true;
  add_scales(volume.scales, entry);
  add_properties(volume.properties, entry);
  return entry;
}

Json platform_json(const Platform& platform) {
  Json entry = {{"start", point(platform.path.front())}, {"period", rounded(platform.period)}};
  if (platform.triangles.empty()) {
    entry["size"] = point(platform.size);
  } else {
    entry["triangles"] = platform.triangles.size();
  }
  if (!platform.surface.empty()) entry["surface"] = platform.surface;
  return entry;
}

}  // namespace

Json parts_json(const LevelDef& def) {
  // A kind that the level lacks gets no key, so a plain mesh reads as it always has.
  Json parts = Json::object();
  const std::vector<std::size_t> uses = surface_uses(def);
  for (std::size_t id = 1; const Surface& surface : def.surfaces) {
    Json entry = {{"name", surface.name}, {"triangles", uses[id++]}};
    if (surface.carry != Vec3{}) entry["carry"] = point(surface.carry);
    add_scales(surface.scales, entry);
    parts["surfaces"].push_back(entry);
  }
  for (const Volume& volume : def.volumes) parts["volumes"].push_back(volume_json(volume));
  for (const Marker& marker : def.markers) {
    Json entry = {
        {"name", marker.name}, {"position", point(marker.position)}, {"yaw", rounded(marker.yaw)}};
    add_properties(marker.properties, entry);
    parts["markers"].push_back(entry);
  }
  for (const Platform& platform : def.platforms)
    parts["platforms"].push_back(platform_json(platform));
  for (const Box& box : def.water) {
    parts["water"].push_back({{"center", point(box.center)}, {"size", point(box.size)}});
  }
  for (const Spawn& spawn : def.spawns) {
    parts["spawns"].push_back({{"position", point(spawn.position)}, {"yaw", rounded(spawn.yaw)}});
  }
  return parts;
}

std::string parts_text(const Json& parts) {
  std::string text;
  for (const auto& kind : parts.items()) {
    const Json& entries = kind.value();
    text += fmt::format("{:<10} {}\n", kind.key(), entries.size());
    for (std::size_t i = 0; i < entries.size() && i < max_lines_of_a_kind; ++i) {
      for (const auto& member : entries[i].items()) {
        const std::string value =
            member.value().dump(-1, ' ', false, Json::error_handler_t::replace);
        text += fmt::format("  {} {}", member.key(), detail::printable(value));
      }
      text += '\n';
    }
    if (entries.size() > max_lines_of_a_kind) text += "  ... --json lists them all\n";
  }
  return text;
}

}  // namespace surefoot::cli
