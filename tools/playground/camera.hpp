// A camera behind the character, on a boom that shortens rather than pass through the level.
#pragma once

#include "surefoot/pose.hpp"

namespace playground {

using namespace surefoot;

class Camera {
 public:
  /// The camera is a ball this large, which holds the whole near plane.
  static constexpr float radius = 0.2F;

  void turn(float left, float up);
  void zoom(float steps);
  void follow(const World& world, Tick tick, const Capsule& capsule, float seconds);

  Vec3 eye() const { return eye_; }
  /// True if the eye is in the character, or nearly.
  bool close_up() const { return boom_ < 0.7F; }

  float yaw = 0;
  float pitch = -15;

 private:
  float wanted_boom_ = 5;
  float boom_ = 5;
  float pivot_height_ = 0;
  Vec3 eye_;
};

}  // namespace playground
