// What a character's state remembers of a level's surfaces and volumes.
#pragma once

#include <algorithm>

#include "surefoot/move.hpp"

namespace surefoot::detail {

namespace place_fields {
/// What the character stands on. It changes together with `field::base`.
inline constexpr StateField<SurfaceId> surface{28};
/// The volumes that it is in, 16 bits each, in order. Comparing them with where it is now gives the
/// events, so a replay or an edit neither repeats nor loses one.
inline constexpr std::array<StateField<std::int64_t>, 2> volumes{{{29}, {31}}};
/// The id of the ladder that it holds; negative if it faces against `Ladder::normal`.
inline constexpr StateField<std::int32_t> ladder{33};
}  // namespace place_fields

/// Declares those fields, the ladder's mode and tuning, and the volumes' events.
void add_places(Rules& rules);

inline bool contains(const VolumeList& list, VolumeId id) {
  return std::ranges::find(list, id) != list.end();
}

}  // namespace surefoot::detail
