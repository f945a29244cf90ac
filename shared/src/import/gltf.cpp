#include "shared/src/import/gltf.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "shared/src/files/files.hpp"
#include "shared/src/import/gltf_primitive.hpp"

namespace surefoot::detail {
namespace {

// A required extension may change where the triangles are, so one that is not known to be handled
// or to concern only looks and sound is refused.
void check_extensions(const GltfFile& file) {
  constexpr std::array<Name, 17> harmless = {"draco_mesh_compression",
                                             "mesh_quantization",
                                             "mesh_gpu_instancing",
                                             "meshopt_compression",
                                             "material",
                                             "texture",
                                             "light",
                                             "image",
                                             "technique",
                                             "shader",
                                             "animation",
                                             "audio",
                                             "xmp",
                                             "visibility",
                                             "selectability",
                                             "hoverability",
                                             "interactivity"};
  for (const Json& entry : list(file.root(), "extensionsRequired")) {
    const auto& name = entry.get_ref<const std::string&>();
    const std::string lower = lower_case(name);
    if (std::none_of(harmless.begin(), harmless.end(),
                     [&](Name word) { return lower.find(word) != std::string::npos; })) {
      throw BadMesh("it requires the extension " + printable(name, 60) +
                    ", which is not supported; export without it");
    }
  }
}

Vec3 transformed(const Affine& matrix, Vec3 at) {
  const auto along = [&](const std::array<double, 4>& row) {
    const double value = row[0] * at.x + row[1] * at.y + row[2] * at.z + row[3];
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) {
      throw BadMesh("a node's transform takes a vertex out of range");
    }
    return static_cast<float>(value);
  };
  return {along(matrix[0]), along(matrix[1]), along(matrix[2])};
}

BadMesh in_mesh(const GltfFile& file, std::size_t mesh, const BadMesh& bad) {
  const Json& entry = file.item("meshes", mesh);
  const bool named = entry.contains("name") && entry["name"].is_string();
  return BadMesh("mesh " + std::to_string(mesh) +
                 (named ? " (" + printable(entry["name"].get<std::string>(), 60) + ")" : "") +
                 ": " + bad.what());
}

// The meshes that the scene uses, each as its primitives that have faces.
struct UsedMeshes {
  std::map<std::size_t, std::vector<Primitive>> primitives;
  std::size_t triangle_count = 0;  // of all instances
};

UsedMeshes open_meshes(GltfFile& file, const std::vector<MeshInstance>& instances) {
  std::map<std::size_t, std::size_t> uses;
  for (const MeshInstance& instance : instances) ++uses[instance.mesh];
  UsedMeshes meshes;
  for (const auto& [mesh, times] : uses) {
    std::vector<Primitive>& primitives = meshes.primitives[mesh];
    for (const Json& entry : list(file.item("meshes", mesh), "primitives")) {
      try {
        primitives.emplace_back(file, entry);
      } catch (const BadMesh& bad) {
        throw in_mesh(file, mesh, bad);
      }
      meshes.triangle_count += primitives.back().triangle_count() * times;
      if (meshes.triangle_count > max_triangles) throw too_many_triangles();
      if (primitives.back().triangle_count() == 0) primitives.pop_back();
    }
  }
  return meshes;
}

void append(const Primitive& primitive, const Affine& to_world, std::vector<Triangle>& triangles) {
  for (std::size_t i = 0; i < primitive.triangle_count(); ++i) {
    const auto [a, b, c] = primitive.triangle(i);
    triangles.push_back(
        {transformed(to_world, a), transformed(to_world, b), transformed(to_world, c)});
  }
}

}  // namespace

std::vector<Triangle> read_gltf(Name bytes, const std::filesystem::path& folder) try {
  GltfFile file(bytes, folder);
  check_extensions(file);
  const std::vector<MeshInstance> instances = mesh_instances(file);
  const UsedMeshes meshes = open_meshes(file, instances);
  std::vector<Triangle> triangles;
  triangles.reserve(meshes.triangle_count);
  for (const MeshInstance& instance : instances) {
    try {
      for (const Primitive& primitive : meshes.primitives.at(instance.mesh)) {
        append(primitive, instance.to_world, triangles);
      }
    } catch (const BadMesh& bad) {
      throw in_mesh(file, instance.mesh, bad);
    }
  }
  return triangles;
} catch (const Json::exception& error) {
  const Name said = error.what();
  throw BadMesh("not valid glTF:" + printable(said.substr(said.find(']') + 1)));
}

}  // namespace surefoot::detail
