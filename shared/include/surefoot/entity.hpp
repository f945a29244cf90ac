// Entities, such as rockets and pickups, and what hooks learn of and do to other characters.
#pragma once

#include <array>
#include <string>

#include "surefoot/move.hpp"

namespace surefoot {

/// The most entities that one character has at a time.
inline constexpr std::size_t max_owned_entities = 32;
/// The server can spawn entities of its own until it has this many.
inline constexpr std::size_t max_server_entities = 16384;
/// The most events that a move's entities emit together, or one of the server's in a tick. Later
/// ones are dropped.
inline constexpr std::size_t max_entity_events = 32;
/// The most effects that a move and its entities apply to others, or one of the server's entities
/// in a tick. Later ones are dropped.
inline constexpr std::size_t max_move_hits = 256;

/// A small thing that a hook runs each tick.
struct Entity {
  EntityId id{};             ///< Which one it is.
  KindId kind{};             ///< What it is.
  CharacterId maker{};       ///< The character that spawned it, who may be gone; or zero.
  Vec3 position;             ///< Its centre, m.
  Vec3 velocity;             ///< In m/s.
  std::int32_t age = 0;      ///< How many ticks it has run.
  EntityValues fields = {};  ///< Those of its kind. Other players get only the shown ones.
};

namespace detail {
struct EntityList;
}

/// One character's entities. They are predicted, compared and corrected with its state.
class Entities {
 public:
  /// None yet. The owner's id goes into the ids of those to come.
  explicit Entities(CharacterId owner = CharacterId{1}) : owner_(owner) {}
  /// Copies, at the cost of the live ones alone.
  Entities(const Entities& other) { *this = other; }
  /// Copies, at the cost of the live ones alone.
  Entities& operator=(const Entities& other);
  /// Nothing is held elsewhere.
  ~Entities() = default;

  /// The live ones, oldest first.
  std::span<const Entity> all() const { return {list_.data(), count_}; }
  /// How many the character has spawned in all.
  std::uint32_t spawned() const { return spawned_; }
  /// True if both have the same bits.
  bool operator==(const Entities& other) const;

 private:
  friend struct detail::EntityList;
  CharacterId owner_{};
  std::uint32_t spawned_ = 0;
  std::size_t count_ = 0;
  std::array<Entity, max_owned_entities> list_;
};

/// Another character, as the player saw it when making the move.
struct Seen {
  CharacterId character{};        ///< Who it is.
  Capsule capsule;                ///< Where it is, and its size.
  Vec3 velocity;                  ///< In m/s, to the nearest 0.5.
  float yaw = 0;                  ///< Degrees, to the nearest 1.4.
  float pitch = 0;                ///< Degrees, to the nearest 1.4.
  ModeId mode{};                  ///< What it is doing.
  Stance stance = Stance::stand;  ///< How tall it is.
  State shown = {};               ///< Holds the game's state fields that were declared as shown.
};

/// What can stop a trace.
enum class Against {
  everything,  ///< The level and the other characters.
  level,       ///< The level alone, with its platforms and added bodies.
};

/// A ray, or a ball that is moved along a line.
struct Cast {
  Vec3 origin;                            ///< Where it starts.
  Vec3 delta;                             ///< How far it goes.
  float radius = 0;                       ///< Of the ball, up to 10 m; zero for a ray.
  Against against = Against::everything;  ///< What can stop it.
};

/// The first thing that a trace or a moving entity meets.
struct Impact {
  float fraction = 0;  ///< The share of the way that was free, 0 to 1.
  Vec3 point;          ///< The contact, in the world.
  Vec3 normal;         ///< A unit vector out of what was hit.
  /// The character that was hit, or null for the level. It lasts until the next trace or move.
  const Seen* other = nullptr;
  BodyId body{};        ///< The platform or added body that was hit, or zero.
  SurfaceId surface{};  ///< What the level is made of there.
};

/// The point of a capsule that is nearest to `point`, which is `point` itself if that is inside.
Vec3 nearest_point(const Capsule& capsule, Vec3 point);

/// Something that an entity's hook emitted.
struct EntityEvent {
  EntityId entity{};  ///< Whose it is.
  KindId kind{};      ///< The entity's kind.
  Vec3 position;      ///< Where the entity was.
  StepEvent event;    ///< What happened.
};

/// An effect that a hook applied to another character.
struct AppliedEffect {
  EntityId entity{};     ///< The entity whose hook it was; zero for a character's own.
  KindId kind{};         ///< That entity's kind.
  Vec3 position;         ///< Where that entity was, or the character's feet.
  CharacterId victim{};  ///< Whom it is for.
  Effect effect;         ///< What is done.
};

/// What a step asks of the world beyond its own character. Only the server acts on `hits`.
struct StepOutputs {
  std::size_t event_count = 0;                        ///< How many events there were.
  std::size_t hit_count = 0;                          ///< How many hits there were.
  std::array<EntityEvent, max_entity_events> events;  ///< The first `event_count`, in order.
  std::array<AppliedEffect, max_move_hits> hits;      ///< The first `hit_count`, in order.
};

/// The entities in which two sets differ, with both values, as in "rocket 3: position: (0, 1, 2)
/// and (0, 1, 3); rocket 4: live and missing". Empty if they are the same.
std::string differences(const Rules& rules, const Entities& a, const Entities& b);

}  // namespace surefoot
