// glTF. Assimp decodes the primitives, from a copy of the file that holds nothing else, because it
// fails on missing textures and unknown extensions, misreads quantised positions, and trusts
// offsets. The scene is placed here, in arithmetic that every build repeats exactly.
#pragma once

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "shared/src/import/reader.hpp"

namespace surefoot::detail {

using Json = nlohmann::json;

/// A file's JSON, and its buffers, which are read only if geometry is in them.
class GltfFile {
 public:
  GltfFile(Name bytes, std::filesystem::path folder);
  const Json& root() const { return root_; }
  /// An entry of a top-level list, such as "nodes".
  const Json& item(const char* list, std::size_t index) const;
  /// The bytes of a buffer view.
  Name view(std::size_t index);

 private:
  const std::string& buffer(std::size_t index);

  Json root_;
  std::filesystem::path folder_;
  std::map<std::size_t, std::string> buffers_;
};

/// A count, offset or index.
std::size_t whole(const Json& value, const char* what);
/// The same as a member of an object. Without a fallback it is required.
std::size_t member(const Json& object, const char* key, std::optional<std::size_t> fallback = {});
/// A member that is an array; an empty one if it is absent.
const Json& list(const Json& object, const char* key);
/// An object's data for an extension, or null.
const Json* extension(const Json& object, const char* name);

inline constexpr std::size_t gltf_uint = 5125;
inline constexpr std::size_t gltf_float = 5126;

/// Refuses an accessor that has another number of components, or reaches outside its buffer view.
void check_accessor(GltfFile& file, std::size_t index, std::size_t components);
/// An accessor's numbers, whatever their type, with any sparse changes made.
std::vector<double> read_accessor(GltfFile& file, std::size_t index, std::size_t components);

/// Three rows of a matrix whose last column is the translation.
using Affine = std::array<std::array<double, 4>, 3>;

struct MeshInstance {
  std::size_t mesh = 0;
  Affine to_world{};
};

/// Each use of a mesh in the default scene, in the order of a walk from its roots.
std::vector<MeshInstance> mesh_instances(GltfFile& file);

/// A Draco mesh's triangles, from the attribute with this id.
std::vector<Triangle> decode_draco(Name bytes, std::size_t position_id, bool normalized);

/// The triangles of each mesh that is used, in its own space.
std::map<std::size_t, std::vector<Triangle>> decode_meshes(GltfFile& file,
                                                           const std::vector<MeshInstance>& uses);

}  // namespace surefoot::detail
