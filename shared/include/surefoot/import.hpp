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

/// Whose names for a glTF scene's nodes are obeyed.
enum class Naming {
  none,    ///< Names mean nothing.
  godot,   ///< Suffixes such as -noimp and -colonly.
  unreal,  ///< Prefixes such as UCX_.
};

/// What a mesh file holds beside its solid triangles, in world space.
struct SceneParts {
  std::vector<SurfaceRun> materials = {};  ///< Which of the triangles have which material, by name.
  std::vector<Box> water = {};             ///< From nodes whose property `surefoot` is "water".
  std::vector<Spawn> spawns = {};          ///< Likewise, "spawn".
  std::vector<Volume> volumes = {};        ///< Likewise, "volume".
  std::vector<Marker> markers = {};        ///< Likewise, "marker".
  Naming naming_seen = Naming::none;       ///< The engine that the nodes' names seem to be for.
};

/// How a mesh file is read and placed in the world. The first four apply in this order.
struct MeshOptions {
  UpAxis up = UpAxis::y;         ///< The file's up axis.
  double scale = 1;              ///< Metres in one of the file's units; above 0.
  Vec3 stretch = {1, 1, 1};      ///< A further factor along each world axis; -1 mirrors. Not 0.
  Vec3 offset = {};              ///< Where the file's origin goes, m.
  Naming naming = Naming::none;  ///< Whose node names decide what is solid.
  /// Optional: receives the rest of the scene. `load_level` sets it, so a loader of your own that
  /// passes its options on to `import_mesh` loses nothing.
  SceneParts* parts = nullptr;
};

/// The solid triangles of an OBJ, glTF 2 or GLB file of at most 1 GiB, in world space. Material
/// libraries and textures are never opened. It fails, naming the file and any line or node, on a
/// damaged file, a number that is not finite, more than `max_triangles`, or no triangles and
/// nothing for `options.parts`.
Result<std::vector<Triangle>> import_mesh(const std::filesystem::path& path,
                                          const MeshOptions& options = {});

}  // namespace surefoot
