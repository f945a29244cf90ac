#include "shared/src/files/files.hpp"
#include "shared/src/import/gltf.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t triangle_list = 4;
constexpr std::size_t triangle_fan = 6;
constexpr std::size_t max_vertices = 5 * max_triangles;

template <class T>
void append_bytes(std::string& bytes, T value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// A GLB with one node for each primitive, and only their positions and indices.
class ReducedGltf {
 public:
  explicit ReducedGltf(GltfFile& file) : file_(file) {}

  /// Returns how many triangles the primitive should give. With none it is left out.
  std::size_t add(const Json& primitive) {
    const std::size_t mode = member(primitive, "mode", triangle_list);
    const std::size_t positions = member(primitive["attributes"], "POSITION");
    const std::size_t indices = member(primitive, "indices", positions);
    const std::size_t corners = count_of(indices);
    if (corners < 3) return 0;
    if (mode == triangle_list && corners % 3 != 0) throw BadMesh("it ends in part of a triangle");
    vertices_ += count_of(positions);
    if (vertices_ > max_vertices || corners > 3 * max_triangles) throw too_many_triangles();

    Json reduced;
    reduced["mode"] = mode;
    reduced["attributes"]["POSITION"] = copy_accessor(positions, 3);
    if (primitive.contains("indices")) reduced["indices"] = copy_accessor(indices, 1);
    Json mesh;
    mesh["primitives"].push_back(std::move(reduced));
    Json node;
    node["mesh"] = push("meshes", std::move(mesh));
    children_.push_back(push("nodes", std::move(node)));
    return mode == triangle_list ? corners / 3 : corners - 2;
  }

  bool empty() const { return children_.empty(); }

  std::string finish() {
    Json top;
    top["children"] = children_;
    root_["scenes"][0]["nodes"][0] = push("nodes", std::move(top));
    root_["scene"] = 0;
    root_["asset"]["version"] = "2.0";
    root_["buffers"][0]["byteLength"] = binary_.size();
    std::string json = root_.dump();
    json.append((4 - json.size() % 4) % 4, ' ');
    std::string glb = "glTF";
    append_bytes<std::uint32_t>(glb, 2);
    append_bytes<std::uint32_t>(glb, 28 + json.size() + binary_.size());
    append_bytes<std::uint32_t>(glb, json.size());
    glb.append("JSON").append(json);
    append_bytes<std::uint32_t>(glb, binary_.size());
    glb.append("BIN", 4).append(std::exchange(binary_, {}));
    return glb;
  }

 private:
  std::size_t count_of(std::size_t accessor) const {
    return member(file_.item("accessors", accessor), "count");
  }
  std::size_t type_of(std::size_t accessor) const {
    return member(file_.item("accessors", accessor), "componentType");
  }

  std::size_t push(const char* name, Json item) {
    root_[name].push_back(std::move(item));
    return root_[name].size() - 1;
  }

  std::size_t add_view(Name bytes, std::size_t stride = 0) {
    if (binary_.size() + bytes.size() > max_mesh_file_size) throw too_many_triangles();
    // Assimp wants room for a whole stride after the last element, which glTF does not promise.
    Json view;
    view["buffer"] = 0;
    view["byteOffset"] = binary_.size();
    view["byteLength"] = bytes.size() + stride;
    if (stride != 0) view["byteStride"] = stride;
    binary_.append(bytes).append(stride + 4 - (bytes.size() + stride) % 4, '\0');
    return push("bufferViews", std::move(view));
  }

  std::size_t copy_view(std::size_t index) {
    if (!views_.contains(index)) {
      const std::size_t stride = member(file_.item("bufferViews", index), "byteStride", 0);
      views_[index] = add_view(file_.view(index), stride & 0xFF);
    }
    return views_[index];
  }

  std::size_t add_accessor(std::size_t type, std::size_t count, std::size_t components,
                           std::size_t view, std::size_t offset = 0) {
    Json accessor;
    accessor["componentType"] = type;
    accessor["count"] = count;
    accessor["type"] = components == 1 ? "SCALAR" : "VEC3";
    accessor["bufferView"] = view;
    accessor["byteOffset"] = offset;
    return push("accessors", std::move(accessor));
  }

  std::size_t copy_accessor(std::size_t index, std::size_t components) {
    check_accessor(file_, index, components);
    if (accessors_.contains(index)) return accessors_[index];
    const Json& accessor = file_.item("accessors", index);
    const std::size_t type = type_of(index);
    const bool is_position = components == 3;
    if (!is_position && (type == gltf_float || accessor.value("normalized", false))) {
      throw BadMesh("its indices are not whole numbers");
    }
    if (accessor.contains("bufferView") && !accessor.contains("sparse") &&
        (type == gltf_float || !is_position)) {
      return accessors_[index] = add_accessor(type, count_of(index), components,
                                              copy_view(member(accessor, "bufferView")),
                                              member(accessor, "byteOffset", 0));
    }
    std::string plain;
    for (const double number : read_accessor(file_, index, components)) {
      if (is_position) {
        append_bytes(plain, static_cast<float>(number));
      } else {
        append_bytes(plain, static_cast<std::uint32_t>(static_cast<std::int64_t>(number)));
      }
    }
    return accessors_[index] = add_accessor(is_position ? gltf_float : gltf_uint, count_of(index),
                                            components, add_view(plain));
  }

  GltfFile& file_;
  Json root_;
  std::string binary_;
  std::vector<std::size_t> children_;
  std::map<std::size_t, std::size_t> views_;      // the original's index to ours
  std::map<std::size_t, std::size_t> accessors_;  // likewise
  std::size_t vertices_ = 0;
};

BadMesh in_mesh(const GltfFile& file, std::size_t mesh, const std::string& cause) {
  const Json& entry = file.item("meshes", mesh);
  const bool named = entry.contains("name") && entry["name"].is_string();
  return BadMesh("mesh " + std::to_string(mesh) +
                 (named ? " (" + printable(entry["name"].get<std::string>(), 60) + ")" : "") +
                 ": " + cause);
}

bool has_faces(const Json& primitive) {
  const std::size_t mode = member(primitive, "mode", triangle_list);
  return mode >= triangle_list && mode <= triangle_fan &&
         primitive.at("attributes").contains("POSITION");
}

// A primitive. Its triangles are here at once if they are Draco's, and otherwise come from Assimp.
struct Part {
  std::size_t mesh = 0;
  std::size_t expected = 0;
  std::vector<Triangle> triangles;
};

Part start_part(GltfFile& file, std::size_t mesh, const Json& primitive, ReducedGltf& reduced) try {
  if (!has_faces(primitive)) return {};
  const Json* packed = extension(primitive, "KHR_draco_mesh_compression");
  if (packed == nullptr) return {mesh, reduced.add(primitive)};
  const Json& positions = file.item("accessors", member(primitive["attributes"], "POSITION"));
  auto triangles = decode_draco(file.view(member(*packed, "bufferView")),
                                member(packed->at("attributes"), "POSITION"),
                                positions.value("normalized", false));
  return {mesh, triangles.size(), std::move(triangles)};
} catch (const BadMesh& bad) {
  throw in_mesh(file, mesh, bad.what());
}

}  // namespace

std::map<std::size_t, std::vector<Triangle>> decode_meshes(GltfFile& file,
                                                           const std::vector<MeshInstance>& uses) {
  std::map<std::size_t, std::size_t> use_counts;
  for (const MeshInstance& use : uses) ++use_counts[use.mesh];

  ReducedGltf reduced(file);
  std::vector<Part> parts;
  std::size_t total = 0;
  for (const auto& [mesh, times] : use_counts) {
    for (const Json& primitive : list(file.item("meshes", mesh), "primitives")) {
      Part part = start_part(file, mesh, primitive, reduced);
      total += part.expected * times;
      if (total > max_triangles) throw too_many_triangles();
      if (part.expected > 0) parts.push_back(std::move(part));
    }
  }
  std::vector<std::vector<Triangle>> decoded;
  if (!reduced.empty()) decoded = read_with_assimp(reduced.finish(), "glb");

  std::map<std::size_t, std::vector<Triangle>> meshes;
  auto next = decoded.begin();
  for (auto& [mesh, expected, triangles] : parts) {
    if (triangles.empty() && next != decoded.end()) triangles = std::move(*next++);
    // Assimp drops such faces with no error, which would leave a hole in the floor.
    if (triangles.size() != expected) {
      throw in_mesh(file, mesh, "an index names a vertex that does not exist");
    }
    for (const auto& [a, b, c] : triangles) {
      if (a * 0 + b * 0 + c * 0 != Vec3{}) throw in_mesh(file, mesh, "a vertex is NaN or infinite");
    }
    meshes[mesh].insert(meshes[mesh].end(), triangles.begin(), triangles.end());
    triangles = std::vector<Triangle>();
  }
  return meshes;
}

}  // namespace surefoot::detail
