// The predicted half of a shooter, which both ends run: the trigger, health and hit stop.
#pragma once

#include <surefoot/pose.hpp>
#include <surefoot/step.hpp>

class Combat {
 public:
  explicit Combat(surefoot::Rules& rules);
  // The rules point at this object, so it must stay where it is and outlive them.
  Combat(const Combat&) = delete;
  Combat& operator=(const Combat&) = delete;

  /// Holds a character still for this many sixtieths of a second. It then carries on as it was.
  void freeze(surefoot::State& state, int frames) const;

  surefoot::Flag fire{};                    ///< The trigger.
  surefoot::EventId fired{};                ///< The client draws a tracer; the server judges.
  surefoot::StateField<float> health;       ///< Other players find it in `Pose::shown`.
  surefoot::TuningField<float> shot_pause;  ///< Seconds between two shots.
  surefoot::ModeId hit_stop{};              ///< The mode of a frozen character.

 private:
  void pull_trigger(surefoot::Step& step) const;
  void block_buttons(surefoot::Step& step) const;
  void hold_still(surefoot::Step& step) const;

  surefoot::StateField<float> reload_;
  surefoot::StateField<float> frames_left_;
  surefoot::StateField<surefoot::ModeId> old_mode_;
  surefoot::StateField<surefoot::Stance> old_stance_;
};

/// The shot of a character in this state: from its eyes, along its view.
surefoot::Ray line_of_fire(surefoot::CharacterId shooter, const surefoot::State& state,
                           const surefoot::Tuning& tuning);
