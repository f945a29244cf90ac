// What `make_level` refuses.
#pragma once

#include <string>

#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {

/// No point of a level is farther out on any axis, m.
inline constexpr float level_range = 100'000;
inline constexpr std::size_t max_name_bytes = 255;

inline constexpr const char* out_of_range =
    " is not finite, or lies over 100 km from the origin; check the scale";
inline constexpr const char* bad_size = " needs a size above 0 and up to 200 km on each axis";

bool is_size(Vec3 size);

Status check_level_def(const LevelDef& def, const Rules& rules);
/// Surfaces, the triangles that name them, volumes and markers.
Status check_places(const LevelDef& def, const Rules& rules);

/// The end of a sentence that begins with the volume's name. Empty if its numbers are in range.
std::string shape_fault(const Volume& volume);

/// Such as: volume 3 ("gate") needs a size.
Status named_fault(const char* kind, std::size_t index, Name name, const std::string& what);

}  // namespace surefoot::detail
