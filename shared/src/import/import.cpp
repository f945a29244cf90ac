#include "surefoot/import.hpp"

#include <limits>

#include "shared/src/files/files.hpp"
#include "shared/src/import/reader.hpp"

namespace surefoot {
namespace {

using detail::BadMesh;

void place(Vec3& corner, const MeshOptions& options) {
  const Vec3 at = options.up == UpAxis::z ? Vec3{corner.x, corner.z, -corner.y} : corner;
  const auto along = [&](float value, float stretch, float offset) {
    const double placed = value * options.scale * stretch + offset;
    if (!(std::abs(placed) <= std::numeric_limits<float>::max())) {
      throw BadMesh("a vertex is out of range once scaled and moved");
    }
    return static_cast<float>(placed) + 0.0F;  // -0 becomes 0, so that both hash alike
  };
  corner = {along(at.x, options.stretch.x, options.offset.x),
            along(at.y, options.stretch.y, options.offset.y),
            along(at.z, options.stretch.z, options.offset.z)};
}

Result<std::vector<Triangle>> read_triangles(const std::filesystem::path& path) {
  auto bytes = detail::read_file(path, detail::max_mesh_file_size);
  if (!bytes) return bytes.status();
  if (bytes->starts_with("glTF")) return detail::read_gltf(*bytes, path.parent_path());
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
  if (extension == ".obj") return detail::read_obj(*bytes);
  return detail::read_gltf(*bytes, path.parent_path());
}

}  // namespace

Result<std::vector<Triangle>> import_mesh(const std::filesystem::path& path,
                                          const MeshOptions& options) try {
  if (!(options.scale > 0) || options.stretch.x == 0 || options.stretch.y == 0 ||
      options.stretch.z == 0) {
    throw BadMesh("the scale must be above 0, and no stretch may be 0");
  }
  auto triangles = read_triangles(path);
  if (!triangles) return triangles;
  if (triangles->empty()) throw BadMesh("it holds no triangles; points and lines make no floor");
  for (auto& [a, b, c] : *triangles) {
    for (Vec3* corner : {&a, &b, &c}) place(*corner, options);
  }
  return triangles;
} catch (const BadMesh& bad) {
  const std::string line = bad.line > 0 ? ":" + std::to_string(bad.line) : "";
  return Status::error(detail::shown_path(path) + line + ": " + bad.what());
} catch (const std::exception& error) {
  return detail::file_error(path, detail::printable(error.what()));
}

}  // namespace surefoot
