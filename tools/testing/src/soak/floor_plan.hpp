// A level from above, as a small picture. It is made with the level's own queries, so it costs the
// same for any number of triangles, and works for a game's own collision.
#pragma once

#include <span>
#include <string>

#include "surefoot/move.hpp"

namespace surefoot::detail {

/// A rectangle of the ground, in metres.
struct Area {
  float x = 0, z = 0;  // its least corner
  float width = 0, depth = 0;
};

/// A BMP file with `pixels` along its longer side, and -Z at the top. The level is cut a little
/// over the nearest of `feet`, which takes off roofs and shows walls.
std::string floor_plan(const World& world, const Area& area, std::span<const Vec3> feet,
                       int pixels);

}  // namespace surefoot::detail
