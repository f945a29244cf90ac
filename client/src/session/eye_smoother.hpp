// The eye of our own character: smooth over steps and changes of stance, and exact otherwise.
//
// Each move's rise is split in two. What a slope, a moving base or free flight accounts for reaches
// the eye at once. The rest is a jolt, which becomes an offset that a spring takes back to zero.
// It works tick by tick, so the frame rate does not change the eye's path.
#pragma once

#include <optional>

#include "surefoot/client.hpp"

namespace surefoot::detail {

class EyeSmoother {
 public:
  /// Takes a new move, which led from `before` to `after`. Only the size of `capsule` counts.
  /// Replayed moves are left out: the drawn feet, which the eye follows, ease a correction.
  void follow(const World& world, Tick tick, const State& before, const State& after,
              const Capsule& capsule);
  /// The eye over the drawn capsule, `behind` the newest move by this share of a tick.
  Eye eye(const Capsule& drawn, const State& newest, float behind) const;

 private:
  std::optional<std::int32_t> teleports_;  // as of the last move
  float rest_height_ = 0;                  // above the feet, with no offset
  float offset_ = 0;
  float offset_speed_ = 0;
  float height_change_ = 0;  // above the feet, in the last move
  float base_yaw_ = 0;
  float base_turn_ = 0;  // in the last move
};

}  // namespace surefoot::detail
