// A pose on the wire, coded as a change from an older copy.
#pragma once

#include "shared/src/protocol/bits.hpp"
#include "shared/src/sim/packed_pose.hpp"

namespace surefoot::detail {

/// More than `write_pose` can take, with an id, for a game with this many shown words.
constexpr std::size_t max_pose_bytes(std::size_t shown_words) {
  return 96 + (33 * shown_words + 7) / 8;
}

using PoseWriter = PieceWriter<8 * max_pose_bytes(max_shown_words)>;

inline constexpr std::array<std::uint32_t, max_shown_words> shown_zeros{};

/// What a pose is coded against: an earlier one of the same character, or all zeros.
struct Baseline {
  const PackedPose& pose;
  Tick age;  // between the two snapshots
  int tick_rate;
  const std::uint32_t* shown = shown_zeros.data();
};

/// Everything but the id. `shown` is the pose's shown words.
void write_pose(PoseWriter& out, const PackedPose& pose, const Baseline& baseline,
                std::span<const std::uint32_t> shown = {});
PackedPose read_pose(BitReader& in, const Baseline& baseline, std::span<std::uint32_t> shown = {});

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
/// In place of the usual baseline's age: every slot is skipped, and has no code.
inline constexpr int all_skipped = (1 << baseline_age_bits) - 1;
inline constexpr int slot_count_bits = 11;
inline constexpr int id_order = 7;
inline constexpr std::size_t max_view_slots = 1024;

}  // namespace surefoot::detail
