// Volumes, water, markers and spawns, from the nodes that stand for them.
#include <algorithm>
#include <cmath>

#include "shared/src/collision/bounds.hpp"
#include "shared/src/files/files.hpp"
#include "shared/src/files/numbers.hpp"
#include "shared/src/import/gltf_nodes.hpp"

namespace surefoot::detail {
namespace {

constexpr int max_property_depth = 8;
constexpr double max_property_number = 1e6;
constexpr Name scale_prefix = "scale.";

BadMesh bad_property(Name key, const std::string& cause) {
  return BadMesh("its property \"" + printable(key, 60) + "\" " + cause);
}

bool is_shallow(const Json& value, int levels) {
  if (!value.is_structured()) return true;
  return levels > 0 && std::all_of(value.begin(), value.end(), [&](const Json& inner) {
           return is_shallow(inner, levels - 1);
         });
}

std::string text_of(Name key, const Json& value) {
  if (!is_shallow(value, max_property_depth)) throw bad_property(key, "is nested too deeply");
  std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  if (text.size() > max_property_size) {
    throw bad_property(key, "is longer than " + std::to_string(max_property_size) + " bytes");
  }
  return text;
}

// An editor's field may be of text, whatever is typed into it.
float number_of(Name key, const Json& value) {
  double number = 0;
  if (!read_number(Name(keyword(text_of(key, value))), number) ||
      !(std::abs(number) <= max_property_number)) {
    throw bad_property(key, "must be one number, as in 2.5, of at most 1000000");
  }
  return static_cast<float>(number);
}

// Older releases of Blender have no booleans, and write 1 or 1.0.
bool flag_of(Name key, const Json& value) {
  const std::string word = keyword(text_of(key, value));
  if (word == "true" || word == "1" || word == "1.0") return true;
  if (word == "false" || word == "0" || word == "0.0") return false;
  throw bad_property(key, "must be true, false, 1 or 0");
}

// The yaw that faces this way, to a hundredth of a degree. It is part of the level's hash, and
// std::atan2 differs between libraries, so it is found by bisection.
float yaw_of(Vec3 facing) {
  if (horizontal(facing) == Vec3{}) return 0;
  int low = 0;
  for (int high = 18'000; low < high;) {
    const int middle = (low + high + 1) / 2;
    const float angle = (static_cast<float>(middle) - 0.5F) / 100;
    if (std::abs(facing.x) * cos_degrees(angle) + facing.z * sin_degrees(angle) >= 0) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return static_cast<float>(facing.x > 0 && low < 18'000 ? -low : low) / 100;
}

// A node as it stands in the world.
class PlacedNode {
 public:
  PlacedNode(const PlaceNode& node, const MeshOptions& options) : node_(node), options_(options) {}

  Vec3 origin() const { return placed(transformed(node_.to_world, {}), options_); }
  Vec3 up_axis() const { return direction(is_z_up() ? Vec3{0, 0, 1} : Vec3{0, 1, 0}); }
  float yaw() const { return yaw_of(direction(is_z_up() ? Vec3{0, 1, 0} : Vec3{0, 0, -1})); }

  /// With no mesh it is a cube from -1 to 1, as Blender draws an empty of that shape.
  std::vector<Vec3> corners() const {
    std::vector<Vec3> corners = node_.corners;
    for (int i = 0; i < 8 && node_.corners.empty(); ++i) {
      const auto side = [&](int bit) { return (i & bit) != 0 ? 1.0F : -1.0F; };
      corners.push_back(transformed(node_.to_world, {side(1), side(2), side(4)}));
    }
    for (Vec3& corner : corners) corner = placed(corner, options_);
    return corners;
  }

  Volume volume() const {
    Volume volume{.name = std::string(node_.name), .center = origin(), .points = corners()};
    for (Vec3& point : volume.points) point -= volume.center;
    for (const auto& property : node_.role.extras->items()) {
      const std::string& key = property.key();
      const Json& value = property.value();
      const std::string word = keyword(key);
      if (word == "launch") {
        volume.launch = up_axis() * number_of(key, value);
      } else if (word == "teleport_to") {
        volume.teleport_to = text_of(key, value);
      } else if (word == "kill") {
        volume.kill = flag_of(key, value);
      } else if (word == "ladder") {
        volume.ladder = flag_of(key, value);
      } else if (key.starts_with(scale_prefix)) {
        volume.scales.push_back({key.substr(scale_prefix.size()), number_of(key, value)});
      } else if (word != "surefoot") {
        volume.properties.push_back({key, text_of(key, value)});
      }
    }
    return volume;
  }

  Marker marker() const {
    Marker marker{std::string(node_.name), origin(), yaw()};
    for (const auto& property : node_.role.extras->items()) {
      if (keyword(property.key()) == "surefoot") continue;
      marker.properties.push_back({property.key(), text_of(property.key(), property.value())});
    }
    return marker;
  }

  Box water() const {
    Bounds bounds;
    for (const Vec3 corner : corners()) bounds.add(corner);
    const Vec3 size = bounds.high - bounds.low;
    if (size.x == 0 || size.y == 0 || size.z == 0) {
      throw BadMesh("water needs depth; model it as a box, not as its surface");
    }
    return {(bounds.low + bounds.high) * 0.5F, size};
  }

 private:
  bool is_z_up() const { return options_.up == UpAxis::z; }

  Vec3 direction(Vec3 axis) const {
    Affine turn = node_.to_world;
    for (auto& row : turn) row[3] = 0;
    return normalized(placed(transformed(turn, axis), {options_.up, 1, options_.stretch}));
  }

  const PlaceNode& node_;
  const MeshOptions& options_;
};

}  // namespace

void add_node_part(const PlaceNode& node, const MeshOptions& options, SceneParts& parts) {
  const PlacedNode in_world(node, options);
  const Role role = node.role.role;
  if (role == Role::water) parts.water.push_back(in_world.water());
  if (role == Role::spawn) parts.spawns.push_back({in_world.origin(), in_world.yaw()});

  // Water and spawns cannot hold properties, so one that has some is a volume or a marker as well.
  const std::size_t properties = node.role.extras->size() - 1;
  if (properties > max_properties) {
    throw BadMesh("it has more than " + std::to_string(max_properties) + " properties");
  }
  if (role == Role::volume || (role == Role::water && properties > 0)) {
    parts.volumes.push_back(in_world.volume());
  }
  if (role == Role::marker || (role == Role::spawn && properties > 0)) {
    parts.markers.push_back(in_world.marker());
  }
  if (parts.volumes.size() > max_volumes || parts.markers.size() > max_markers) {
    throw BadMesh("the scene has more than 65535 volumes, or more than 65535 markers");
  }
}

}  // namespace surefoot::detail
