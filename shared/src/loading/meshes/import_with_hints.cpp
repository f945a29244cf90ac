#include "shared/src/loading/meshes/import_with_hints.hpp"

#include <algorithm>
#include <cstdio>

#include "shared/src/files/files.hpp"
#include "shared/src/loading/meshes/mesh_summary.hpp"

namespace surefoot::cli {

// The advice suits both the options and a level asset's fields, which have the same names.
Result<std::vector<Triangle>> import_with_hints(const std::filesystem::path& path,
                                                const MeshOptions& options) {
  auto triangles = import_mesh(path, options);
  if (!triangles) return triangles;
  const MeshSummary summary = summarize(*triangles);
  const std::string file = detail::shown_path(path);
  const Vec3 size = summary.max - summary.min;
  if (options.scale == 1 && summary.looks_like_centimetres()) {
    std::fprintf(stderr,
                 "hint: %s is %.0f m across; if it is in centimetres, use --scale 0.01 "
                 "(in a level asset, scale: 0.01)\n",
                 file.c_str(), std::max({size.x, size.y, size.z}));
  }
  if (options.up == UpAxis::y && summary.looks_z_up()) {
    std::fprintf(stderr,
                 "hint: %s seems to stand on its side; if it is Z-up, use --up z "
                 "(in a level asset, up: Z)\n",
                 file.c_str());
  }
  const Naming seen = options.parts != nullptr ? options.parts->naming_seen : Naming::none;
  if (options.naming == Naming::none && seen != Naming::none) {
    std::fprintf(stderr,
                 "hint: %s has node names such as %s, which are not obeyed; to obey them, list it "
                 "in a level asset with naming: %s\n",
                 file.c_str(), seen == Naming::godot ? "Godot's -noimp and -col" : "Unreal's UCX_",
                 seen == Naming::godot ? "GODOT" : "UNREAL");
  }
  return triangles;
}

}  // namespace surefoot::cli
