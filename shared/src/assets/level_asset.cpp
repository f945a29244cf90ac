#include <algorithm>

#include "proto/assets.pb.h"
#include "shared/src/assets/asset_file.hpp"
#include "shared/src/assets/kinds.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;
using Floats = google::protobuf::RepeatedField<float>;

constexpr double max_metres = 100'000;
constexpr std::size_t max_name_size = 255;

Vec3 vec3(const Floats& numbers, Vec3 absent = {}) {
  return numbers.empty() ? absent : Vec3{numbers[0], numbers[1], numbers[2]};
}

void add(Floats* numbers, Vec3 at) {
  for (const float number : {at.x, at.y, at.z}) numbers->Add(number);
}

void set_triangles(const std::vector<Triangle>& triangles, schema::Level& level) {
  level.clear_triangles();
  level.mutable_triangles()->Reserve(static_cast<int>(9 * triangles.size()));
  for (const auto& [a, b, c] : triangles) {
    for (const Vec3 corner : {a, b, c}) add(level.mutable_triangles(), corner);
  }
}

std::string item(const char* list, int index) { return list + ("[" + std::to_string(index) + "]"); }

Status check_level(const google::protobuf::Message& message) {
  const auto& level = static_cast<const schema::Level&>(message);
  Status first;
  const auto require = [&](bool holds, const std::string& path, const char* cause) {
    if (first && !holds) first = Status::error(path + cause);
  };
  const auto point = [&](const Floats& numbers, const std::string& path, bool optional = false) {
    require(numbers.size() == 3 || (optional && numbers.empty()), path,
            " needs three numbers, as in [1, 0, -2.5]");
  };
  require(level.name().size() <= max_name_size, "name", " is longer than 255 bytes");
  require(level.triangles_size() % 9 == 0, "triangles", " needs nine numbers for each triangle");
  for (int i = 0; const auto& mesh : level.meshes()) {
    const std::string path = item("meshes", i++);
    require(!mesh.path().empty(), path, ".path is missing");
    require(std::none_of(mesh.path().begin(), mesh.path().end(),
                         [](unsigned char letter) { return letter < ' '; }),
            path, ".path holds a control character; separate folders with /, not \\");
    point(mesh.stretch(), path + ".stretch", true);
    point(mesh.offset(), path + ".offset", true);
    require(std::count(mesh.stretch().begin(), mesh.stretch().end(), 0.0F) == 0, path,
            ".stretch cannot be 0");
  }
  for (const auto& [name, boxes] :
       {std::pair{"boxes", &level.boxes()}, {"water", &level.water()}}) {
    for (int i = 0; i < boxes->size(); ++i) {
      point(boxes->Get(i).center(), item(name, i) + ".center", true);
      point(boxes->Get(i).size(), item(name, i) + ".size");
    }
  }
  for (int i = 0; const auto& spawn : level.spawns()) {
    point(spawn.position(), item("spawns", i++) + ".position");
  }
  for (int i = 0; const auto& platform : level.platforms()) {
    const std::string path = item("platforms", i++);
    point(platform.size(), path + ".size");
    require(platform.path_size() > 0, path, ".path needs a point, as in path { at: [0, 1, 0] }");
    for (int k = 0; k < platform.path_size(); ++k) {
      point(platform.path(k).at(), path + item(".path", k) + ".at");
    }
  }
  return first;
}

fs::path mesh_path(const schema::Level::Mesh& mesh, const fs::path& folder) {
  std::string path = mesh.path();
  std::replace(path.begin(), path.end(), '\\', '/');
  return folder / detail::path_from_utf8(path);
}

// The meshes' triangles and then the asset's own, so that cooking keeps the order and the hash.
Result<std::vector<Triangle>> all_triangles(const schema::Level& level, const fs::path& folder,
                                            const MeshLoader& load_mesh) {
  std::vector<Triangle> triangles;
  for (int i = 0; const auto& mesh : level.meshes()) {
    const std::string path = item("meshes", i++) + ".path: ";
    if (!load_mesh) {
      return Status::error(path + "this program reads no mesh files; cook the level first");
    }
    const auto part =
        load_mesh(mesh_path(mesh, folder),
                  {mesh.up() == schema::Level::Mesh::Z ? UpAxis::z : UpAxis::y, mesh.scale(),
                   vec3(mesh.stretch(), {1, 1, 1}), vec3(mesh.offset())});
    if (!part) return Status::error(path + part.status().message());
    if (triangles.size() + part->size() > max_triangles) {
      return Status::error(path + "the level passes " + std::to_string(max_triangles) +
                           " triangles");
    }
    triangles.insert(triangles.end(), part->begin(), part->end());
  }
  const Floats& own = level.triangles();
  const auto corner = [&](int at) { return Vec3{own[at], own[at + 1], own[at + 2]}; };
  triangles.reserve(triangles.size() + own.size() / 9);
  for (int i = 0; i < own.size(); i += 9) {
    triangles.push_back({corner(i), corner(i + 3), corner(i + 6)});
  }
  return triangles;
}

}  // namespace

Feature detail::level_feature() {
  Feature feature{.guid = "c3e87f21-6d0a4b95-b17e2a48-0f59d3c6",
                  .name = "Level",
                  .type = schema::Level::descriptor(),
                  .steps = {first_version},
                  .ranges = {{"meshes.scale", 1e-6, 1e6},
                             {"meshes.stretch", -1e6, 1e6},
                             {"spawns.yaw", -max_metres, max_metres},
                             {"platforms.period", 0, 86'400},
                             {"platforms.spin", -3600, 3600},
                             {"kill_height", -1.5 * max_metres, 1.5 * max_metres},
                             {"boxes.size", 0, 2 * max_metres},
                             {"water.size", 1e-6, 2 * max_metres},
                             {"platforms.size", 1e-6, 2 * max_metres}},
                  .check = check_level};
  for (const char* point : {"meshes.offset", "triangles", "boxes.center", "water.center",
                            "spawns.position", "platforms.path.at"}) {
    feature.ranges.push_back({point, -max_metres, max_metres});
  }
  return feature;
}

void detail::level_to_message(const LevelDef& def, schema::Level& level) {
  if (!def.name.empty()) level.set_name(def.name);
  set_triangles(def.triangles, level);
  for (const Box& box : def.water) {
    auto& water = *level.add_water();
    add(water.mutable_center(), box.center);
    add(water.mutable_size(), box.size);
  }
  for (const Spawn& spawn : def.spawns) {
    auto& entry = *level.add_spawns();
    add(entry.mutable_position(), spawn.position);
    entry.set_yaw(spawn.yaw);
  }
  for (const Platform& platform : def.platforms) {
    auto& entry = *level.add_platforms();
    add(entry.mutable_size(), platform.size);
    for (const Vec3 stop : platform.path) add(entry.add_path()->mutable_at(), stop);
    entry.set_period(platform.period);
    entry.set_spin(platform.spin);
    if (!platform.start_field.empty()) entry.set_start_field(platform.start_field);
    if (!platform.reverse_field.empty()) entry.set_reverse_field(platform.reverse_field);
    if (!platform.open_field.empty()) entry.set_open_field(platform.open_field);
  }
  if (def.kill_height) level.set_kill_height(*def.kill_height);
}

Result<LevelDef> detail::level_from_message(const schema::Level& level, const fs::path& folder,
                                            const MeshLoader& load_mesh) {
  auto triangles = all_triangles(level, folder, load_mesh);
  if (!triangles) return triangles.status();
  LevelDef def{.name = level.name(), .triangles = std::move(*triangles)};
  for (const auto& box : level.boxes()) add_box(def, {vec3(box.center()), vec3(box.size())});
  for (const auto& box : level.water()) def.water.push_back({vec3(box.center()), vec3(box.size())});
  for (const auto& spawn : level.spawns())
    def.spawns.push_back({vec3(spawn.position()), spawn.yaw()});
  for (const auto& entry : level.platforms()) {
    def.platforms.push_back({vec3(entry.size()),
                             {},
                             entry.period(),
                             entry.spin(),
                             entry.start_field(),
                             entry.reverse_field(),
                             entry.open_field()});
    for (const auto& stop : entry.path()) def.platforms.back().path.push_back(vec3(stop.at()));
  }
  if (level.has_kill_height()) def.kill_height = level.kill_height();
  return def;
}

Status detail::relocate_level(schema::Level& level, const fs::path& from, const fs::path& to,
                              const MeshLoader& load_mesh) {
  if (is_binary_asset(to)) {
    const auto triangles = all_triangles(level, from.parent_path(), load_mesh);
    if (!triangles) return triangles.status();
    level.clear_meshes();
    set_triangles(*triangles, level);
  }
  for (auto& mesh : *level.mutable_meshes()) {
    std::error_code error;
    const fs::path file = fs::absolute(mesh_path(mesh, from.parent_path()), error);
    const auto path = fs::proximate(file, fs::absolute(to, error).parent_path(), error);
    const std::u8string text = path.generic_u8string();
    mesh.set_path(std::string(text.begin(), text.end()));
  }
  return {};
}

Result<LevelDef> load_level(const fs::path& path, const MeshLoader& load_mesh) {
  schema::Level level;
  Result<LevelDef> def = LevelDef{};
  Status status = detail::expect_kind(path, detail::AssetKind::level);
  if (status) {
    status = detail::load_and_use(detail::builtin_registry(), path, level, [&] {
      def = detail::level_from_message(level, path.parent_path(), load_mesh);
      return def.status();
    });
  }
  if (!status) return status;
  if (def->name.empty())
    def->name = detail::shown_path(path.stem().stem()).substr(0, max_name_size);
  return def;
}

Status save_level(const fs::path& path, const LevelDef& level) {
  if (Status status = detail::expect_kind(path, detail::AssetKind::level); !status) return status;
  schema::Level message;
  detail::level_to_message(level, message);
  return save_asset(detail::builtin_registry(), path, message);
}

}  // namespace surefoot
