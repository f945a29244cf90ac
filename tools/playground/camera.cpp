#include "tools/playground/camera.hpp"

#include <algorithm>

namespace playground {
namespace {

constexpr float max_pitch = 89;
constexpr float max_boom = 30;
constexpr float settling_rate = 12;  // 1/s

}  // namespace

void Camera::turn(float left, float up) {
  yaw = std::remainder(yaw + left, 360.0F);
  pitch = std::clamp(pitch + up, -max_pitch, max_pitch);
}

void Camera::zoom(float steps) {
  wanted_boom_ = std::clamp((wanted_boom_ + 1) * std::pow(0.85F, steps) - 1, 0.0F, max_boom);
}

void Camera::follow(const World& world, Tick tick, const Capsule& capsule, float seconds) {
  const float blend = 1 - std::exp(-settling_rate * seconds);
  // The pivot glides over steps and changes of stance, but stays within the capsule, where there is
  // known to be room.
  const float low = capsule.feet.y + capsule.radius;
  const float high = std::max(low, capsule.feet.y + capsule.height - capsule.radius);
  pivot_height_ =
      std::clamp(std::lerp(pivot_height_, std::max(low, high - 0.2F), blend), low, high);
  const Vec3 pivot{capsule.feet.x, pivot_height_, capsule.feet.z};

  const Vec3 back = -look_direction(yaw, pitch);
  const float size = std::min(radius, capsule.radius);
  const Collision& collision = world.level->collision;
  const Sweep sweep{{pivot - Vec3{0, size, 0}, size, 2 * size}, back * wanted_boom_};
  Hit hit;
  const bool blocked =
      collision.sweep(collision.user, {tick, world.tick_rate, world.state}, sweep, hit);
  const float room = wanted_boom_ * (blocked ? hit.fraction : 1);
  boom_ = std::min(room, std::lerp(boom_, room, blend / 2));
  eye_ = pivot + back * boom_;
}

}  // namespace playground
