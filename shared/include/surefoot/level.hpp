// A level as movement sees it: a table of collision functions, and a hash that both ends compare.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "surefoot/fields.hpp"
#include "surefoot/math.hpp"
#include "surefoot/places.hpp"

namespace surefoot {

struct LevelDef;

/// All that collision may depend on.
struct Moment {
  Tick tick = 0;                      ///< Moving bodies are where this tick leaves them.
  int tick_rate = 60;                 ///< Ticks a second.
  const WorldState* world = nullptr;  ///< The world fields in force. Null reads as all zeros.
};

/// A capsule moved along a line.
struct Sweep {
  Capsule capsule;  ///< Where it starts.
  Vec3 delta;       ///< How far it goes.
  BodyId ignore{};  ///< A moving body to pass through, such as the one that carries it; or zero.
};

/// The first thing that a sweep or a ray meets.
struct Hit {
  float fraction = 0;   ///< The share of `delta` that is free, 0 to 1.
  Vec3 point;           ///< The contact, relative to the starting feet or the ray's origin.
  Vec3 normal;          ///< A unit vector from the contact towards the capsule's axis.
  Vec3 face_normal;     ///< Of the faces that meet at the contact, the one that points most upward.
  BodyId body{};        ///< What was hit.
  SurfaceId surface{};  ///< What it is made of there.
};

/// The deepest intrusion into a capsule.
struct Overlap {
  Vec3 normal;      ///< The unit direction in which the capsule gets out.
  float depth = 0;  ///< How far it must go, m.
  BodyId body{};    ///< What intrudes.
};

/// Where a moving body is.
struct Placement {
  Vec3 origin;    ///< The point that it turns about.
  float yaw = 0;  ///< Degrees about Y.
};

/// The queries that movement makes. Each must be a pure function of its arguments, give the same
/// bits on both ends, and be safe to call from several threads. Each returns false for "nothing".
struct Collision {
  /// Passed to each function.
  const void* user = nullptr;
  /// Required. A surface that the capsule starts on or in counts only if it moves further in.
  bool (*sweep)(const void* user, const Moment&, const Sweep&, Hit&) noexcept = nullptr;
  /// Required. The deepest overlap with the capsule.
  bool (*overlap)(const void* user, const Moment&, const Capsule&, Overlap&) noexcept = nullptr;
  /// Optional. A ray from `origin` to `origin + delta`; without it a thin sweep is used.
  bool (*ray)(const void* user, const Moment&, Vec3 origin, Vec3 delta, Hit&) noexcept = nullptr;
  /// Optional. True if the point is in water, giving the height of the surface above it.
  bool (*water)(const void* user, const Moment&, Vec3 point, float& surface_y) noexcept = nullptr;
  /// Optional. Where a moving body is; false if there is no such body.
  bool (*place)(const void* user, const Moment&, BodyId, Placement&) noexcept = nullptr;
  /// Optional. What a hit's surface does, or null. The answer must last as long as the level.
  const SurfaceInfo* (*surface)(const void* user, SurfaceId) noexcept = nullptr;
  /// Optional. What a volume does, or null. The answer must last as long as the level.
  const VolumeInfo* (*volume)(const void* user, VolumeId) noexcept = nullptr;
  /// Optional, with `volume`. Writes the volumes that the sweep touches, once each and in any
  /// order, and returns how many it wrote. If they do not all fit, it writes those entered first.
  /// The sweep may have no length.
  std::size_t (*crossings)(const void* user, const Moment&, const Sweep&,
                           std::span<Crossing>) noexcept = nullptr;
};

/// A level. Copies are cheap and share the geometry. Get one from `make_level`, or fill one in to
/// use your own engine's collision.
struct Level {
  std::string name;                      ///< What a server announces; at most 255 bytes.
  std::uint64_t hash = 0;                ///< Of all that affects movement. Not zero.
  Collision collision;                   ///< The geometry.
  float kill_height = -1000;             ///< Below this a character is out of the world.
  std::vector<Spawn> spawns;             ///< For the game to choose from; not part of the hash.
  std::shared_ptr<const void> owner;     ///< Optional: keeps `collision.user` alive.
  std::shared_ptr<const LevelDef> mesh;  ///< What `make_level` built it from; otherwise null.
  std::vector<Marker> markers = {};      ///< Named places, for the game and its hooks.
};

/// What a surface is and does. Null for zero, or an id that the level lacks.
const SurfaceInfo* surface_info(const Level& level, SurfaceId id);
/// What a volume is and does. Null for zero, or an id that the level lacks.
const VolumeInfo* volume_info(const Level& level, VolumeId id);
/// The surface with this name, in a level from `make_level`. Zero if there is none.
SurfaceId find_surface(const Level& level, Name name);

}  // namespace surefoot
