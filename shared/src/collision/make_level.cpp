#include <bit>

#include "shared/src/collision/mesh.hpp"
#include "shared/src/core/random.hpp"

namespace surefoot {
namespace {

using namespace detail;

constexpr float level_range = 100'000;
constexpr float default_kill_depth = 50;
constexpr std::size_t max_boxes = 4096;  // of water, and of platforms
constexpr std::size_t max_name_bytes = 255;
constexpr float max_period = 86'400;
constexpr float max_spin = 3600;

constexpr const char* out_of_range =
    " is not finite, or lies over 100 km from the origin; check the scale";

Status fault(const char* kind, std::size_t index, const std::string& what) {
  return Status::error(StatusCode::invalid_argument,
                       std::string(kind) + " " + std::to_string(index + 1) + what);
}

bool is_size(Vec3 size) {
  return within(size, 2 * level_range) && size.x > 0 && size.y > 0 && size.z > 0;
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
  if (!is_size(platform.size)) return " needs a size above 0 and up to 200 km on each axis";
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

Status check(const LevelDef& def, const Rules& rules) {
  if (def.triangles.empty() && def.platforms.empty()) {
    return Status::error(StatusCode::invalid_argument,
                         "the level has no triangles; give it a mesh, a box or a platform");
  }
  if (def.triangles.size() > max_triangles) {
    return Status::error(StatusCode::limit,
                         "the level has " + std::to_string(def.triangles.size()) +
                             " triangles, over the limit of " + std::to_string(max_triangles) +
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
    const Triangle& t = def.triangles[i];
    if (!within(t.a, level_range) || !within(t.b, level_range) || !within(t.c, level_range)) {
      return fault("a corner of triangle", i, out_of_range);
    }
  }
  for (std::size_t i = 0; i < def.water.size(); ++i) {
    if (!within(def.water[i].center, level_range)) return fault("water box", i, out_of_range);
    if (!is_size(def.water[i].size)) {
      return fault("water box", i, " needs a size above 0 and up to 200 km on each axis");
    }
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
  return {};
}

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

std::uint64_t hash_of(const LevelDef& def, float kill_height) {
  Hasher hasher;
  hasher.count(def.triangles.size());
  for (const Triangle& t : def.triangles) hasher.points({t.a, t.b, t.c});
  hasher.count(def.water.size());
  for (const Box& box : def.water) hasher.points({box.center, box.size});
  hasher.count(def.platforms.size());
  for (const Platform& platform : def.platforms) {
    hasher.count(platform.path.size());
    for (const Vec3 point : platform.path) hasher.points({point});
    hasher.points({platform.size, {platform.period, platform.spin, 0}});
    hasher.text(platform.start_field);
    hasher.text(platform.reverse_field);
    hasher.text(platform.open_field);
  }
  hasher.number(kill_height);
  return hasher.result();
}

const Kernels* fastest_kernels() {
  for (const Kernels* kernels : {wide_kernels(), narrow_kernels()}) {
    if (kernels != nullptr) return kernels;
  }
  return scalar_kernels();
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

Result<Level> make_level(LevelDef def, const Rules& rules) {
  if (Status status = check(def, rules); !status) return status;

  auto mesh = std::make_shared<Mesh>();
  mesh->bvh = build_bvh(def.triangles);
  mesh->kernels = fastest_kernels();
  Bounds bounds;
  for (const Triangle& t : def.triangles) {
    for (const Vec3 corner : {t.a, t.b, t.c}) bounds.add(corner);
  }
  for (const Platform& platform : def.platforms) {
    bounds.add(mesh->platforms.emplace_back(platform, rules).reach());
  }
  float lowest = bounds.low.y;
  for (const Box& box : def.water) {
    mesh->water.push_back(Bounds{box.center, box.center}.grown(box.size * 0.5F));
    lowest = std::min(lowest, mesh->water.back().low.y);
  }
  std::ranges::stable_sort(mesh->water, {}, [](const Bounds& box) { return box.high.y; });

  Level level;
  level.name = def.name;
  level.kill_height = def.kill_height.value_or(lowest - default_kill_depth);
  level.hash = hash_of(def, level.kill_height);
  level.collision = collision_of(*mesh);
  level.spawns = def.spawns.empty() ? find_spawns(*mesh, bounds) : def.spawns;
  level.owner = std::move(mesh);
  level.mesh = std::make_shared<const LevelDef>(std::move(def));
  return level;
}

}  // namespace surefoot
