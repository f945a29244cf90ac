// What a scene's nodes are for, by their extras and their names.
#pragma once

#include <string>
#include <vector>

#include "shared/src/import/gltf.hpp"

namespace surefoot::detail {

enum class Role { solid, hull, ignore, volume, water, marker, spawn };

struct NodeRole {
  Role role = Role::solid;
  const Json* extras = nullptr;  // set if they gave the role
};

/// The role of each node. Extras win over names.
std::vector<NodeRole> node_roles(const GltfFile& file, const std::vector<SceneNode>& nodes,
                                 Naming naming);

/// The engine that the first telling name is for.
Naming naming_seen(const std::vector<SceneNode>& nodes);

/// A property's key or value as a word of ours: in lower case, without spaces around it.
std::string keyword(Name text);

BadMesh in_node(const Json& node, const std::string& cause);

/// A node that is a volume, water, a marker or a spawn, in the file's own space.
struct PlaceNode {
  Name name;
  NodeRole role;
  Affine to_world{};
  std::vector<Vec3> corners;  // of its mesh, if it has one
};

void add_node_part(const PlaceNode& node, const MeshOptions& options, SceneParts& parts);

}  // namespace surefoot::detail
