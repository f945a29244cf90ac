// The packed form of changes. These numbers are stored in users' files; docs/recordings.md has the
// layout, and a change to it needs a new step in the Recording feature.
#pragma once

#include <array>
#include <cstdint>

#include "surefoot/session.hpp"

namespace surefoot::detail {

/// A record's first byte. Kinds 0 to 5 are those of Change::Kind.
namespace tag {
inline constexpr unsigned kind_bits = 7;
inline constexpr unsigned track = 6;    // says whose changes a track number stands for
inline constexpr unsigned setting = 7;  // fills one of the slots for what is in force
inline constexpr unsigned filled = 8;
inline constexpr unsigned requests = 16;
inline constexpr unsigned contacts = 32;
inline constexpr unsigned tick_jump = 64;  // the tick is not the one after the track's last
inline constexpr unsigned other_setting = 128;
}  // namespace tag

static_assert(static_cast<int>(Change::Kind::moved) == 1 &&
              static_cast<int>(Change::Kind::removed) == 5);

/// Characters trail the world tick by different amounts, so a few settings are in use at once.
inline constexpr std::size_t setting_slots = 16;
inline constexpr std::size_t max_tracks = 1 << 16;
inline constexpr std::size_t max_recorded_contacts = 4096;
inline constexpr std::size_t max_block_words = 96;

/// How many words of each scope's block a recording holds.
struct BlockSizes {
  std::array<std::size_t, 4> words{};
  std::size_t& operator[](Scope scope) { return words[static_cast<std::size_t>(scope)]; }
  std::size_t operator[](Scope scope) const { return words[static_cast<std::size_t>(scope)]; }
};

inline bool has_move(Change::Kind kind) {
  return kind == Change::Kind::moved || kind == Change::Kind::replayed;
}

}  // namespace surefoot::detail
