// Characters as they are drawn and shot at.
#pragma once

#include <optional>

#include "surefoot/move.hpp"

namespace surefoot {

/// A character as a player sees it.
struct Pose {
  CharacterId character{};        ///< Who it is.
  Capsule capsule;                ///< Where it is, and its size.
  Vec3 velocity;                  ///< In m/s; to the nearest 0.5 for other players.
  float yaw = 0;                  ///< Degrees; to the nearest 1.4 for other players.
  float pitch = 0;                ///< Degrees; to the nearest 1.4 for other players.
  ModeId mode{};                  ///< For animation.
  Stance stance = Stance::stand;  ///< For animation.
  BodyId base{};                  ///< The body that it is drawn relative to.
  State shown = {};               ///< Holds the game's fields that were declared as shown.
  ServerValues values = {};  ///< Its server fields: the shown ones, or all of our own character's.
};

/// A time between ticks.
struct Instant {
  Tick tick = 0;       ///< The tick before it.
  float fraction = 0;  ///< How far it is towards the next, 0 to 1.
};

/// Names what a player saw when making a move. Pass it to `rewind` at either end. Only `client` and
/// `tick` are for the game to read.
struct View {
  ClientId client{};           ///< Who saw it.
  Tick tick = 0;               ///< The move's tick.
  std::int64_t snapshot = 0;   ///< Opaque.
  std::uint32_t held = 0;      ///< Opaque.
  std::int32_t drawn = 0;      ///< Opaque.
  std::int32_t platforms = 0;  ///< Opaque.
  std::uint32_t changes = 0;   ///< Opaque.
};

/// A shot.
struct Ray {
  Vec3 origin;           ///< Where it starts.
  Vec3 direction;        ///< A unit vector.
  float range = 1000;    ///< How far it goes, m.
  CharacterId ignore{};  ///< The shooter.
};

/// What a shot hit.
struct RayHit {
  CharacterId character{};  ///< Zero if it hit the level.
  float distance = 0;       ///< From the origin, m.
  Vec3 point;               ///< Where it hit.
  BodyId body{};            ///< The platform or added body that it hit, or zero.
  SurfaceId surface{};      ///< What the level is made of there.
};

/// The first thing that the ray meets, among the poses' capsules and the level at `tick`.
std::optional<RayHit> raycast(const World& world, Tick tick, const Ray& ray,
                              std::span<const Pose> poses);

}  // namespace surefoot
