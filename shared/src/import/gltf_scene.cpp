#include <cmath>
#include <limits>
#include <span>

#include "shared/src/import/gltf.hpp"
#include "shared/src/import/gltf_accessor.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_instances = 5'000'000;
constexpr Affine identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

Affine product(const Affine& a, const Affine& b) {
  Affine result{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 4; ++column) {
      for (int k = 0; k < 3; ++k) result[row][column] += a[row][k] * b[k][column];
    }
    result[row][3] += a[row][3];
  }
  return result;
}

struct Parts {
  std::array<double, 3> translation{};
  std::array<double, 4> rotation{0, 0, 0, 1};
  std::array<double, 3> scale{1, 1, 1};
};

Affine composed(const Parts& parts) {
  const auto [x, y, z, w] = parts.rotation;
  const double square = x * x + y * y + z * z + w * w;
  const double s = square > 0 ? 2 / square : 0;
  Affine result = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                    {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                    {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) result[row][column] *= parts.scale[column];
    result[row][3] = parts.translation[row];
  }
  return result;
}

bool read_numbers(const Json& node, const char* key, std::span<double> numbers) {
  const Json& given = list(node, key);
  if (given.empty()) return false;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (given.size() != numbers.size() || !given[i].is_number()) {
      throw BadMesh("a node's \"" + std::string(key) + "\" needs " +
                    std::to_string(numbers.size()) + " numbers");
    }
    numbers[i] = given[i].get<double>();
  }
  return true;
}

Affine local_transform(const Json& node) {
  if (std::array<double, 16> columns{}; read_numbers(node, "matrix", columns)) {
    Affine result{};
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 4; ++column) result[row][column] = columns[4 * column + row];
    }
    return result;
  }
  Parts parts;
  read_numbers(node, "translation", parts.translation);
  read_numbers(node, "rotation", parts.rotation);
  read_numbers(node, "scale", parts.scale);
  return composed(parts);
}

// One for an ordinary node, and many for one that is instanced.
std::vector<Parts> copies_of(GltfFile& file, const Json& node) {
  const Json* instancing = extension(node, "EXT_mesh_gpu_instancing");
  if (instancing == nullptr) return {Parts{}};
  std::vector<Parts> copies;
  const Json& attributes = instancing->at("attributes");
  const auto fill = [&](const char* key, auto Parts::*part) {
    if (!attributes.contains(key)) return;
    const std::size_t size = (Parts{}.*part).size();
    const Accessor values(file, member(attributes, key), size);
    if (values.size() > max_instances) throw too_many_triangles();
    copies.resize(std::max(copies.size(), values.size()));
    for (std::size_t i = 0; i < values.size(); ++i) {
      for (std::size_t k = 0; k < size; ++k) (copies[i].*part)[k] = values.at(i, k);
    }
  };
  fill("TRANSLATION", &Parts::translation);
  fill("ROTATION", &Parts::rotation);
  fill("SCALE", &Parts::scale);
  return copies;
}

std::vector<std::size_t> root_nodes(const GltfFile& file) {
  std::vector<std::size_t> roots;
  if (!list(file.root(), "scenes").empty()) {
    for (const Json& node : list(file.item("scenes", member(file.root(), "scene", 0)), "nodes")) {
      roots.push_back(whole(node, "nodes"));
    }
    return roots;
  }
  const Json& nodes = list(file.root(), "nodes");
  std::vector<bool> is_child(nodes.size());
  for (const Json& node : nodes) {
    for (const Json& child : list(node, "children")) {
      if (const auto index = whole(child, "children"); index < nodes.size()) is_child[index] = true;
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!is_child[i]) roots.push_back(i);
  }
  return roots;
}

}  // namespace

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

Name name_of(const Json& object) {
  const auto name = object.find("name");
  return name != object.end() && name->is_string() ? Name(name->get_ref<const std::string&>())
                                                   : Name();
}

GltfScene walk_scene(GltfFile& file) {
  GltfScene scene;
  std::vector<bool> visited(list(file.root(), "nodes").size());
  if (visited.empty()) {
    for (std::size_t i = 0; i < list(file.root(), "meshes").size(); ++i) {
      scene.instances.push_back({i, identity});
    }
  }
  struct Waiting {
    std::size_t index;
    std::size_t parent;
    Affine parent_to_world;
  };
  std::vector<Waiting> queue;
  for (const std::size_t root : root_nodes(file)) queue.push_back({root, no_index, identity});
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [index, parent, parent_to_world] = queue[next];
    const Json& node = file.item("nodes", index);
    if (visited[index]) {
      throw BadMesh("nodes[" + std::to_string(index) + "] is in the scene twice, or in a cycle");
    }
    visited[index] = true;
    scene.nodes.push_back({&node, parent});
    const Affine to_world = product(parent_to_world, local_transform(node));
    if (node.contains("mesh")) {
      for (const Parts& copy : copies_of(file, node)) {
        if (scene.instances.size() >= max_instances) throw too_many_triangles();
        scene.instances.push_back({member(node, "mesh"), product(to_world, composed(copy)), next});
      }
    } else if (node.contains("extras")) {
      scene.instances.push_back({no_index, to_world, next});
    }
    for (const Json& child : list(node, "children")) {
      queue.push_back({whole(child, "children"), next, to_world});
    }
  }
  return scene;
}

}  // namespace surefoot::detail
