// Plays a client's script again with no network, in step with the server, and compares the two.
#pragma once

#include <optional>

#include "shared/src/pilot/offline_run.hpp"
#include "surefoot/script.hpp"

namespace surefoot::detail {

/// The offline run takes the character's class and effects from the server's moves. The comparison
/// ends when the game edits or removes the character, or another player pushes it.
class ScriptCheck {
 public:
  /// The script starts with the move on `first_tick`, from `state`.
  ScriptCheck(const Script& script, const Rules& rules, Tick first_tick, const State& state)
      : pilot_(script.play()), offline_(rules, state), first_tick_(first_tick) {}

  /// Takes the server's changes to the character.
  void observe_server(const Change& change);

  std::uint64_t ticks_compared() const { return ticks_compared_; }
  /// The first tick after which the server's state was not the offline one.
  std::optional<Tick> first_difference() const { return first_difference_; }
  /// The farthest that the two were apart, m.
  float farthest() const { return farthest_; }

 private:
  Pilot pilot_;
  OfflineRun offline_;
  Tick first_tick_;
  bool ended_ = false;
  std::uint64_t ticks_compared_ = 0;
  std::optional<Tick> first_difference_;
  float farthest_ = 0;
};

}  // namespace surefoot::detail
