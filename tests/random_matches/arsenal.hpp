// The entities of a random match, and the hooks that ask about other characters.
#pragma once

#include <array>

#include "surefoot/step.hpp"

namespace surefoot::random_match {

/// Its hooks point at it, so it stays where it was made. Whatever they are told of other characters
/// ends up in a field, so that any difference between the ends' answers causes a correction.
struct Arsenal {
  explicit Arsenal(Rules& rules);
  Arsenal(const Arsenal&) = delete;
  Arsenal& operator=(const Arsenal&) = delete;

  /// By its number, a shot is a rocket, a rocket at the shooter's feet, or a ray.
  void fire(Step& step, std::uint32_t number) const;

  KindId rocket{};  ///< It ends only by emitting `exploded`, and may leave a drone.
  KindId drone{};   ///< It fills all 64 bytes, and beeps.
  KindId turret{};  ///< For the server. It fires rockets at whoever is nearest.
  EventId exploded{}, beeped{};
  EffectId knock{};  ///< Throws a character away from a point.
  EffectId swarm{};  ///< Spawns drones until there is no room.
  EntityField<std::int32_t> power;
  StateField<bool> watchful;  ///< It looks around on every move, and not only when it shoots.

 private:
  void watch(Step& step) const;
  void knock_back(Step& step) const;
  void release_swarm(Step& step) const;
  void fly(EntityStep& it) const;
  void explode(EntityStep& it) const;
  void hover(EntityStep& it) const;
  void guard(EntityStep& it) const;

  std::array<EntityField<std::int32_t>, 16> memory_;  // a drone's
  StateField<std::int32_t> sensed_;
  StateField<float> glow_;  // shown and blended
};

}  // namespace surefoot::random_match
