#include "tools/testing/src/soak/remote_error.hpp"

namespace surefoot::detail {
namespace {

constexpr int path_seconds = 4;

/// Riders are drawn on a platform as it is now. This takes one back with it to the drawn time.
Vec3 at_drawn_time(const Client& client, const Pose& pose) {
  const World world = client.world();
  const Collision& collision = world.level->collision;
  const auto place = [&](Instant time, Placement& placement) {
    Placement next;
    if (!collision.place(collision.user, {time.tick, world.tick_rate, world.state}, pose.base,
                         placement) ||
        !collision.place(collision.user, {time.tick + 1, world.tick_rate, world.state}, pose.base,
                         next)) {
      return false;
    }
    placement.origin += (next.origin - placement.origin) * time.fraction;
    placement.yaw += std::remainder(next.yaw - placement.yaw, 360.0F) * time.fraction;
    return true;
  };
  Placement now;
  Placement then;
  if (pose.base == BodyId{} || !place(client.body_time(), now) ||
      !place(client.remote_time(), then)) {
    return pose.capsule.feet;
  }
  return then.origin + turned(pose.capsule.feet - now.origin, then.yaw - now.yaw);
}

}  // namespace

void RemoteError::observe(const Change& change) {
  if (change.kind != Change::Kind::moved || change.tick < 0) return;
  TruePath& path = paths_[change.character];
  path.points.resize(path_seconds * static_cast<std::size_t>(change.world.tick_rate));
  path.points[static_cast<std::size_t>(change.tick) % path.points.size()] = {
      change.tick, change.state->get(field::position)};
  path.newest = change.tick;
}

void RemoteError::sample(const Client& client, Instant present) {
  const Instant drawn = client.remote_time();
  if (drawn.tick < 0) return;
  const std::size_t before = drawn_.size();
  for (const Pose& pose : std::span(poses_).first(client.poses(poses_))) {
    if (pose.character != client.character())
      drawn_.push_back({pose.character, drawn, at_drawn_time(client, pose)});
  }
  if (drawn_.size() == before) return;
  const double ticks =
      static_cast<double>(present.tick - drawn.tick) + present.fraction - drawn.fraction;
  delay_ms_.add(1000 * ticks / client.world().tick_rate);
}

void RemoteError::judge(Tick server_tick, int tick_rate) {
  // The server waits at most a second for a move, so older ticks have all been run.
  for (; !drawn_.empty() && drawn_.front().time.tick + tick_rate < server_tick;
       drawn_.pop_front()) {
    const Drawn& drawn = drawn_.front();
    const auto found = paths_.find(drawn.character);
    if (found == paths_.end()) continue;
    const auto& points = found->second.points;
    const Point& from = points[static_cast<std::size_t>(drawn.time.tick) % points.size()];
    const Point& to = points[static_cast<std::size_t>(drawn.time.tick + 1) % points.size()];
    if (from.tick != drawn.time.tick || to.tick != drawn.time.tick + 1) continue;
    metres_.add(length(from.feet + (to.feet - from.feet) * drawn.time.fraction - drawn.feet));
  }
  std::erase_if(paths_, [&](const auto& entry) {
    return entry.second.newest + path_seconds * tick_rate < server_tick;
  });
}

}  // namespace surefoot::detail
