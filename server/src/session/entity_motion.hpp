// Watches one entity, and says when its keyframe no longer describes it well enough.
#pragma once

#include "shared/src/sim/keyframe.hpp"
#include "shared/src/sim/timeline.hpp"

namespace surefoot::detail {

class EntityMotion {
 public:
  enum class Verdict {
    resting,     // the keyframe holds, and the entity has not moved
    on_course,   // the keyframe holds
    changed,     // there is a new keyframe
    teleported,  // likewise
  };

  /// Makes the first keyframe of an entity, as it is after `tick`.
  void start(const Entity& entity, Tick tick, const ShownKinds& kinds);
  /// Takes the entity as it is after `tick`, which may be the same as last time.
  Verdict update(const Entity& entity, Tick tick, const ShownKinds& kinds,
                 const Timeline& timeline);

  const Keyframe& key() const { return key_; }
  /// The last tick that it was given.
  Tick tick() const { return tick_; }

 private:
  /// The median of the last three samples, which ignores the one odd tick of a bounce.
  class Trend {
   public:
    void add(Vec3 sample) { samples_ = {sample, samples_[0], samples_[1]}; }
    Vec3 newest() const { return samples_[0]; }
    Vec3 median() const;

   private:
    std::array<Vec3, 3> samples_{};
  };

  /// Returns true if it has gone farther than its speed explains.
  bool measure(const Entity& entity, Tick tick, int tick_rate);
  bool details_hold(const Entity& entity, Tick tick, const ShownKinds& kinds) const;
  bool course_holds(Tick tick, int tick_rate) const;
  void make_keyframe(const Entity& entity, const ShownKinds& kinds);

  Tick tick_ = 0;
  Vec3 position_;
  Vec3 velocity_;
  std::int32_t still_ = 0;  // for how many samples it has lain where its keyframe has it at rest
  Keyframe key_;
  Trend acceleration_;
  Trend drift_;
};

}  // namespace surefoot::detail
