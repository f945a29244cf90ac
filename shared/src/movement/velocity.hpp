// How the stick changes velocity, in every mode.
#pragma once

#include <algorithm>

#include "surefoot/math.hpp"

namespace surefoot::detail {

struct Drive {
  Vec3 stick;  // at most 1 long
  float acceleration = 0;
  float speed = 0;  // at full stick
  float friction = 0;
  float braking = 0;
  float braking_friction = 0;
};

inline Vec3 shortened(Vec3 a, float limit) {
  const float square = dot(a, a);
  return square > limit * limit ? a * (limit / std::sqrt(square)) : a;
}

/// The velocity after `h` seconds: braked or steered, then accelerated.
inline Vec3 driven(Vec3 velocity, const Drive& drive, float h) {
  constexpr float too_fast_ratio = 1.01F;
  constexpr float stop_speed = 0.1F;
  const Vec3 push = drive.stick * drive.acceleration;
  const bool pushing = dot(push, push) > 0;
  const float tilt = length(drive.stick);
  const float cap = tilt * drive.speed;
  const auto too_fast = [&] { return dot(velocity, velocity) > too_fast_ratio * cap * cap; };

  const float speed = length(velocity);
  if (pushing && !too_fast()) {
    velocity += (drive.stick * (speed / tilt) - velocity) * std::min(drive.friction * h, 1.0F);
  } else if (speed > 0 && (drive.braking > 0 || drive.braking_friction > 0)) {
    float slower = speed - (drive.braking_friction * speed + drive.braking) * h;
    if (slower <= stop_speed) slower = 0;
    if (slower < cap && dot(push, velocity) > 0) slower = cap;
    velocity = slower > 0 ? velocity * (slower / speed) : Vec3{};
  }
  if (!pushing) return velocity;
  return shortened(velocity + push * h, too_fast() ? length(velocity) : cap);
}

}  // namespace surefoot::detail
