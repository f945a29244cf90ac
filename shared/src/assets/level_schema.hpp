// A level's parts, between plain values and the asset's messages.
#pragma once

#include <string>
#include <vector>

#include "proto/assets.pb.h"
#include "surefoot/import.hpp"

namespace surefoot::detail {

using Floats = google::protobuf::RepeatedField<float>;
using RunMessages = google::protobuf::RepeatedPtrField<schema::Level::SurfaceRun>;

/// Such as boxes[2].
inline std::string list_item(const char* list, int index) {
  return list + ("[" + std::to_string(index) + "]");
}

/// Triangles, and the surfaces that they have.
struct Geometry {
  std::vector<Triangle> triangles;
  std::vector<SurfaceRun> runs;
};

// The readers need a level that has passed its feature's check.
Vec3 read_vec3(const Floats& numbers, Vec3 absent = {});
/// Appends to `geometry`.
void read_geometry(const Floats& triangles, const RunMessages& runs, Geometry& geometry);
/// All but its geometry.
Platform read_platform(const schema::Level::Platform& entry);
/// Its water, spawns, surfaces, volumes and markers.
LevelDef read_places(const schema::Level& level);

/// Replaces what `numbers` and `entries` held.
void write_geometry(const std::vector<Triangle>& triangles, const std::vector<SurfaceRun>& runs,
                    Floats& numbers, RunMessages& entries);
/// Appends the water, spawns, surfaces, volumes and markers.
void write_places(const LevelDef& def, schema::Level& level);

/// Puts the path of a field, such as volumes[2].teleport_to, before a failure of `make_level`.
/// Empty if the asset itself does not list what the failure names.
std::string with_field_path(const schema::Level& level, const std::string& failure);

}  // namespace surefoot::detail
