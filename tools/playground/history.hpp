// One character's recent states, for drawing it as it was.
#pragma once

#include <vector>

#include "surefoot/pose.hpp"
#include "surefoot/session.hpp"

namespace surefoot::playground {

/// Where a moving body is between two ticks. Nothing if it is not there.
std::optional<Placement> place_body(const World& world, BodyId body, Instant time);

class History {
 public:
  void observe(const Change& change);
  /// The pose at `time`, or at the nearest time held. A rider is carried on to where its platform
  /// is at `body_time`.
  std::optional<Pose> pose(const World& world, Instant time, Instant body_time) const;

 private:
  static constexpr Tick length = 4 * Tick{max_tick_rate};

  State& at(Tick tick) { return states_[static_cast<std::size_t>(tick % length)]; }
  const State& at(Tick tick) const { return states_[static_cast<std::size_t>(tick % length)]; }

  std::vector<State> states_ = std::vector<State>(length);
  CharacterId character_{};
  Tick oldest_ = 0, newest_ = 0;
};

}  // namespace surefoot::playground
