// Surfaces, volumes and markers, as hooks and collision tables see them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/math.hpp"

namespace surefoot {

/// A kind of ground, such as ice. Surface `i` of a level is `SurfaceId{i + 1}`; zero is plain.
enum class SurfaceId : std::int32_t {};
/// A region that is not solid. Volume `i` of a level is `VolumeId{i + 1}`; zero is none.
enum class VolumeId : std::int32_t {};

/// The most volumes in a level, and so the greatest id.
inline constexpr std::size_t max_volumes = 65'535;
/// The most volumes that a character is in at once. It enters a further one when there is room.
inline constexpr std::size_t max_volumes_inside = 8;

/// A place where characters start.
struct Spawn {
  Vec3 position;  ///< The feet.
  float yaw = 0;  ///< The facing, degrees.
};

/// A designer's note on a volume or a marker, for the game to read.
struct Property {
  std::string key;    ///< Not empty, and unique in its list.
  std::string value;  ///< Any text.
  /// True if both strings are the same.
  friend bool operator==(const Property&, const Property&) = default;
};

/// The value for this key, if there is one.
std::optional<Name> find_property(std::span<const Property> properties, Name key);

/// A named place: a gate's exit, a pickup or a team's spawn.
struct Marker {
  std::string name;                       ///< Several may share one, unless a gate names it.
  Vec3 position = {};                     ///< For an exit, the feet.
  float yaw = 0;                          ///< The facing, degrees.
  std::vector<Property> properties = {};  ///< For the game.
};

/// Multiplies a tuning field. The result is held to the field's range. A whole number is rounded,
/// and a bool turns false if `by` is 0.
struct Factor {
  std::uint16_t slot = 0;  ///< The `slot` of the field's handle.
  float by = 1;            ///< Finite.
};

/// What a surface does. It borrows from the level.
struct SurfaceInfo {
  Name name;                             ///< For the game, as for footsteps.
  std::span<const Factor> factors = {};  ///< For a character that stands on it.
  Vec3 carry = {};                       ///< The horizontal velocity that it carries at, m/s.
};

/// Where a ladder is. It is upright, and can be climbed from either side that is free.
struct Ladder {
  Vec3 foot;        ///< The middle of its lower end.
  Vec3 normal;      ///< A horizontal unit vector at right angles to its rungs.
  float depth = 0;  ///< Its full extent along `normal`, m.
};

/// What a volume does. It borrows from the level.
struct VolumeInfo {
  Name name;                                  ///< For the game.
  std::span<const Property> properties = {};  ///< For the game.
  std::span<const Factor> factors = {};       ///< For a character inside it.
  std::optional<Vec3> launch = {};            ///< The velocity that entering gives, m/s.
  std::optional<Spawn> exit = {};             ///< Where entering teleports to.
  bool kill = false;                          ///< Entering is as falling out of the world.
  std::optional<Ladder> ladder = {};          ///< Set if it can be climbed.
};

/// The part of a sweep during which the capsule touches a volume.
struct Crossing {
  VolumeId volume{};  ///< From 1 to `max_volumes`.
  float enter = 0;    ///< A share of the sweep; 0 if it starts inside.
  float leave = 1;    ///< A share of the sweep; 1 if it ends inside.
};

/// The volumes that a character is in, in the level's order.
struct VolumeList {
  std::array<VolumeId, max_volumes_inside> ids = {};  ///< The first `count` are in use.
  std::size_t count = 0;                              ///< How many there are.
  /// The first.
  const VolumeId* begin() const { return ids.data(); }
  /// Past the last.
  const VolumeId* end() const { return ids.data() + count; }
};

}  // namespace surefoot
