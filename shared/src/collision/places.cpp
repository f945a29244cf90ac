#include "shared/src/collision/places.hpp"

#include <utility>

#include "shared/src/collision/level_checks.hpp"

namespace surefoot::detail {

const FieldInfo* find_tuning_field(const Rules& rules, Name name) {
  for (const FieldInfo& info : rules.fields(Scope::tuning)) {
    if (info.name == name) return &info;
  }
  return nullptr;
}

SurfaceNames::SurfaceNames(const std::vector<Surface>& surfaces) {
  std::int32_t id = 0;
  for (const Surface& surface : surfaces) ids_.emplace(surface.name, SurfaceId{++id});
}

SurfaceId SurfaceNames::find(Name name) const {
  const auto found = ids_.find(name);
  return found == ids_.end() ? SurfaceId{} : found->second;
}

std::vector<std::uint16_t> SurfaceNames::of_triangles(std::size_t count,
                                                      const std::vector<SurfaceRun>& runs,
                                                      Name otherwise) const {
  if (runs.empty() && otherwise.empty()) return {};
  std::vector<std::uint16_t> ids(count, static_cast<std::uint16_t>(find(otherwise)));
  for (const SurfaceRun& run : runs) {
    std::ranges::fill(std::span(ids).subspan(run.first, run.count),
                      static_cast<std::uint16_t>(find(run.surface)));
  }
  if (std::ranges::all_of(ids, [](std::uint16_t id) { return id == 0; })) return {};
  return ids;
}

std::span<const Factor> Places::add_factors(const std::vector<Scale>& scales, const Rules& rules) {
  if (scales.empty()) return {};
  std::vector<Factor>& factors = factors_.emplace_back();
  factors.reserve(scales.size());
  for (const Scale& scale : scales) {
    factors.push_back({find_tuning_field(rules, scale.field)->slot, scale.by + 0.0F});
  }
  return factors;
}

Result<std::shared_ptr<const Places>> Places::make(std::shared_ptr<const LevelDef> def,
                                                   const Rules& rules) {
  // The hash takes -0 for 0, so what reaches a state must too.
  constexpr Vec3 zero;
  auto places = std::make_shared<Places>();
  for (const Surface& surface : def->surfaces) {
    places->surfaces_.push_back(
        {surface.name, places->add_factors(surface.scales, rules), surface.carry + zero});
  }
  std::map<Name, Spawn> exits;
  for (const Marker& marker : def->markers) {
    exits.emplace(marker.name, Spawn{marker.position + zero, marker.yaw + 0.0F});
  }
  for (const Volume& volume : def->volumes) {
    const std::size_t index = places->volumes_.size();
    const VolumeShape& shape = places->shapes_.emplace_back(volume);
    if (shape.empty()) {
      return named_fault("volume", index, volume.name, " has all of its points on one line");
    }
    VolumeInfo info{volume.name, volume.properties, places->add_factors(volume.scales, rules)};
    if (volume.launch) info.launch = *volume.launch + zero;
    if (!volume.teleport_to.empty()) info.exit = exits[volume.teleport_to];
    info.kill = volume.kill;
    if (volume.ladder) info.ladder = shape.ladder();
    places->volumes_.push_back(info);
    places->grid_.insert(static_cast<std::uint32_t>(index), shape.bounds());
  }
  places->def_ = std::move(def);
  return std::shared_ptr<const Places>(std::move(places));
}

std::size_t Places::crossings(const Sweep& sweep, std::span<Crossing> out) const {
  std::size_t count = 0;
  grid_.for_each_along(sweep, [&](std::uint32_t index) {
    Crossing crossing{static_cast<VolumeId>(index + 1)};
    if (!shapes_[index].cross(sweep, crossing)) return;
    const std::span found = out.first(count);
    if (std::ranges::find(found, crossing.volume, &Crossing::volume) != found.end()) return;
    if (count < out.size()) {
      out[count++] = crossing;
      return;
    }
    const auto order = [](const Crossing& c) { return std::pair{c.enter, c.volume}; };
    const auto last = std::ranges::max_element(out, {}, order);
    if (last != out.end() && order(crossing) < order(*last)) *last = crossing;
  });
  return count;
}

}  // namespace surefoot::detail

namespace surefoot {

std::optional<Name> find_property(std::span<const Property> properties, Name key) {
  for (const Property& property : properties) {
    if (property.key == key) return property.value;
  }
  return std::nullopt;
}

const SurfaceInfo* surface_info(const Level& level, SurfaceId id) {
  const Collision& table = level.collision;
  return id == SurfaceId{} || table.surface == nullptr ? nullptr : table.surface(table.user, id);
}

const VolumeInfo* volume_info(const Level& level, VolumeId id) {
  const Collision& table = level.collision;
  return id == VolumeId{} || table.volume == nullptr ? nullptr : table.volume(table.user, id);
}

SurfaceId find_surface(const Level& level, Name name) {
  return level.mesh ? detail::SurfaceNames(level.mesh->surfaces).find(name) : SurfaceId{};
}

}  // namespace surefoot
