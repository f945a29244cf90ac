#include "tools/playground/camera.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::playground {
namespace {

constexpr float max_pitch = 89;
constexpr float max_boom = 30;
constexpr float settling_rate = 12;  // 1/s

}  // namespace

Vec3 plain_eye(const Capsule& capsule) {
  return capsule.feet + Vec3{0, capsule.height - capsule.radius / 2, 0};
}

void Camera::turn(float left, float up) {
  yaw = std::remainder(yaw + left, 360.0F);
  pitch = std::clamp(pitch + up, -max_pitch, max_pitch);
}

void Camera::zoom(float steps) {
  wanted_boom_ = std::clamp((wanted_boom_ + 1) * std::pow(0.85F, steps) - 1, 0.0F, max_boom);
}

void Camera::enter_first_person() {
  wanted_boom_ = boom_ = 0;
  pitch = 0;
}

void Camera::face(float new_yaw) {
  yaw = new_yaw;
  base_yaw_.reset();
}

void Camera::follow(const World& world, Tick tick, const Capsule& capsule, const Eye& eye,
                    float seconds) {
  turn(eye.base_yaw - base_yaw_.value_or(eye.base_yaw), 0);
  base_yaw_ = eye.base_yaw;

  const float size = std::min(radius, capsule.radius);
  const auto free_share = [&](Vec3 from, Vec3 delta) {
    const Collision& collision = world.level->collision;
    const Sweep sweep{{from - Vec3{0, size, 0}, size, 2 * size}, delta};
    Hit hit;
    const Moment moment{tick, world.tick_rate, world.state};
    return collision.sweep(collision.user, moment, sweep, hit) ? hit.fraction : 1;
  };
  // The eye may trail outside the capsule, so it is reached from inside, where there is room.
  const Vec3 inside = capsule.feet + Vec3{0, capsule.height / 2, 0};
  const Vec3 pivot = inside + (eye.position - inside) * free_share(inside, eye.position - inside);

  const Vec3 back = -look_direction(yaw, pitch);
  const float room = wanted_boom_ * free_share(pivot, back * wanted_boom_);
  const float blend = 1 - std::exp(-settling_rate * seconds);
  boom_ = std::min(room, std::lerp(boom_, room, blend / 2));
  eye_ = pivot + back * boom_;
}

}  // namespace surefoot::playground
