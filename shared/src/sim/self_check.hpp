// Finds state that hooks keep outside the declared fields, by running each move a second time.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "shared/src/movement/others.hpp"
#include "shared/src/sim/requests.hpp"

namespace surefoot::detail {

/// One character's. A move is rerun a few moves later, when any hidden state has moved on.
class SelfCheck {
 public:
  struct Failure {
    Tick tick = 0;
    std::string text;
  };

  /// Call it before a move. `entities` is null, here and below, if the rules have no kinds.
  void begin(const State& state, const Entities* entities);
  /// Call it after that move, with what its hooks were told. Gives the first failure only.
  std::optional<Failure> end(const OwnedMove& move, const Answers& answers, const World& world,
                             const State& state, const Entities* entities);
  /// Forgets the moves that wait, because the bodies that they ran among have changed since.
  void restart() { count_ = 0; }

 private:
  struct Saved {
    State before, after;
    std::vector<Entities> entities;  // none, or before and after
    Answers answers;
    OwnedMove move;
    Tuning tuning;
    WorldState world;
  };
  static std::optional<Failure> rerun(Saved& saved, World world, RepeatedOthers& others);

  std::array<Saved, 5> saved_;
  RepeatedOthers others_;
  std::size_t count_ = 0;
  bool failed_ = false;
};

}  // namespace surefoot::detail
