// The rules and levels of a random match: a small game that makes each promise observable.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "surefoot/level.hpp"
#include "surefoot/rules.hpp"
#include "tests/random_matches/arsenal.hpp"

namespace surefoot::random_match {

/// Its hooks point at it, so it stays where it was made. Use it as a constant.
struct TestGame {
  /// An outcome names only its request's kind. A player never has two of one kind open, so the kind
  /// says which request is meant.
  static constexpr std::size_t shot_kinds = 96;
  static constexpr BodyId deck{1};
  static constexpr float half_width = 9;

  /// Up to 11 analog inputs, besides the throttle.
  TestGame(int axis_count, bool armed);
  TestGame(const TestGame&) = delete;
  TestGame& operator=(const TestGame&) = delete;

  /// Which of `shots` this is, if any.
  std::optional<std::size_t> shot_index(RequestId kind) const;

  Rules rules;
  std::array<Level, 2> levels;
  /// Each takes a number from 1, and emits `fired` with it. Every seventh number is refused.
  std::array<RequestId, shot_kinds> shots{};
  EventId fired{};
  EventId pressed{};  ///< Its payload is the Flag, even if the button is then ignored.
  EffectId mark{};    ///< Takes a number, and folds it into `marks`, so that their order shows.
  StateField<std::int32_t> marks;
  std::array<Overrides, 3> classes;  ///< None, a heavy and a scout.
  std::array<Flag, 3> buttons{};
  InputField<float> throttle;           ///< Fillers let go of it.
  std::vector<InputField<float>> axes;  ///< Fillers keep these.
  StateField<bool> stunned;             ///< Jump and crouch are ignored.
  StateField<bool> tall;                ///< A hook raises its standing height.
  StateField<float> stand_height;       ///< Shown: the one that its last move used.
  StateField<float> input_sum;          ///< Makes the state depend on every analog input.
  WorldField<std::int64_t> ferry_start;
  ServerField<Tick> shown_tick, private_tick;  ///< A ledger keeps both at the server's tick.
  std::optional<Arsenal> arsenal;  ///< If it is armed, each shot fires one of these too.

 private:
  void shoot(Step& step) const;
  void add_mark(Step& step) const;
  void before_buttons(Step& step) const;
  Level make_yard(const char* name, float ledge_height) const;
};

}  // namespace surefoot::random_match
