// The built-in collision: triangles, water and moving platforms, from plain values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "surefoot/level.hpp"
#include "surefoot/rules.hpp"

namespace surefoot {

/// The most triangles in a level.
inline constexpr std::size_t max_triangles = 20'000'000;

/// A two-sided triangle. Degenerate and doubled ones are harmless.
struct Triangle {
  Vec3 a;  ///< A corner.
  Vec3 b;  ///< A corner.
  Vec3 c;  ///< A corner.
};

/// A box along the axes.
struct Box {
  Vec3 center;  ///< Its middle.
  Vec3 size;    ///< Its full extent along each axis.
};

/// A box that moves as a function of the tick and the world fields: a lift, a turntable or a door.
/// Platform `i` of a level is `BodyId{i + 1}`.
struct Platform {
  Vec3 size;               ///< Its full extent.
  std::vector<Vec3> path;  ///< Its centre goes along these points and back, at even speed.
  float period = 0;        ///< Seconds there and back. With 0 it stays at the first point.
  float spin = 0;          ///< Degrees a second about Y.
  /// Optional: an int64 world field. The platform then waits until that tick, and makes the trip
  /// one way only. It also waits while the field is 0.
  std::string start_field = {};
  /// Optional: a bool world field. While true, the path is taken from its far end.
  std::string reverse_field = {};
  /// Optional: a bool world field. While true, the platform is not there: an open door.
  std::string open_field = {};
};

/// A level as plain values, in metres, within 100 km of the origin.
struct LevelDef {
  std::string name = {};                  ///< Becomes `Level::name`.
  std::vector<Triangle> triangles = {};   ///< The fixed geometry.
  std::vector<Box> water = {};            ///< The top of each box is its surface.
  std::vector<Platform> platforms = {};   ///< The moving geometry.
  std::vector<Spawn> spawns = {};         ///< If empty, `make_level` finds some on open floor.
  std::optional<float> kill_height = {};  ///< By default, 50 m under the lowest point.
};

/// Adds a solid box to the fixed geometry, as 12 triangles.
void add_box(LevelDef& def, const Box& box);

/// Builds a level. `rules` supplies the world fields that platforms name. It fails, naming the
/// cause, on a level with no geometry, too many triangles or a number that is out of range.
Result<Level> make_level(LevelDef def, const Rules& rules = Rules());

/// The built-in course: stairs, ramps, a duct, a crawl gap, a drop, a pool and platforms.
LevelDef builtin_course();

}  // namespace surefoot
