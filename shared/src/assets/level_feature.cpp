// The level asset's versions, and the faults that its own text shows.
#include <algorithm>
#include <charconv>
#include <set>

#include "shared/src/assets/kinds.hpp"
#include "shared/src/assets/level_schema.hpp"
#include "shared/src/collision/level_checks.hpp"
#include "shared/src/files/files.hpp"

namespace surefoot::detail {
namespace {

constexpr double max_metres = 100'000;
constexpr double max_speed = 1000;

// Keeps the first fault. Each starts with the path of its field.
class LevelChecker {
 public:
  Status check(const schema::Level& level) {
    require(level.name().size() <= max_name_bytes, "name", " is longer than 255 bytes");
    limit("surfaces", level.surfaces_size(), max_surfaces);
    limit("volumes", level.volumes_size(), max_volumes);
    limit("markers", level.markers_size(), max_markers);
    if (!first_) return first_;

    for (int i = 0; const auto& entry : level.surfaces()) {
      const std::string path = list_item("surfaces", i++);
      surfaces_.insert(entry.name());
      scales(entry, path);
      optional_point(entry.carry(), path + ".carry");
    }
    geometry(level, "");
    for (int i = 0; const auto& entry : level.meshes()) mesh(entry, list_item("meshes", i++));
    for (int i = 0; const auto& entry : level.boxes()) box(entry, list_item("boxes", i++));
    for (int i = 0; const auto& entry : level.water()) {
      const std::string path = list_item("water", i++);
      require(!entry.has_surface(), path, ".surface is only for solid boxes; use a volume");
      box(entry, path);
    }
    for (int i = 0; const auto& entry : level.spawns()) {
      point(entry.position(), list_item("spawns", i++) + ".position");
    }
    for (int i = 0; const auto& entry : level.platforms()) {
      platform(entry, list_item("platforms", i++));
    }
    for (int i = 0; const auto& entry : level.volumes()) volume(entry, list_item("volumes", i++));
    for (int i = 0; const auto& entry : level.markers()) {
      point(entry.position(), list_item("markers", i++) + ".position");
    }
    return first_;
  }

 private:
  void require(bool holds, const std::string& path, Name cause) {
    if (first_ && !holds) first_ = Status::error(path + std::string(cause));
  }

  void limit(const char* list, std::size_t count, std::size_t most) {
    require(count <= most, list_item(list, static_cast<int>(most)),
            " is past the limit of " + std::to_string(most));
  }

  void point(const Floats& numbers, const std::string& path) {
    require(numbers.size() == 3, path, " needs three numbers, as in [1, 0, -2.5]");
  }

  void optional_point(const Floats& numbers, const std::string& path) {
    if (!numbers.empty()) point(numbers, path);
  }

  void surface(const std::string& name, const std::string& path) {
    if (surfaces_.contains(name)) return;
    require(false, path,
            ".surface is \"" + printable(name) + "\", which no entry of surfaces names");
  }

  template <class Entry>
  void scales(const Entry& entry, const std::string& path) {
    for (int i = 0; const auto& scale : entry.scale()) {
      require(!scale.field().empty() && scale.has_by(), path + list_item(".scale", i++),
              " needs a field and a factor, as in scale { field: \"gravity\" by: 0.5 }");
    }
  }

  template <class Entry>
  void geometry(const Entry& entry, const std::string& prefix) {
    require(entry.triangles_size() % 9 == 0, prefix + "triangles",
            " needs nine numbers for each triangle");
    const auto triangles = static_cast<std::uint64_t>(entry.triangles_size() / 9);
    for (int i = 0; const auto& run : entry.surface_runs()) {
      const std::string path = prefix + list_item("surface_runs", i++);
      surface(run.surface(), path);
      require(std::uint64_t{run.first()} + run.count() <= triangles, path,
              " reaches past the last of the triangles beside it");
    }
  }

  void mesh(const schema::Level::Mesh& entry, const std::string& path) {
    require(!entry.path().empty(), path, ".path is missing");
    require(std::ranges::none_of(entry.path(), [](unsigned char letter) { return letter < ' '; }),
            path, ".path holds a control character; separate folders with /, not \\");
    optional_point(entry.stretch(), path + ".stretch");
    optional_point(entry.offset(), path + ".offset");
    require(std::count(entry.stretch().begin(), entry.stretch().end(), 0.0F) == 0, path,
            ".stretch cannot be 0");
  }

  void box(const schema::Level::Box& entry, const std::string& path) {
    optional_point(entry.center(), path + ".center");
    point(entry.size(), path + ".size");
    if (!entry.surface().empty()) surface(entry.surface(), path);
  }

  void platform(const schema::Level::Platform& entry, const std::string& path) {
    if (entry.has_mesh()) mesh(entry.mesh(), path + ".mesh");
    if (entry.has_mesh() || entry.triangles_size() > 0) {
      require(entry.size().empty(), path, ".size cannot go with a mesh; give one or the other");
    } else {
      point(entry.size(), path + ".size");
    }
    geometry(entry, path + ".");
    if (!entry.surface().empty()) surface(entry.surface(), path);
    require(entry.path_size() > 0, path, ".path needs a point, as in path { at: [0, 1, 0] }");
    for (int i = 0; const auto& stop : entry.path()) {
      point(stop.at(), path + list_item(".path", i++) + ".at");
    }
  }

  void volume(const schema::Level::Volume& entry, const std::string& path) {
    optional_point(entry.center(), path + ".center");
    optional_point(entry.launch(), path + ".launch");
    if (entry.points().empty() || !entry.size().empty()) point(entry.size(), path + ".size");
    require(entry.points_size() % 3 == 0, path, ".points needs three numbers for each point");
    scales(entry, path);
  }

  Status first_;
  std::set<Name> surfaces_;
};

// Version 1 only added fields. It has a number so that an older program says why it cannot load
// such a level.
Status add_places(google::protobuf::Message&) { return {}; }

// N in a failure that starts "volume N", counted from 0. Otherwise -1.
int index_named(const std::string& failure, Name kind) {
  int number = 0;
  if (failure.starts_with(kind)) {
    std::from_chars(failure.data() + kind.size(), failure.data() + failure.size(), number);
  }
  return number - 1;
}

template <class Entry>
std::string scale_named(const Entry& entry, const std::string& failure) {
  for (int i = 0; i < entry.scale_size(); ++i) {
    for (const char* verb : {" scales \"", " must scale \""}) {
      if (failure.find(verb + entry.scale(i).field() + '"') != std::string::npos) {
        return list_item(".scale", i);
      }
    }
  }
  return {};
}

}  // namespace

Feature level_feature() {
  Feature feature{.guid = "c3e87f21-6d0a4b95-b17e2a48-0f59d3c6",
                  .name = "Level",
                  .type = schema::Level::descriptor(),
                  .steps = {first_version, add_places},
                  .ranges = {{"meshes.scale", 1e-6, 1e6},
                             {"meshes.stretch", -1e6, 1e6},
                             {"platforms.mesh.scale", 1e-6, 1e6},
                             {"platforms.mesh.stretch", -1e6, 1e6},
                             {"spawns.yaw", -max_metres, max_metres},
                             {"platforms.period", 0, 86'400},
                             {"platforms.spin", -3600, 3600},
                             {"kill_height", -1.5 * max_metres, 1.5 * max_metres},
                             {"boxes.size", 0, 2 * max_metres},
                             {"water.size", 1e-6, 2 * max_metres},
                             {"platforms.size", 1e-6, 2 * max_metres},
                             {"volumes.size", 0, 2 * max_metres},
                             {"volumes.launch", -max_speed, max_speed},
                             {"volumes.scale.by", -1e6, 1e6},
                             {"surfaces.carry", -max_speed, max_speed},
                             {"surfaces.scale.by", -1e6, 1e6}},
                  .check = [](const google::protobuf::Message& level) {
                    return LevelChecker().check(static_cast<const schema::Level&>(level));
                  }};
  for (const char* point :
       {"meshes.offset", "triangles", "boxes.center", "water.center", "spawns.position",
        "platforms.path.at", "platforms.mesh.offset", "platforms.triangles", "volumes.center",
        "volumes.points", "markers.position"}) {
    feature.ranges.push_back({point, -max_metres, max_metres});
  }
  return feature;
}

std::string with_field_path(const schema::Level& level, const std::string& failure) {
  std::string path;
  const auto names = [&](Name kind, const char* list, int size) {
    const int index = index_named(failure, kind);
    if (index < 0 || index >= size) return -1;
    path = list_item(list, index);
    return index;
  };
  names("marker ", "markers", level.markers_size());
  names("platform ", "platforms", level.platforms_size());
  if (const int i = names("surface ", "surfaces", level.surfaces_size()); i >= 0) {
    path += scale_named(level.surfaces(i), failure);
  }
  if (const int i = names("volume ", "volumes", level.volumes_size()); i >= 0) {
    const bool of_gate = failure.find(" teleports to \"") != std::string::npos;
    path += of_gate ? ".teleport_to" : scale_named(level.volumes(i), failure);
  }
  return path.empty() ? path : path + ": " + printable(failure, failure.size());
}

}  // namespace surefoot::detail
