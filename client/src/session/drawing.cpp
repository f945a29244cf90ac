// What the player sees: the own character between its last two ticks, and the others in the past.
#include "client/src/session/session.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot::detail {
namespace {

/// Views are relative to a move's tick, in 32 bits.
std::int32_t behind(Tick tick, std::int64_t time) {
  constexpr std::int64_t farthest = 1 << 30;
  return static_cast<std::int32_t>(std::clamp(tick * subticks - time, -farthest, farthest));
}

bool has_bodies(const Level& level) {
  return level.collision.place != nullptr && !(level.mesh && level.mesh->platforms.empty());
}

}  // namespace

void ClientSession::look_at_others() {
  const Arrivals& held = others.held();
  if (held.mask == 0) return;
  // A press may wait a tick or two for its move, and must still be within the rewind limit then.
  const Time earliest = clock.set() ? clock.read(now) - timeline.time_of(timeline.rewind_ticks - 3)
                                    : -timeline.time_of(max_tick);
  sight.snapshot = held.newest;
  sight.held = wrap(held.mask, view_window);
  sight.drawn = timeline.subticks_in(draw_clock.advance(now, timeline, others.missing(), earliest));
}

void ClientSession::look_at_self() {
  if (!clock.set()) return;
  const std::int64_t time = timeline.subticks_in(clock.read(now)) - subticks;
  const std::int64_t newest = tick() * subticks;
  // While the clock pauses, the picture holds rather than going back.
  sight.bodies = std::clamp(std::max(time, sight.bodies), newest - subticks, newest);
}

View ClientSession::view_of(const Sight& seen, Tick tick) const {
  return {.client = id,
          .tick = tick,
          .snapshot = seen.held != 0 ? seen.snapshot : others.held().newest,
          .held = seen.held,
          .drawn = behind(tick, seen.drawn),
          .platforms = has_bodies(history.level) ? behind(tick, seen.bodies) : 0};
}

Vec3 ClientSession::own_feet() const {
  const State& newest = prediction->state();
  const State& before = prediction->saved(prediction->newest() - 1).state;
  const Vec3 feet = newest.get(field::position);
  if (prediction->newest() < prediction->first_tick() || !prediction->started() ||
      before.get(field::teleports) != newest.get(field::teleports)) {
    return feet;
  }
  const std::int64_t left =
      std::clamp<std::int64_t>(behind(prediction->newest(), sight.bodies), 0, subticks);
  return feet + (before.get(field::position) - feet) * (static_cast<float>(left) / subticks);
}

Vec3 ClientSession::easing() const {
  const Time elapsed = std::max<Time>(now - ease_began_, 0s);
  if (elapsed >= config.ease_time || prediction->state().get(field::teleports) != ease_teleports_)
    return {};
  return ease_offset_ *
         (1 - static_cast<float>(elapsed.count()) / static_cast<float>(config.ease_time.count()));
}

void ClientSession::ease_from(Vec3 feet) {
  ease_offset_ = feet - own_feet();
  ease_began_ = now;
  ease_teleports_ = prediction->state().get(field::teleports);
}

std::size_t ClientSession::draw_others(const View& view, std::span<Pose> poses) const {
  const auto find = [&](std::int64_t number, Frame& frame) { return others.frame(number, frame); };
  return draw(history, shown_, gather(timeline, view, find), poses);
}

std::size_t ClientSession::poses(std::span<Pose> poses) const {
  const std::size_t own = prediction && !poses.empty() ? 1 : 0;
  if (own == 1) {
    Pose& pose = poses[0] =
        pose_of(prediction->id(), prediction->state(), history.tuning.at(tick()).values);
    pose.capsule.feet = own_feet() + easing();
  }
  return own + draw_others(view_of(sight, tick()), poses.subspan(own));
}

}  // namespace surefoot::detail
