// What the mesh readers share. Inside this library a bad file is thrown as a BadMesh, since the
// JSON parser throws too; import_mesh turns them all into a Status.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

#include "surefoot/import.hpp"

namespace surefoot::detail {

inline constexpr std::size_t max_mesh_file_size = std::size_t{1} << 30;

struct BadMesh : std::runtime_error {
  explicit BadMesh(const std::string& cause, std::size_t at_line = 0)
      : std::runtime_error(cause), line(at_line) {}
  std::size_t line;  // 0 if the format has none
};

inline BadMesh too_many_triangles() {
  return BadMesh("more than " + std::to_string(max_triangles) +
                 " triangles; export a simpler mesh for collision");
}

/// A point of the file, in the world.
Vec3 placed(Vec3 point, const MeshOptions& options);

/// Notes that `count` triangles from `first` on have this material. An empty name is none.
void add_material(SceneParts& parts, Name name, std::size_t first, std::size_t count);

/// Both give triangles in the file's own units, and fill in `parts` in the world's.
std::vector<Triangle> read_obj(Name text, SceneParts& parts);
/// `folder` is where the buffers' paths start.
std::vector<Triangle> read_gltf(Name bytes, const std::filesystem::path& folder,
                                const MeshOptions& options, SceneParts& parts);

}  // namespace surefoot::detail
