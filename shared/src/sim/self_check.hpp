// Finds state that hooks keep outside the declared fields, by running each move a second time.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "shared/src/sim/requests.hpp"

namespace surefoot::detail {

/// One character's. A move is rerun a few moves later, when any hidden state has moved on.
class SelfCheck {
 public:
  struct Failure {
    Tick tick = 0;
    std::string text;
  };

  /// Gives the first failure only.
  std::optional<Failure> add(const State& before, const OwnedMove& move, const World& world,
                             const State& after);
  /// Forgets the moves that wait, because the bodies that they ran among have changed since.
  void restart() { count_ = 0; }

 private:
  struct Saved {
    State before, after;
    OwnedMove move;
    Tuning tuning;
    WorldState world;
  };
  std::array<Saved, 4> saved_;
  std::size_t count_ = 0;
  bool failed_ = false;
};

}  // namespace surefoot::detail
