// The built-in collision: triangles, water, platforms, surfaces and volumes, from plain values.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "surefoot/level.hpp"
#include "surefoot/rules.hpp"

namespace surefoot {

/// The most triangles in a level.
inline constexpr std::size_t max_triangles = 20'000'000;
/// The most surfaces in a level.
inline constexpr std::size_t max_surfaces = 1024;
/// The most markers in a level.
inline constexpr std::size_t max_markers = 65'535;
/// The most points in one volume.
inline constexpr std::size_t max_volume_points = 1024;
/// The most points in all of a level's volumes.
inline constexpr std::size_t max_level_volume_points = 524'288;
/// The most scales of one surface or volume.
inline constexpr std::size_t max_scales = 32;
/// The most properties of one volume or marker.
inline constexpr std::size_t max_properties = 64;
/// The most bytes in a property's value. A name or a key has at most 255.
inline constexpr std::size_t max_property_size = 4096;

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

/// Multiplies a tuning field, a game's own too. See `Factor`.
struct Scale {
  std::string field;  ///< The field's name.
  float by = 1;       ///< From -1e6 to 1e6; not negative if the field cannot be.
};

/// A kind of ground: ice, mud or a belt.
struct Surface {
  std::string name;                ///< Not empty, and unique among surfaces.
  std::vector<Scale> scales = {};  ///< For a character that stands on it.
  /// It carries a character at this velocity, up to 1000 m/s. Y must be 0: a belt follows its
  /// slope. On a platform it turns with the platform.
  Vec3 carry = {};
};

/// Gives a surface to a run of triangles. Where runs overlap, the later one wins.
struct SurfaceRun {
  std::string surface;    ///< The surface's name.
  std::size_t first = 0;  ///< The index of the first triangle.
  std::size_t count = 0;  ///< How many triangles.
};

/// A region that is not solid: a box at any rotation, or the convex hull of some points.
struct Volume {
  std::string name;  ///< Any; several may share one.
  Vec3 center = {};  ///< The box's middle, or the origin of `points`.
  Vec3 size = {};    ///< The box's full extent along each of its axes. Zero if it has `points`.
  float yaw = 0;     ///< Degrees about Y. It is turned by roll, then pitch, then yaw.
  float pitch = 0;   ///< Degrees about X.
  float roll = 0;    ///< Degrees about Z.
  /// In place of `size`. They are turned as the box would be, and must not all lie on one line.
  std::vector<Vec3> points = {};
  std::vector<Property> properties = {};  ///< For the game.
  std::vector<Scale> scales = {};         ///< For a character inside it.
  /// Entering sets this velocity, up to 1000 m/s. It does not turn with the volume.
  std::optional<Vec3> launch = {};
  std::string teleport_to = {};  ///< Entering teleports to the marker of this name.
  bool kill = false;             ///< Entering is as falling out of the world.
  bool ladder = false;           ///< Pushing at it climbs. It faces along its thinnest level axis.
};

/// A box or a mesh that moves as a function of the tick and the world fields: a lift, a turntable
/// or a door. Platform `i` of a level is `BodyId{i + 1}`.
struct Platform {
  Vec3 size;               ///< The box's full extent. Zero if it has `triangles`.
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
  /// In place of `size`: a mesh, such as a boat, whose origin follows the path.
  std::vector<Triangle> triangles = {};
  std::string surface = {};                   ///< Optional: the name of its surface.
  std::vector<SurfaceRun> surface_runs = {};  ///< For `triangles`. They win over `surface`.
};

/// A level as plain values, in metres, within 100 km of the origin.
struct LevelDef {
  std::string name = {};                      ///< Becomes `Level::name`.
  std::vector<Triangle> triangles = {};       ///< The fixed geometry.
  std::vector<Box> water = {};                ///< The top of each box is its surface.
  std::vector<Platform> platforms = {};       ///< The moving geometry.
  std::vector<Spawn> spawns = {};             ///< If empty, `make_level` finds some on open floor.
  std::optional<float> kill_height = {};      ///< By default, 50 m under the lowest point.
  std::vector<Surface> surfaces = {};         ///< The kinds of ground.
  std::vector<SurfaceRun> surface_runs = {};  ///< Which of `triangles` have which surface.
  std::vector<Volume> volumes = {};           ///< Where they overlap, this is their order.
  std::vector<Marker> markers = {};           ///< Becomes `Level::markers`.
};

/// Adds a solid box to the fixed geometry, as 12 triangles.
void add_box(LevelDef& def, const Box& box);
/// The same, with the surface of this name. An empty name gives it none.
void add_box(LevelDef& def, const Box& box, Name surface);

/// A volume's outside, in the level's coordinates and wound outward, for drawing. Empty if
/// `make_level` would refuse its shape.
std::vector<Triangle> volume_triangles(const Volume& volume);

/// Builds a level. `rules` supplies the world fields that platforms name, and the tuning fields
/// that scales name. It fails, naming the cause, on a level with no geometry, a count past its
/// limit, a number that is out of range, or an unknown surface, field or marker.
Result<Level> make_level(LevelDef def, const Rules& rules = Rules());

/// The built-in course: stairs, ramps, a duct, a crawl gap, a drop, a pool and platforms.
LevelDef builtin_course();

}  // namespace surefoot
