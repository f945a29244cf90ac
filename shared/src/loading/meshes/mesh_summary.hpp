// What can be said of a level's triangles at a glance.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "surefoot/mesh_level.hpp"

namespace surefoot::cli {

struct MeshSummary {
  double area = 0;
  double area_facing_y = 0;  // of the triangles that would be floors or ceilings with Y up
  double area_facing_z = 0;  // and with Z up
  float typical_edge = 0;
  Vec3 min;
  Vec3 max;

  bool looks_like_centimetres() const;
  bool looks_z_up() const;
};

MeshSummary summarize(std::span<const Triangle> triangles);

}  // namespace surefoot::cli
