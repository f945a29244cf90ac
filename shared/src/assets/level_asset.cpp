// Loading, cooking and saving a level asset, with the mesh files that it names.
#include <algorithm>
#include <set>

#include "shared/src/assets/asset_file.hpp"
#include "shared/src/assets/kinds.hpp"
#include "shared/src/assets/level_schema.hpp"
#include "shared/src/collision/level_checks.hpp"
#include "shared/src/collision/places.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot {
namespace detail {
namespace {

namespace fs = std::filesystem;
using MeshMessage = schema::Level::Mesh;

fs::path mesh_path(const MeshMessage& mesh, const fs::path& folder) {
  std::string path = mesh.path();
  std::replace(path.begin(), path.end(), '\\', '/');
  return folder / path_from_utf8(path);
}

Naming naming_of(const MeshMessage& mesh) {
  if (mesh.naming() == MeshMessage::GODOT) return Naming::godot;
  return mesh.naming() == MeshMessage::UNREAL ? Naming::unreal : Naming::none;
}

template <class Parts>
void append_places(const Parts& from, LevelDef& to) {
  const auto append = [](const auto& more, auto& list) {
    list.insert(list.end(), more.begin(), more.end());
  };
  append(from.water, to.water);
  append(from.spawns, to.spawns);
  append(from.volumes, to.volumes);
  append(from.markers, to.markers);
}

// What a level holds once its mesh files have been read. Loading and cooking both take it from
// here, so a cooked level has the same order, and so the same hash.
struct Contents {
  Geometry fixed;  // the meshes' triangles and then the asset's own, without its boxes
  std::vector<Geometry> platforms;
  LevelDef scene_places;  // these follow the asset's own
};

class ContentsReader {
 public:
  ContentsReader(const schema::Level& level, fs::path folder, const MeshLoader& load_mesh)
      : level_(level), folder_(std::move(folder)), load_mesh_(load_mesh) {
    for (const auto& surface : level.surfaces()) surfaces_.insert(surface.name());
  }

  Result<Contents> read() {
    Contents contents;
    for (int i = 0; const auto& mesh : level_.meshes()) {
      const auto parts = add_mesh(mesh, list_item("meshes", i++), contents.fixed);
      if (!parts) return parts.status();
      append_places(*parts, contents.scene_places);
    }
    read_geometry(level_.triangles(), level_.surface_runs(), contents.fixed);
    for (int i = 0; const auto& platform : level_.platforms()) {
      const Status status = read_platform_geometry(platform, list_item("platforms", i++),
                                                   contents.platforms.emplace_back());
      if (!status) return status;
    }
    if (Status status = check_all_places(contents.scene_places); !status) return status;
    return contents;
  }

 private:
  Result<SceneParts> add_mesh(const MeshMessage& mesh, const std::string& field, Geometry& to) {
    const auto refuse = [&](const std::string& cause) {
      return Status::error(field + ".path: " + cause);
    };
    if (!load_mesh_) return refuse("this program reads no mesh files; cook the level first");
    SceneParts parts;
    const auto triangles =
        load_mesh_(mesh_path(mesh, folder_), {mesh.up() == MeshMessage::Z ? UpAxis::z : UpAxis::y,
                                              mesh.scale(), read_vec3(mesh.stretch(), {1, 1, 1}),
                                              read_vec3(mesh.offset()), naming_of(mesh), &parts});
    if (!triangles) return refuse(triangles.status().message());
    triangle_count_ += triangles->size();
    if (triangle_count_ > max_triangles) {
      return refuse("the level passes " + std::to_string(max_triangles) + " triangles");
    }
    for (const SurfaceRun& run : parts.materials) {
      if (!surfaces_.contains(run.surface)) continue;
      if (run.first > triangles->size() || run.count > triangles->size() - run.first) {
        return refuse("the loader gave a material to triangles that it did not return");
      }
      to.runs.push_back({run.surface, to.triangles.size() + run.first, run.count});
    }
    to.triangles.insert(to.triangles.end(), triangles->begin(), triangles->end());
    return parts;
  }

  Status read_platform_geometry(const schema::Level::Platform& platform, const std::string& field,
                                Geometry& to) {
    if (platform.has_mesh()) {
      const auto parts = add_mesh(platform.mesh(), field + ".mesh", to);
      if (!parts) return parts.status();
      if (!parts->water.empty() || !parts->spawns.empty() || !parts->volumes.empty() ||
          !parts->markers.empty()) {
        return Status::error(field +
                             ".mesh: the scene has volumes, water, markers or spawns, "
                             "which cannot move with a platform");
      }
    }
    read_geometry(platform.triangles(), platform.surface_runs(), to);
    return {};
  }

  // `make_level` would find the same faults, but knows no file or line.
  Status check_all_places(const LevelDef& scene_places) const {
    LevelDef places = read_places(level_);
    append_places(scene_places, places);
    if (places.surfaces.empty() && places.volumes.empty() && places.markers.empty()) return {};
    drop_game_scales(places);
    const Status status = check_places(places, Rules());
    if (status) return {};
    const std::string& cause = status.message();
    const std::string located = with_field_path(level_, cause);
    if (!located.empty()) return Status::error(located);
    return Status::error((level_.meshes().empty() ? "" : "meshes: ") +
                         printable(cause, cause.size()));
  }

  const schema::Level& level_;
  fs::path folder_;
  const MeshLoader& load_mesh_;
  std::set<Name> surfaces_;
  std::size_t triangle_count_ = 0;
};

Status take_in_meshes(schema::Level& level, const fs::path& folder, const MeshLoader& load_mesh) {
  const auto contents = ContentsReader(level, folder, load_mesh).read();
  if (!contents) return contents.status();
  const auto write = [](const Geometry& geometry, auto& entry) {
    write_geometry(geometry.triangles, geometry.runs, *entry.mutable_triangles(),
                   *entry.mutable_surface_runs());
  };
  level.clear_meshes();
  write(contents->fixed, level);
  write_places(contents->scene_places, level);
  for (std::size_t i = 0; auto& platform : *level.mutable_platforms()) {
    platform.clear_mesh();
    write(contents->platforms[i++], platform);
  }
  return {};
}

void relocate_mesh(MeshMessage& mesh, const fs::path& from, const fs::path& to) {
  std::error_code error;
  const fs::path file = fs::absolute(mesh_path(mesh, from.parent_path()), error);
  const auto path = fs::proximate(file, fs::absolute(to, error).parent_path(), error);
  const std::u8string text = path.generic_u8string();
  mesh.set_path(std::string(text.begin(), text.end()));
}

}  // namespace

void drop_game_scales(LevelDef& def) {
  const Rules built_in;
  const auto is_a_games = [&](const Scale& scale) {
    return find_tuning_field(built_in, scale.field) == nullptr;
  };
  for (Surface& surface : def.surfaces) std::erase_if(surface.scales, is_a_games);
  for (Volume& volume : def.volumes) std::erase_if(volume.scales, is_a_games);
}

Result<LevelDef> level_from_message(const schema::Level& level, const fs::path& folder,
                                    const MeshLoader& load_mesh) {
  auto contents = ContentsReader(level, folder, load_mesh).read();
  if (!contents) return contents.status();
  LevelDef def = read_places(level);
  append_places(contents->scene_places, def);
  def.name = level.name();
  def.triangles = std::move(contents->fixed.triangles);
  def.surface_runs = std::move(contents->fixed.runs);
  for (const auto& box : level.boxes()) {
    add_box(def, {read_vec3(box.center()), read_vec3(box.size())}, box.surface());
  }
  for (int i = 0; Geometry & geometry : contents->platforms) {
    Platform& platform = def.platforms.emplace_back(read_platform(level.platforms(i++)));
    platform.triangles = std::move(geometry.triangles);
    platform.surface_runs = std::move(geometry.runs);
  }
  if (level.has_kill_height()) def.kill_height = level.kill_height();
  return def;
}

Status locate_level_fault(const fs::path& path, const Status& failure) {
  const std::string& cause = failure.message();
  if (has_asset_extension(path) && !is_binary_asset(path)) {
    schema::Level level;
    std::string located;
    Status status = load_and_use(builtin_registry(), path, level, [&] {
      located = with_field_path(level, cause);
      return located.empty() ? Status{} : Status::error(located);
    });
    if (!located.empty()) return status;
  }
  return file_error(path, printable(cause, cause.size()));
}

Status relocate_level(schema::Level& level, const fs::path& from, const fs::path& to,
                      const MeshLoader& load_mesh) {
  if (is_binary_asset(to)) return take_in_meshes(level, from.parent_path(), load_mesh);
  for (auto& mesh : *level.mutable_meshes()) relocate_mesh(mesh, from, to);
  for (auto& platform : *level.mutable_platforms()) {
    if (platform.has_mesh()) relocate_mesh(*platform.mutable_mesh(), from, to);
  }
  return {};
}

}  // namespace detail

Result<LevelDef> load_level(const std::filesystem::path& path, const MeshLoader& load_mesh) {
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
  if (def->name.empty()) {
    def->name = detail::shown_path(path.stem().stem()).substr(0, detail::max_name_bytes);
  }
  return def;
}

Status save_level(const std::filesystem::path& path, const LevelDef& level) {
  if (Status status = detail::expect_kind(path, detail::AssetKind::level); !status) return status;
  schema::Level message;
  detail::level_to_message(level, message);
  return save_asset(detail::builtin_registry(), path, message);
}

}  // namespace surefoot
