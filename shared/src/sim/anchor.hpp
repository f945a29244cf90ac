// Keeps a new character in its place on a moving body until its first move. Both ends work the
// place out in one go from the spawn, so they agree whenever that move is.
#pragma once

#include <optional>

#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

class Anchor {
 public:
  /// `base` is where the character's base was when it had this state.
  Anchor(const State& state, const Placement& base)
      : base_(base), position_(state.get(field::position)) {}

  /// Nothing if the character is not on a moving body on this tick.
  static std::optional<Anchor> of(const State& state, const WorldHistory& history, Tick tick) {
    Placement base;
    if (!history.place(state.get(field::base), tick, base)) return std::nullopt;
    return Anchor(state, base);
  }

  const Placement& base() const { return base_; }
  /// Puts the character where its base has carried it by this tick.
  void place(const WorldHistory& history, Tick tick, State& state) const {
    Placement now;
    if (!history.place(state.get(field::base), tick, now)) now = base_;
    const Vec3 arm = position_ - base_.origin;
    state.set(field::position,
              position_ + ((now.origin - base_.origin) + (turned(arm, now.yaw - base_.yaw) - arm)));
  }

 private:
  Placement base_;
  Vec3 position_;
};

}  // namespace surefoot::detail
