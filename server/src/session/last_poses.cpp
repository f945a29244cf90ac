#include "server/src/session/last_poses.hpp"

#include <algorithm>

#include "shared/src/movement/builtins.hpp"

namespace surefoot::detail {

void LastPoses::begin_tick(bool sort) {
  by_x_.clear();
  if (!sort) return;
  for (std::uint32_t slot = 0; slot < ring_.ids().size(); ++slot) {
    if (ring_.ids()[slot] != CharacterId{}) by_x_.push_back({ring_.positions()[slot].x, slot});
  }
  std::ranges::sort(by_x_, {}, &Place::x);
}

void LastPoses::find(const Query& query, CharacterId self, const Viewer* viewer,
                     std::vector<Seen>& found) const {
  constexpr float margin = max_radius + 1;
  const Bounds reach = query.bounds().grown({margin, max_height + 1, margin});
  const auto consider = [&](std::size_t slot) {
    const Vec3 feet = ring_.positions()[slot];
    if (!reach.holds({feet, feet})) return;
    const CharacterId id = ring_.ids()[slot];
    // One who has gone since must not be given a pickup.
    const Character* const character = characters_.slots()[slot].get();
    if (id == self || character == nullptr || character->id() != id ||
        (viewer != nullptr && viewer->hides(id))) {
      return;
    }
    find_one(shown_, ring_.row(ring_.tick())[slot], feet, ring_.shown(ring_.tick(), slot), query,
             found);
  };
  if (by_x_.empty()) {
    for (std::size_t slot = 0; slot < ring_.ids().size(); ++slot) consider(slot);
    return;
  }
  for (auto place = std::ranges::lower_bound(by_x_, reach.low.x, {}, &Place::x);
       place != by_x_.end() && place->x <= reach.high.x; ++place) {
    consider(place->slot);
  }
}

}  // namespace surefoot::detail
