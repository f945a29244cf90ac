// A character as other players get it: rounded to whole units. Its shown fields are kept apart.
#pragma once

#include <array>
#include <bit>

#include "shared/src/core/words.hpp"
#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

inline constexpr float position_unit = 0.01F;
inline constexpr float velocity_unit = 0.5F;
inline constexpr float size_unit = 0.001F;
inline constexpr float angle_unit = 360.0F / 256;

struct PackedPose {
  /// What seldom changes.
  struct Look {
    std::int32_t base = 0;
    std::array<std::uint16_t, 4> size{};  // the height in each stance, then the radius
    std::uint8_t mode = 0, stance = 0, teleports = 0;
    friend bool operator==(const Look& a, const Look& b) {
      return a.same_size(b) && a.base == b.base && a.mode == b.mode && a.stance == b.stance &&
             a.teleports == b.teleports;
    }
    // Comparing the arrays would call `memcmp`.
    bool same_size(const Look& other) const {
      return std::bit_cast<std::uint64_t>(size) == std::bit_cast<std::uint64_t>(other.size);
    }
  };

  CharacterId id{};
  std::array<std::int32_t, 3> position{};  // in the base's frame
  std::array<std::int16_t, 3> velocity{};
  std::int8_t yaw = 0, pitch = 0;
  std::uint8_t trail = 0;  // ticks by which the character's own tick is behind the snapshot's
  Look look;
  friend bool operator==(const PackedPose&, const PackedPose&) = default;
};

/// `tick` is the character's own. The pose is relative to `base`, if that is there.
PackedPose pack_pose(const WorldHistory& history, CharacterId id, const State& state,
                     const Capsule& capsule, Tick tick, Tick trail, BodyId base);

}  // namespace surefoot::detail
