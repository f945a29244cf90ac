// A level's volumes and markers, on the report's maps.
#pragma once

#include <string>

#include "tools/testing/src/soak/floor_plan.hpp"

namespace surefoot::detail {

/// SVG for those that lie in `area`, at `scale` units to the metre. It draws at most 300 of each.
std::string places_svg(const Level& level, const Area& area, float scale);

/// A key for each kind that the level has.
std::string places_keys(const Level& level);

}  // namespace surefoot::detail
