// A pilot and its character with no network, one move at a time.
#pragma once

#include <memory>

#include "shared/src/sim/held_buttons.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot::detail {

class OfflineRun {
 public:
  OfflineRun(const Rules& rules, const State& state)
      : command_{.input = rules.initial<Scope::input>()}, state_(state) {
    if (has_entities(rules)) outputs_ = std::make_unique<StepOutputs>();
  }

  /// Asks the pilot for the move on this tick, and runs it.
  void run_move(const Pilot& pilot, const World& world, Tick tick, const Observer& observer = {},
                std::span<const Effect> effects = {});
  /// The pilot has made its last move.
  bool finished() const { return command_.last; }
  const State& state() const { return state_; }

 private:
  Command command_;
  State state_;
  HeldButtons held_buttons_;
  StepResult result_;
  Entities entities_;
  std::unique_ptr<StepOutputs> outputs_;  // null if the rules have no kinds of entity
};

}  // namespace surefoot::detail
