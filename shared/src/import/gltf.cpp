#include "shared/src/import/gltf.hpp"

#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

// A required extension may change where the triangles are, so one that is not known to be handled
// or to concern only looks and sound is refused.
void check_extensions(const GltfFile& file) {
  constexpr std::array<Name, 17> harmless = {
      "draco_mesh_compression",
      "mesh_quantization",
      "mesh_gpu_instancing",
      "meshopt_compression",  // refused only if the geometry needs it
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

}  // namespace

std::vector<Triangle> read_gltf(Name bytes, const std::filesystem::path& folder) try {
  GltfFile file(bytes, folder);
  check_extensions(file);
  const auto instances = mesh_instances(file);
  auto meshes = decode_meshes(file, instances);
  std::vector<Triangle> triangles;
  for (const auto& [mesh, to_world] : instances) {
    for (const auto& [a, b, c] : meshes[mesh]) {
      triangles.push_back(
          {transformed(to_world, a), transformed(to_world, b), transformed(to_world, c)});
    }
  }
  return triangles;
} catch (const Json::exception& error) {
  const Name said = error.what();
  throw BadMesh("not valid glTF:" + printable(said.substr(said.find(']') + 1)));
}

}  // namespace surefoot::detail
