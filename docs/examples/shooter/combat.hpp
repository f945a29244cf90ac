// The half of a shooter that both ends share: the trigger, hit stop, and where health is kept.
#pragma once

#include <surefoot/pose.hpp>
#include <surefoot/step.hpp>

class Combat {
 public:
  explicit Combat(surefoot::Rules& rules);
  // The rules point at this object, so it must stay where it is and outlive them.
  Combat(const Combat&) = delete;
  Combat& operator=(const Combat&) = delete;

  surefoot::Flag fire{};                    ///< The trigger.
  surefoot::EventId fired{};                ///< Everyone draws a tracer; the server judges.
  surefoot::ServerField<float> health;      ///< Players find it in `Pose::values`.
  surefoot::TuningField<float> shot_pause;  ///< Seconds between two shots.
  surefoot::ModeId hit_stop{};              ///< The mode of a frozen character.
  /// Holds a character still, and then lets it carry on as it was. The payload is an int32: for how
  /// many sixtieths of a second.
  surefoot::EffectId freeze{};

 private:
  void start_freeze(surefoot::Step& step) const;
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
