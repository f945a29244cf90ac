#include "shared/src/collision/level_hash.hpp"

#include <bit>

#include "shared/src/collision/places.hpp"
#include "shared/src/core/random.hpp"

namespace surefoot::detail {
namespace {

class Hasher {
 public:
  void count(std::uint64_t value) { hash_ = mix(hash_ + value + 1); }
  // Adding zero turns -0 into 0, which some exporters and parsers do too.
  void number(float value) { count(std::bit_cast<std::uint32_t>(value + 0.0F)); }
  void points(std::initializer_list<Vec3> list) {
    for (const Vec3 point : list) {
      for (const float value : {point.x, point.y, point.z}) number(value);
    }
  }
  void text(const std::string& value) {
    count(value.size());
    for (const char letter : value) count(static_cast<unsigned char>(letter));
  }
  std::uint64_t result() const { return hash_ == 0 ? 1 : hash_; }

 private:
  std::uint64_t hash_ = 0;
};

void add(Hasher& hasher, const Triangle& t) { hasher.points({t.a, t.b, t.c}); }
void add(Hasher& hasher, Vec3 point) { hasher.points({point}); }
void add(Hasher& hasher, std::uint16_t surface) { hasher.count(surface); }

void add(Hasher& hasher, const Scale& scale) {
  hasher.text(scale.field);
  hasher.number(scale.by);
}

void add(Hasher& hasher, const Property& property) {
  hasher.text(property.key);
  hasher.text(property.value);
}

template <class T>
void add_all(Hasher& hasher, const std::vector<T>& list) {
  hasher.count(list.size());
  for (const T& item : list) add(hasher, item);
}

bool uses_places(const LevelDef& def) {
  return !def.surfaces.empty() || !def.volumes.empty() || !def.markers.empty() ||
         std::ranges::any_of(def.platforms, [](const Platform& p) { return !p.triangles.empty(); });
}

void add_places(Hasher& hasher, const LevelDef& def) {
  hasher.count(def.surfaces.size());
  for (const Surface& surface : def.surfaces) {
    hasher.text(surface.name);
    add_all(hasher, surface.scales);
    hasher.points({surface.carry});
  }
  // Each triangle's surface, so that it does not matter how the runs were cut.
  const SurfaceNames names(def.surfaces);
  add_all(hasher, names.of_triangles(def.triangles.size(), def.surface_runs));
  for (const Platform& platform : def.platforms) {
    add_all(hasher, platform.triangles);
    const std::size_t parts = std::max<std::size_t>(platform.triangles.size(), 1);
    add_all(hasher, names.of_triangles(parts, platform.surface_runs, platform.surface));
  }
  hasher.count(def.volumes.size());
  for (const Volume& volume : def.volumes) {
    hasher.text(volume.name);
    hasher.points({volume.center, volume.size, {volume.yaw, volume.pitch, volume.roll}});
    add_all(hasher, volume.points);
    add_all(hasher, volume.properties);
    add_all(hasher, volume.scales);
    hasher.points({volume.launch.value_or(Vec3{})});
    hasher.text(volume.teleport_to);
    for (const bool flag : {volume.launch.has_value(), volume.kill, volume.ladder}) {
      hasher.count(flag ? 1 : 0);
    }
  }
  hasher.count(def.markers.size());
  for (const Marker& marker : def.markers) {
    hasher.text(marker.name);
    hasher.points({marker.position});
    hasher.number(marker.yaw);
    add_all(hasher, marker.properties);
  }
}

}  // namespace

std::uint64_t hash_of(const LevelDef& def, float kill_height) {
  Hasher hasher;
  add_all(hasher, def.triangles);
  hasher.count(def.water.size());
  for (const Box& box : def.water) hasher.points({box.center, box.size});
  hasher.count(def.platforms.size());
  for (const Platform& platform : def.platforms) {
    add_all(hasher, platform.path);
    hasher.points({platform.size, {platform.period, platform.spin, 0}});
    hasher.text(platform.start_field);
    hasher.text(platform.reverse_field);
    hasher.text(platform.open_field);
  }
  hasher.number(kill_height);
  // Recordings and servers know a level by its hash, so one that uses none of these keeps it.
  if (uses_places(def)) add_places(hasher, def);
  return hasher.result();
}

}  // namespace surefoot::detail
