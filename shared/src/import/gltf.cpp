#include "shared/src/import/gltf.hpp"

#include <algorithm>
#include <set>

#include "shared/src/collision/hull.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/import/gltf_nodes.hpp"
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

BadMesh in_mesh(const GltfFile& file, std::size_t mesh, const BadMesh& bad) {
  const Name name = name_of(file.item("meshes", mesh));
  return BadMesh("mesh " + std::to_string(mesh) +
                 (name.empty() ? "" : " (" + printable(name, 60) + ")") + ": " + bad.what());
}

// Empty if the material is missing or damaged, which does no harm.
Name material_of(const GltfFile& file, const Json& primitive) {
  const auto materials = file.root().find("materials");
  const auto index = primitive.find("material");
  if (materials == file.root().end() || !materials->is_array() || index == primitive.end() ||
      !index->is_number()) {
    return {};
  }
  const auto at = index->get<double>();
  const bool exists = at >= 0 && at < static_cast<double>(materials->size());
  return exists ? name_of((*materials)[static_cast<std::size_t>(at)]) : Name();
}

struct MeshPiece {
  Primitive primitive;
  Name material;
};

// The meshes that the scene uses, each as its primitives that have faces.
struct UsedMeshes {
  std::map<std::size_t, std::vector<MeshPiece>> pieces;
  std::size_t triangle_count = 0;  // of all instances
};

UsedMeshes open_meshes(GltfFile& file, const std::vector<MeshInstance>& instances) {
  std::map<std::size_t, std::size_t> uses;
  for (const MeshInstance& instance : instances) ++uses[instance.mesh];
  UsedMeshes meshes;
  for (const auto& [mesh, times] : uses) {
    std::vector<MeshPiece>& pieces = meshes.pieces[mesh];
    if (mesh == no_index) continue;
    for (const Json& entry : list(file.item("meshes", mesh), "primitives")) {
      try {
        pieces.push_back({Primitive(file, entry), material_of(file, entry)});
      } catch (const BadMesh& bad) {
        throw in_mesh(file, mesh, bad);
      }
      const std::size_t count = pieces.back().primitive.triangle_count();
      meshes.triangle_count += count * times;
      if (meshes.triangle_count > max_triangles) throw too_many_triangles();
      if (count == 0) pieces.pop_back();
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

// Gathers a scene's instances into solid triangles and other parts.
class SceneBuilder {
 public:
  SceneBuilder(const UsedMeshes& meshes, const MeshOptions& options, SceneParts& parts)
      : meshes_(meshes), options_(options), parts_(parts) {
    solid_.reserve(meshes.triangle_count);
  }

  void add_solid(const MeshInstance& instance) {
    for (const auto& [primitive, material] : meshes_.pieces.at(instance.mesh)) {
      add_material(parts_, material, solid_.size(), primitive.triangle_count());
      append(primitive, instance.to_world, solid_);
    }
  }

  /// The whole hull gets the mesh's first material.
  void add_hull(const MeshInstance& instance) {
    const std::vector<MeshPiece>& pieces = meshes_.pieces.at(instance.mesh);
    if (pieces.empty()) return;
    const std::vector<Triangle> hull = convex_hull(corners_of(instance));
    if (solid_.size() + hull.size() > max_triangles) throw too_many_triangles();
    add_material(parts_, pieces.front().material, solid_.size(), hull.size());
    solid_.insert(solid_.end(), hull.begin(), hull.end());
  }

  void add_place(const MeshInstance& instance, const Json& node, const NodeRole& role) {
    add_node_part({name_of(node), role, instance.to_world, corners_of(instance)}, options_, parts_);
  }

  std::vector<Triangle> take_solid() { return std::move(solid_); }

 private:
  std::vector<Vec3> corners_of(const MeshInstance& instance) const {
    std::set<std::array<float, 3>> distinct;
    for (const MeshPiece& piece : meshes_.pieces.at(instance.mesh)) {
      for (std::size_t i = 0; i < piece.primitive.triangle_count(); ++i) {
        const Triangle triangle = piece.primitive.triangle(i);
        for (const Vec3 at : {triangle.a, triangle.b, triangle.c})
          distinct.insert({at.x, at.y, at.z});
        if (distinct.size() <= max_volume_points) continue;
        throw BadMesh("its mesh has more than " + std::to_string(max_volume_points) +
                      " corners; give it a simpler shape");
      }
    }
    std::vector<Vec3> corners;
    corners.reserve(distinct.size());
    for (const auto& [x, y, z] : distinct)
      corners.push_back(transformed(instance.to_world, {x, y, z}));
    return corners;
  }

  const UsedMeshes& meshes_;
  const MeshOptions& options_;
  SceneParts& parts_;
  std::vector<Triangle> solid_;
};

}  // namespace

std::vector<Triangle> read_gltf(Name bytes, const std::filesystem::path& folder,
                                const MeshOptions& options, SceneParts& parts) try {
  GltfFile file(bytes, folder);
  check_extensions(file);
  GltfScene scene = walk_scene(file);
  parts.naming_seen = naming_seen(scene.nodes);
  const std::vector<NodeRole> roles = node_roles(file, scene.nodes, options.naming);
  const auto role_of = [&](const MeshInstance& instance) {
    return instance.node == no_index ? Role::solid : roles[instance.node].role;
  };
  for (MeshInstance& instance : scene.instances) {
    const Role role = role_of(instance);
    if (role == Role::ignore || role == Role::marker || role == Role::spawn)
      instance.mesh = no_index;
  }

  const UsedMeshes meshes = open_meshes(file, scene.instances);
  SceneBuilder builder(meshes, options, parts);
  for (const MeshInstance& instance : scene.instances) {
    const Role role = role_of(instance);
    try {
      if (role == Role::solid) {
        builder.add_solid(instance);
      } else if (role == Role::hull) {
        builder.add_hull(instance);
      } else if (role != Role::ignore) {
        builder.add_place(instance, *scene.nodes[instance.node].json, roles[instance.node]);
      }
    } catch (const BadMesh& bad) {
      if (role == Role::solid) throw in_mesh(file, instance.mesh, bad);
      throw in_node(*scene.nodes[instance.node].json, bad.what());
    }
  }
  return builder.take_solid();
} catch (const Json::exception& error) {
  const Name said = error.what();
  throw BadMesh("not valid glTF:" + printable(said.substr(said.find(']') + 1)));
}

}  // namespace surefoot::detail
