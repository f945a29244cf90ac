// glTF. Only what geometry needs is looked at, so a missing texture or a fault in a material does
// no harm. The scene is placed in arithmetic that every build repeats exactly.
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
  /// The bytes of a buffer view, unpacked if it has meshopt compression. They last as long as this.
  Name view(std::size_t index);
  /// Counts memory that is about to be filled from a shorter form, and refuses too much in all.
  void count_unpacked(std::size_t size);

 private:
  const std::string& buffer(std::size_t index);
  Name stored_bytes(const Json& range, std::size_t view_index);

  Json root_;
  std::filesystem::path folder_;
  std::map<std::size_t, std::string> buffers_;
  std::map<std::size_t, std::vector<char>> unpacked_views_;
  std::size_t unpacked_size_ = 0;
};

/// A count, offset or index.
std::size_t whole(const Json& value, const char* what);
/// The same as a member of an object. Without a fallback it is required.
std::size_t member(const Json& object, const char* key, std::optional<std::size_t> fallback = {});
/// A member that is an array; an empty one if it is absent.
const Json& list(const Json& object, const char* key);
/// An object's data for an extension, or null.
const Json* extension(const Json& object, const char* name);

/// Three rows of a matrix whose last column is the translation.
using Affine = std::array<std::array<double, 4>, 3>;

/// Refuses a result that a float cannot hold.
Vec3 transformed(const Affine& matrix, Vec3 at);

inline constexpr std::size_t no_index = static_cast<std::size_t>(-1);

struct SceneNode {
  const Json* json = nullptr;
  std::size_t parent = no_index;  // its place in `GltfScene::nodes`, which is before this one's
};

struct MeshInstance {
  std::size_t mesh = no_index;
  Affine to_world{};
  std::size_t node = no_index;  // in `GltfScene::nodes`; none in a file that has only meshes
};

/// The default scene, in the order of a walk from its roots.
struct GltfScene {
  std::vector<SceneNode> nodes;
  /// Each use of a mesh, and each node that has extras but no mesh.
  std::vector<MeshInstance> instances;
};

GltfScene walk_scene(GltfFile& file);

/// An object's name; empty if it has none.
Name name_of(const Json& object);

/// A Draco mesh's triangles, from the attribute with this id.
std::vector<Triangle> decode_draco(Name bytes, std::size_t position_id, bool normalized);

/// The bytes that a buffer view's meshopt extension, `layout`, says are packed in `bytes`.
std::vector<char> decode_meshopt(Name bytes, const Json& layout);

}  // namespace surefoot::detail
