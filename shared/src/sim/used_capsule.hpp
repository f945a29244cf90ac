// The size that a character's last step gave it, which a hook may have chosen.
#pragma once

#include "surefoot/move.hpp"

namespace surefoot::detail {

class UsedCapsule {
 public:
  /// Before any step.
  UsedCapsule() = default;
  UsedCapsule(const Capsule& used, const State& after)
      : radius_(used.radius), height_(used.height), stance_(after.get(field::stance)) {}

  /// The tuning gives the size until a step has run in the state's stance.
  Capsule around(const State& state, const Tuning& tuning) const {
    if (radius_ == 0 || state.get(field::stance) != stance_) return capsule_of(state, tuning);
    return {state.get(field::position), radius_, height_};
  }

 private:
  float radius_ = 0;
  float height_ = 0;
  Stance stance_ = Stance::stand;
};

}  // namespace surefoot::detail
