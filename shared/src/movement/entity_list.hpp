// Making, checking and listing entities, for the step and the sessions.
#pragma once

#include <optional>

#include "shared/src/core/rule_tables.hpp"
#include "surefoot/entity.hpp"

namespace surefoot::detail {

/// A character's entities are numbered from 1. The server's own have an owner of zero.
constexpr EntityId entity_id(CharacterId owner, std::uint32_t number) {
  return EntityId{std::uint64_t{static_cast<std::uint32_t>(owner)} << 32 | number};
}
constexpr CharacterId first_owner(EntityId id) {
  return CharacterId{static_cast<std::uint32_t>(static_cast<std::uint64_t>(id) >> 32)};
}
constexpr std::uint32_t number_of(EntityId id) { return static_cast<std::uint32_t>(id); }

/// With its kind's initial fields, and no id. Nothing if it would not be sane.
std::optional<Entity> new_entity(const RuleTables& rules, KindId kind, Vec3 position,
                                 Vec3 velocity);
/// Its kind is known, every number is finite, and its position and velocity are in range.
bool is_sane(const RuleTables& rules, const Entity& entity);
/// Zeroes the words that its kind, which must be known, does not declare. They are never sent.
void clear_unused(const RuleTables& rules, Entity& entity);

/// What changes an `Entities`.
struct EntityList {
  /// How far a list had come, for undoing the spawns that follow.
  struct Mark {
    std::size_t count = 0;
    std::uint32_t spawned = 0;
  };

  static CharacterId owner(const Entities& list) { return list.owner_; }
  static std::span<Entity> live(Entities& list) { return {list.list_.data(), list.count_}; }
  static Mark mark(const Entities& list) { return {list.count_, list.spawned_}; }
  static void go_back(Entities& list, Mark mark) {
    list.count_ = mark.count;
    list.spawned_ = mark.spawned;
  }
  /// Leaves none live.
  static void reset(Entities& list, CharacterId owner, std::uint32_t spawned) {
    list.owner_ = owner;
    go_back(list, {0, spawned});
  }
  /// Gives it the next id. Null if there is no room.
  static Entity* spawn(Entities& list, const Entity& entity);
  /// Adds one as it is. False if there is no room.
  static bool append(Entities& list, const Entity& entity);
  /// Removes the one at index n if bit n is set.
  static void remove(Entities& list, std::uint32_t indices);
};

}  // namespace surefoot::detail
