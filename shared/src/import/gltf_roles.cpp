#include <algorithm>
#include <set>

#include "shared/src/files/files.hpp"
#include "shared/src/import/gltf_nodes.hpp"

namespace surefoot::detail {
namespace {

struct NamedRole {
  Name name;
  Role role;
};

constexpr std::array<NamedRole, 5> property_roles = {{{"volume", Role::volume},
                                                      {"water", Role::water},
                                                      {"marker", Role::marker},
                                                      {"spawn", Role::spawn},
                                                      {"ignore", Role::ignore}}};

// Godot makes the last three into moving physics bodies, which are no part of a level.
constexpr std::array<NamedRole, 9> godot_suffixes = {{{"noimp", Role::ignore},
                                                      {"col", Role::solid},
                                                      {"colonly", Role::solid},
                                                      {"convcol", Role::hull},
                                                      {"convcolonly", Role::hull},
                                                      {"navmesh", Role::ignore},
                                                      {"rigid", Role::ignore},
                                                      {"vehicle", Role::ignore},
                                                      {"wheel", Role::ignore}}};

constexpr std::array<Name, 4> unreal_prefixes = {"UCX_", "UBX_", "USP_", "UCP_"};

// Takes off an ending such as the .001 that Blender gives to a copy.
Name without_number(Name name, char separator) {
  const std::size_t last = name.find_last_not_of("0123456789");
  const bool numbered = last != Name::npos && last + 1 < name.size() && name[last] == separator;
  return numbered ? name.substr(0, last) : name;
}

const NamedRole* godot_suffix(const SceneNode& node, Name separators = "-_$") {
  const Name name = without_number(name_of(*node.json), '.');
  const std::size_t separator = name.find_last_of(separators);
  if (separator == Name::npos) return nullptr;
  const std::string word = lower_case(name.substr(separator + 1));
  for (const NamedRole& suffix : godot_suffixes) {
    if (suffix.name == word) return &suffix;
  }
  return nullptr;
}

bool is_unreal_collider(Name name) {
  return std::ranges::any_of(unreal_prefixes, [&](Name start) { return name.starts_with(start); });
}

// In Godot only marked meshes collide. A scene that marks none is taken to be solid all over.
void obey_godot(const std::vector<SceneNode>& nodes, std::vector<NodeRole>& roles) {
  const bool marks_colliders = std::ranges::any_of(nodes, [](const SceneNode& node) {
    const NamedRole* suffix = godot_suffix(node);
    return suffix != nullptr && suffix->role != Role::ignore && node.json->contains("mesh");
  });
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (const NamedRole* suffix = godot_suffix(nodes[i])) {
      roles[i].role = suffix->role;
    } else if (marks_colliders) {
      roles[i].role = Role::ignore;
    }
  }
}

// UCX_Rock and UCX_Rock_01 both stand in for Rock, unless there is a Rock_01.
void obey_unreal(const std::vector<SceneNode>& nodes, std::vector<NodeRole>& roles) {
  std::set<Name> names;
  for (const SceneNode& node : nodes) names.insert(name_of(*node.json));
  std::set<Name> replaced;
  for (const Name name : names) {
    if (!is_unreal_collider(name)) continue;
    Name owner = name.substr(unreal_prefixes[0].size());
    for (const char separator : {'.', '_'}) {
      if (!names.contains(owner)) owner = without_number(owner, separator);
    }
    if (!owner.empty()) replaced.insert(owner);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (replaced.contains(name_of(*nodes[i].json))) roles[i].role = Role::ignore;
  }
}

std::optional<NodeRole> role_in_extras(const Json& owner, const Json& node) {
  const auto extras = owner.find("extras");
  if (extras == owner.end() || !extras->is_object()) return std::nullopt;
  for (const auto& property : extras->items()) {
    if (keyword(property.key()) != "surefoot") continue;
    const Json& value = property.value();
    const std::string word = value.is_string() ? keyword(value.get<std::string>()) : "";
    for (const NamedRole& known : property_roles) {
      if (known.name == word) return NodeRole{known.role, &*extras};
    }
    throw in_node(node, "its property \"surefoot\" is " +
                            (value.is_string() ? '"' + printable(word, 60) + '"' : "not text") +
                            ", and must be volume, water, marker, spawn or ignore");
  }
  return std::nullopt;
}

// Blender has a panel of custom properties for an object and another for its mesh.
std::optional<NodeRole> stated_role(const GltfFile& file, const Json& node) {
  const auto role = role_in_extras(node, node);
  if (role || !node.contains("mesh")) return role;
  return role_in_extras(file.item("meshes", member(node, "mesh")), node);
}

}  // namespace

std::string keyword(Name text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return lower_case(text.substr(0, text.find_last_not_of(' ') + 1));
}

BadMesh in_node(const Json& node, const std::string& cause) {
  const Name name = name_of(node);
  return BadMesh((name.empty() ? "a node with no name" : "node \"" + printable(name, 60) + '"') +
                 ": " + cause);
}

std::vector<NodeRole> node_roles(const GltfFile& file, const std::vector<SceneNode>& nodes,
                                 Naming naming) {
  std::vector<NodeRole> roles(nodes.size());
  if (naming == Naming::godot) obey_godot(nodes, roles);
  if (naming == Naming::unreal) obey_unreal(nodes, roles);

  std::vector<bool> removed(nodes.size());  // with all that is under it
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const SceneNode& node = nodes[i];
    if (node.parent != no_index && removed[node.parent]) {
      removed[i] = true;
      roles[i] = {Role::ignore};
    } else if (const auto stated = stated_role(file, *node.json)) {
      removed[i] = stated->role == Role::ignore;
      roles[i] = *stated;
    } else if (naming == Naming::godot) {
      const NamedRole* suffix = godot_suffix(node);
      removed[i] = suffix != nullptr && suffix->name == "noimp";
    }
  }
  return roles;
}

Naming naming_seen(const std::vector<SceneNode>& nodes) {
  for (const SceneNode& node : nodes) {
    if (is_unreal_collider(name_of(*node.json))) return Naming::unreal;
    // Names such as stone_col and front-wheel are common in scenes that never saw Godot.
    const NamedRole* suffix = godot_suffix(node, "-");
    if (suffix != nullptr && suffix->name != "wheel") return Naming::godot;
  }
  return Naming::none;
}

}  // namespace surefoot::detail
