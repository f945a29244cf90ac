// A camera behind the character, on a boom that shortens rather than pass through the level.
#pragma once

#include <optional>

#include "surefoot/client.hpp"

namespace surefoot::playground {

/// The eye of a capsule, with no smoothing.
Vec3 plain_eye(const Capsule& capsule);

class Camera {
 public:
  /// The camera is a ball this large, which holds the whole near plane.
  static constexpr float radius = 0.2F;

  void turn(float left, float up);
  void zoom(float steps);
  /// Goes to the eye at once, and looks level.
  void enter_first_person();
  /// Takes the facing of a character that has spawned or been teleported.
  void face(float new_yaw);
  /// Swings about the character's eye, and turns as its base does.
  void follow(const World& world, Tick tick, const Capsule& capsule, const Eye& eye, float seconds);

  Vec3 eye() const { return eye_; }
  /// True if the eye is in the character, or nearly.
  bool close_up() const { return boom_ < 0.7F; }

  float yaw = 0;
  float pitch = -15;

 private:
  float wanted_boom_ = 5;
  float boom_ = 5;
  std::optional<float> base_yaw_;  // in the last frame
  Vec3 eye_;
};

}  // namespace surefoot::playground
