// An entity as other players get it: its rounded state on one tick, from which both ends work out
// the ticks that follow (dead reckoning).
#pragma once

#include <array>
#include <vector>

#include "shared/src/core/words.hpp"
#include "surefoot/entity.hpp"

namespace surefoot::detail {

/// A vector in whole units.
using Rounded = std::array<std::int32_t, 3>;

inline constexpr double entity_position_unit = 0.01;
inline constexpr double entity_velocity_unit = 1.0 / 128;
inline constexpr double entity_acceleration_unit = 1.0 / 32;

Rounded rounded(Vec3 value, double unit);
Vec3 unrounded(const Rounded& value, double unit);

struct Keyframe {
  EntityId id{};
  KindId kind{};
  CharacterId maker{};
  Tick tick = 0;
  std::int32_t age = 0;
  /// The keyframe before this one gives way to it over this many ticks; zero for a teleport.
  std::int32_t blend_ticks = 0;
  Rounded position{};
  Rounded velocity{};
  Rounded acceleration{};
  Rounded drift{};           // how fast it really moves, less its velocity: a hook may set either
  EntityValues fields = {};  // those that are not shown are zero

  friend bool operator==(const Keyframe&, const Keyframe&) = default;
};

/// Where it is, and its velocity, some ticks after the keyframe's. `ticks` may be negative.
Vec3 position_after(const Keyframe& key, double ticks, int tick_rate);
Vec3 velocity_after(const Keyframe& key, double ticks, int tick_rate);
/// Its position is the same on every tick.
bool is_at_rest(const Keyframe& key);
/// True if a step is far longer than this speed would give in this many seconds.
inline bool is_teleport(Vec3 step, float speed, float seconds) {
  return length(step) > 1 + 2 * speed * seconds;
}

/// The words of one kind's fields that other players get.
struct ShownWord {
  std::uint16_t slot = 0;
  bool blended = false;
  std::uint32_t initial = 0;
};

class ShownKinds {
 public:
  explicit ShownKinds(const Rules& rules);

  std::size_t count() const { return kinds_.size(); }
  /// The kind must be known.
  std::span<const ShownWord> words(KindId kind) const {
    return kinds_[static_cast<std::size_t>(kind)];
  }

 private:
  std::vector<std::vector<ShownWord>> kinds_;
};

}  // namespace surefoot::detail
