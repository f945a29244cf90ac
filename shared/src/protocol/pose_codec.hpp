// A character as other players get it: quantised, and coded as a change from an older copy.
#pragma once

#include <array>

#include "shared/src/movement/words.hpp"
#include "shared/src/protocol/bits.hpp"
#include "shared/src/protocol/schedule.hpp"

namespace surefoot::detail {

inline constexpr float position_unit = 0.01F;
inline constexpr float velocity_unit = 0.5F;
inline constexpr float size_unit = 0.001F;
inline constexpr float angle_unit = 360.0F / 256;
/// More than `write_pose` can take.
inline constexpr std::size_t max_pose_bytes = 128;

struct PackedPose {
  /// What seldom changes.
  struct Look {
    std::int32_t base = 0;
    std::array<std::uint16_t, 4> size{};  // the height in each stance, then the radius
    std::uint8_t mode = 0, stance = 0, teleports = 0;
    std::array<std::uint32_t, max_shown_words> shown{};
    friend bool operator==(const Look&, const Look&) = default;
  };

  CharacterId id{};
  std::array<std::int32_t, 3> position{};  // in the base's frame
  std::array<std::int16_t, 3> velocity{};
  std::int8_t yaw = 0, pitch = 0;
  std::uint8_t trail = 0;  // ticks by which the character's own tick is behind the snapshot's
  Look look;
  friend bool operator==(const PackedPose&, const PackedPose&) = default;
};

/// The state's words that travel in poses.
struct ShownWords {
  explicit ShownWords(const Rules& rules);
  std::array<std::uint16_t, max_shown_words> slots{};
  std::size_t count = 0;
};

/// `tick` is the character's own. The pose is relative to `base`, if that is there.
PackedPose pack_pose(const Stage& stage, const ShownWords& shown, CharacterId id,
                     const State& state, Tick tick, Tick trail, BodyId base);

/// What a pose is coded against: an earlier one of the same character, or all zeros.
struct Baseline {
  const PackedPose& pose;
  Tick age;  // between the two snapshots
  int tick_rate;
};

/// Everything but the id.
void write_pose(BitWriter& out, const PackedPose& pose, const Baseline& baseline);
PackedPose read_pose(BitReader& in, const Baseline& baseline);

/// How a snapshot marks each view slot. The commonest cases have the shortest codes.
struct SlotCode {
  std::uint64_t bits;
  int size;
};
inline constexpr SlotCode slot_usual{0b1, 1};     // a pose against the snapshot's usual baseline
inline constexpr SlotCode slot_skipped{0b00, 2};  // still in view, but it did not fit
inline constexpr SlotCode slot_older{0b010, 3};   // a baseline's age, then a pose against it
inline constexpr SlotCode slot_whole{0b0110, 4};  // an id, then a pose against zeros
inline constexpr SlotCode slot_empty{0b1110, 4};
inline constexpr int baseline_age_bits = 5;
inline constexpr int slot_count_bits = 11;
inline constexpr int id_order = 7;
inline constexpr std::size_t max_view_slots = 1024;

}  // namespace surefoot::detail
