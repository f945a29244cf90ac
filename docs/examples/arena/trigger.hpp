// What every weapon has: a button, a pause between shots, and a place that shots leave from.
#pragma once

#include <algorithm>
#include <surefoot/step.hpp>

namespace arena {

using namespace surefoot;

inline constexpr Vec3 up{0, 1, 0};

inline Vec3 middle(const Capsule& body) { return body.feet + up * (body.height / 2); }
inline Vec3 eye(const Capsule& body) { return body.feet + up * (body.height - body.radius / 2); }

inline Vec3 aim(const Step& step) {
  return look_direction(step.input().get(field::yaw), step.input().get(field::pitch));
}

/// How many seconds an entity has run.
inline float age(const EntityStep& it) { return static_cast<float>(it.entity().age) * it.dt(); }

class Trigger {
 public:
  /// Adds the button NAME, and the tuning field NAME_reload, which a class may change.
  Trigger(Rules& rules, const std::string& name, float seconds)
      : button(rules.add_flag(name)),
        reload_(rules.add<float, Scope::tuning>({.name = name + "_reload", .min = 0}, seconds)),
        wait_(rules.add<float, Scope::state>({.name = name + "_wait"})) {}

  /// Call it once a move. The server runs it too, so no client can fire faster.
  bool fires(Step& step) const {
    const float wait = std::max(step.state().get(wait_) - step.dt(), 0.0F);
    const bool firing = wait == 0 && step.held(button);
    step.state().set(wait_, firing ? step.tuning().get(reload_) : wait);
    return firing;
  }

  Flag button;

 private:
  TuningField<float> reload_;
  StateField<float> wait_;
};

}  // namespace arena
