#include "shared/src/collision/level_checks.hpp"

#include "shared/src/collision/bounds.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_boxes = 4096;  // of water, and of platforms
constexpr float max_period = 86'400;
constexpr float max_spin = 3600;

Status fault(const char* kind, std::size_t index, const std::string& what) {
  return named_fault(kind, index, {}, what);
}

bool is_in_range(const Triangle& t) {
  return within(t.a, level_range) && within(t.b, level_range) && within(t.c, level_range);
}

template <class T>
bool is_known(const Rules& rules, const std::string& name) {
  return name.empty() || rules.find<T, Scope::world>(name);
}

std::string platform_fault(const Platform& platform, const Rules& rules) {
  const auto undeclared = [](const std::string& name, const char* type) {
    return " names \"" + name + "\", which is not " + type +
           " world field of the rules; declare it with Rules::add";
  };
  if (platform.triangles.empty()) {
    if (!is_size(platform.size)) return bad_size;
  } else if (platform.size != Vec3{}) {
    return " has both a size and a mesh; give it one or the other";
  } else if (!std::ranges::all_of(platform.triangles, is_in_range)) {
    return std::string(": a corner of its mesh") + out_of_range;
  }
  if (platform.path.empty()) return " needs at least one point in its path";
  for (const Vec3 point : platform.path) {
    if (!within(point, level_range)) return std::string(": a point of its path") + out_of_range;
  }
  if (!(platform.period >= 0 && platform.period <= max_period)) {
    return " needs a period from 0 to 86400 seconds";
  }
  if (!(std::abs(platform.spin) <= max_spin)) {
    return " needs a spin from -3600 to 3600 degrees a second";
  }
  if (!is_known<std::int64_t>(rules, platform.start_field)) {
    return undeclared(platform.start_field, "an int64");
  }
  for (const std::string* name : {&platform.reverse_field, &platform.open_field}) {
    if (!is_known<bool>(rules, *name)) return undeclared(*name, "a bool");
  }
  return {};
}

}  // namespace

bool is_size(Vec3 size) {
  return within(size, 2 * level_range) && size.x > 0 && size.y > 0 && size.z > 0;
}

Status check_level_def(const LevelDef& def, const Rules& rules) {
  if (def.triangles.empty() && def.platforms.empty()) {
    return Status::error(StatusCode::invalid_argument,
                         "the level has no triangles; give it a mesh, a box or a platform");
  }
  std::size_t triangles = def.triangles.size();
  for (const Platform& platform : def.platforms) triangles += platform.triangles.size();
  if (triangles > max_triangles) {
    return Status::error(StatusCode::limit, "the level has " + std::to_string(triangles) +
                                                " triangles, over the limit of " +
                                                std::to_string(max_triangles) +
                                                "; use a simpler mesh for collision");
  }
  if (def.water.size() > max_boxes || def.platforms.size() > max_boxes) {
    return Status::error(StatusCode::limit,
                         "a level has at most 4096 platforms and 4096 boxes of water");
  }
  if (def.name.size() > max_name_bytes) {
    return Status::error(StatusCode::limit, "the level's name is over 255 bytes; shorten it");
  }
  for (std::size_t i = 0; i < def.triangles.size(); ++i) {
    if (!is_in_range(def.triangles[i])) return fault("a corner of triangle", i, out_of_range);
  }
  for (std::size_t i = 0; i < def.water.size(); ++i) {
    if (!within(def.water[i].center, level_range)) return fault("water box", i, out_of_range);
    if (!is_size(def.water[i].size)) return fault("water box", i, bad_size);
  }
  for (std::size_t i = 0; i < def.platforms.size(); ++i) {
    const std::string what = platform_fault(def.platforms[i], rules);
    if (!what.empty()) return fault("platform", i, what);
  }
  for (std::size_t i = 0; i < def.spawns.size(); ++i) {
    if (!within(def.spawns[i].position, level_range) || !std::isfinite(def.spawns[i].yaw)) {
      return fault("spawn", i, out_of_range);
    }
  }
  if (!(std::abs(def.kill_height.value_or(0)) <= 1.5F * level_range)) {
    return Status::error(StatusCode::invalid_argument,
                         "kill_height must be from -150000 to 150000");
  }
  return check_places(def, rules);
}

}  // namespace surefoot::detail
