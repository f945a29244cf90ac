// A level's surfaces, volumes and markers, as triangles to draw over it.
#pragma once

#include <vector>

#include "tools/playground/window/painter.hpp"

namespace surefoot::playground {

struct PlaceShape {
  Colour colour;
  std::vector<Triangle> triangles = {};
};

/// One for each colour that the level uses, in the order to draw them.
std::vector<PlaceShape> place_shapes(const LevelDef& level, bool show_markers);

}  // namespace surefoot::playground
