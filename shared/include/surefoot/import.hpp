// Mesh files as triangles. Link surefoot::import. A game that ships cooked levels needs none of it.
#pragma once

#include <filesystem>
#include <vector>

#include "surefoot/mesh_level.hpp"

namespace surefoot {

/// Which of a file's axes points up.
enum class UpAxis {
  y,  ///< As in Surefoot and glTF.
  z,  ///< As in many modelling tools. The file's (x, y, z) becomes (x, z, -y).
};

/// How a mesh file is placed in the world. The steps apply in this order.
struct MeshOptions {
  UpAxis up = UpAxis::y;     ///< The file's up axis.
  double scale = 1;          ///< Metres in one of the file's units; above 0.
  Vec3 stretch = {1, 1, 1};  ///< A further factor along each world axis; -1 mirrors. Not 0.
  Vec3 offset = {};          ///< Where the file's origin goes, m.
};

/// The triangles of an OBJ, glTF 2 or GLB file of at most 1 GiB, in world space. Materials and
/// textures are never opened. It fails, naming the file and any line, on a damaged file, a number
/// that is not finite, no triangles or more than `max_triangles`.
Result<std::vector<Triangle>> import_mesh(const std::filesystem::path& path,
                                          const MeshOptions& options = {});

}  // namespace surefoot
