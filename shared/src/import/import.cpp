#include "surefoot/import.hpp"

#include <limits>

#include "shared/src/collision/level_checks.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/import/reader.hpp"

namespace surefoot {
namespace {

using detail::BadMesh;

Result<std::vector<Triangle>> read_triangles(const std::filesystem::path& path,
                                             const MeshOptions& options, SceneParts& parts) {
  auto bytes = detail::read_file(path, detail::max_mesh_file_size);
  if (!bytes) return bytes.status();
  if (bytes->starts_with("glTF"))
    return detail::read_gltf(*bytes, path.parent_path(), options, parts);
  if (bytes->empty()) throw BadMesh("the file is empty, so it holds no triangles");
  if (bytes->starts_with("version https://git-lfs")) {
    throw BadMesh("this is a Git LFS pointer, not the mesh; run git lfs pull");
  }
  const std::string extension = detail::lower_case(detail::shown_path(path.extension()));
  if (extension == ".glb") throw BadMesh("not a GLB file: it does not start with \"glTF\"");
  if (extension != ".obj" && extension != ".gltf") {
    throw BadMesh("a mesh must be an .obj, .gltf or .glb file; export it as one of those");
  }
  bytes = detail::decode_text(*bytes, detail::shown_path(path));
  if (!bytes) return bytes.status();
  if (extension == ".obj") return detail::read_obj(*bytes, parts);
  return detail::read_gltf(*bytes, path.parent_path(), options, parts);
}

bool has_places(const SceneParts& parts) {
  return !parts.water.empty() || !parts.spawns.empty() || !parts.volumes.empty() ||
         !parts.markers.empty();
}

}  // namespace

Vec3 detail::placed(Vec3 point, const MeshOptions& options) {
  const Vec3 at = options.up == UpAxis::z ? Vec3{point.x, point.z, -point.y} : point;
  const auto along = [&](float value, float stretch, float offset) {
    const double result = value * options.scale * stretch + offset;
    if (!(std::abs(result) <= std::numeric_limits<float>::max())) {
      throw BadMesh("a vertex is out of range once scaled and moved");
    }
    return static_cast<float>(result) + 0.0F;  // -0 becomes 0, so that both hash alike
  };
  return {along(at.x, options.stretch.x, options.offset.x),
          along(at.y, options.stretch.y, options.offset.y),
          along(at.z, options.stretch.z, options.offset.z)};
}

void detail::add_material(SceneParts& parts, Name name, std::size_t first, std::size_t count) {
  // No surface has a longer name, and a long one that is used many times would fill memory.
  if (name.empty() || name.size() > max_name_bytes || count == 0) return;
  std::vector<SurfaceRun>& runs = parts.materials;
  if (!runs.empty() && runs.back().surface == name &&
      runs.back().first + runs.back().count == first) {
    runs.back().count += count;
  } else {
    runs.push_back({std::string(name), first, count});
  }
}

Result<std::vector<Triangle>> import_mesh(const std::filesystem::path& path,
                                          const MeshOptions& options) try {
  if (!(options.scale > 0) || options.stretch.x == 0 || options.stretch.y == 0 ||
      options.stretch.z == 0) {
    throw BadMesh("the scale must be above 0, and no stretch may be 0");
  }
  SceneParts parts;
  auto triangles = read_triangles(path, options, parts);
  if (!triangles) return triangles;
  if (triangles->empty() && !(options.parts != nullptr && has_places(parts))) {
    throw BadMesh("it holds no triangles that are solid; points and lines make no floor");
  }
  for (auto& [a, b, c] : *triangles) {
    for (Vec3* corner : {&a, &b, &c}) *corner = detail::placed(*corner, options);
  }
  if (options.parts != nullptr) *options.parts = std::move(parts);
  return triangles;
} catch (const BadMesh& bad) {
  const std::string line = bad.line > 0 ? ":" + std::to_string(bad.line) : "";
  return Status::error(detail::shown_path(path) + line + ": " + bad.what());
} catch (const std::exception& error) {
  return detail::file_error(path, detail::printable(error.what()));
}

}  // namespace surefoot
