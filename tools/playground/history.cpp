#include "tools/playground/history.hpp"

#include <algorithm>

namespace surefoot::playground {

std::optional<Placement> place_body(const World& world, BodyId body, Instant time) {
  const Collision& collision = world.level->collision;
  const auto place = [&](Tick tick, Placement& placement) {
    return collision.place(collision.user, {tick, world.tick_rate, world.state}, body, placement);
  };
  Placement from;
  Placement to;
  if (body == BodyId{} || collision.place == nullptr || !place(time.tick, from) ||
      !place(time.tick + 1, to)) {
    return std::nullopt;
  }
  return Placement{from.origin + (to.origin - from.origin) * time.fraction,
                   from.yaw + std::remainder(to.yaw - from.yaw, 360.0F) * time.fraction};
}

void History::observe(const Change& change) {
  if (change.kind == Change::Kind::removed) {
    character_ = {};
    return;
  }
  const Tick tick = std::max<Tick>(change.tick, 0);
  if (change.character != character_ || tick - newest_ >= length) {
    character_ = change.character;
    oldest_ = newest_ = tick;
  }
  for (; newest_ < tick; ++newest_) at(newest_ + 1) = at(newest_);
  oldest_ = std::max(oldest_, newest_ - length + 1);
  if (tick >= oldest_) at(tick) = *change.state;
}

std::optional<Pose> History::pose(const World& world, Instant time, Instant body_time) const {
  if (character_ == CharacterId{}) return std::nullopt;
  if (time.tick < oldest_ || time.tick >= newest_) time = {std::clamp(time.tick, oldest_, newest_)};
  const State& from = at(time.tick);
  const State& to = at(std::min(time.tick + 1, newest_));
  Pose pose{.character = character_,
            .capsule = capsule_of(from, *world.tuning),
            .velocity = from.get(field::velocity),
            .yaw = from.get(field::facing_yaw),
            .pitch = from.get(field::facing_pitch),
            .mode = from.get(field::mode),
            .stance = from.get(field::stance),
            .base = from.get(field::base)};
  Vec3& feet = pose.capsule.feet;
  if (from.get(field::teleports) == to.get(field::teleports)) {
    feet += (to.get(field::position) - feet) * time.fraction;
  }
  const auto then = place_body(world, pose.base, time);
  const auto now = place_body(world, pose.base, body_time);
  if (then && now) feet = now->origin + turned(feet - then->origin, now->yaw - then->yaw);
  return pose;
}

}  // namespace surefoot::playground
