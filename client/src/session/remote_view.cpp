#include "client/src/session/remote_view.hpp"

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

Instant instant_at(std::int64_t time) {
  const Tick tick = floor_divide(time, subticks);
  return {tick, static_cast<float>(time - tick * subticks) / subticks};
}

}  // namespace

RemoteView::RemoteView(const WorldHistory& history, const Timeline& timeline,
                       EventQueue<ClientEvent>& events)
    : history_(history),
      timeline_(timeline),
      events_(events),
      shown_(history.rules()),
      shown_events_(history.rules(), events),
      snapshots_(shown_.words(), shown_events_) {
  if (has_entities(history.rules()))
    entities_ = std::make_unique<RemoteEntities>(history, timeline, events);
}

bool RemoteView::take_snapshot(std::int64_t number, const wire::Snapshot& snapshot, Time now) {
  if (!shown_events_.take(bytes_in(snapshot.events()), timeline_.tick_of_snapshot(number)) ||
      (entities_ && !entities_->take_snapshot(number, snapshot)) ||
      !snapshots_.add(number, snapshot, timeline_, events_)) {
    return false;
  }
  announced_change_ = std::max(announced_change_, snapshot.world_serial());
  if (number == snapshots_.held().newest)
    draw_clock_.arrived(timeline_.time_of(timeline_.tick_of_snapshot(number)), now);
  return true;
}

void RemoteView::clear() {
  shown_events_.clear();
  if (entities_) entities_->clear();
  snapshots_.clear(events_);
}

void RemoteView::update_others(Time now, const MoveClock& clock) {
  const Arrivals& held = snapshots_.held();
  if (held.mask == 0) return;
  // A press may wait a tick or two for its move, and must still be within the rewind limit then.
  const Time earliest = clock.set()
                            ? clock.read(now) - timeline_.time_of(timeline_.rewind_ticks - 3)
                            : -timeline_.time_of(max_tick);
  sight_.snapshot = held.newest;
  sight_.held = wrap(held.mask, view_window);
  sight_.drawn =
      timeline_.subticks_in(draw_clock_.advance(now, timeline_, snapshots_.missing(), earliest));
  shown_events_.release_until(floor_divide(sight_.drawn, subticks));
  if (entities_) entities_->advance(sight_.drawn, held.newest);
}

void RemoteView::update_bodies(Time now, const MoveClock& clock, Tick newest) {
  if (!clock.set()) return;
  const std::int64_t time = timeline_.subticks_in(clock.read(now)) - subticks;
  // While the clock pauses, the picture holds rather than going back.
  sight_.bodies =
      std::clamp(std::max(time, sight_.bodies), (newest - 1) * subticks, newest * subticks);
}

Instant RemoteView::body_time() const { return instant_at(sight_.bodies); }

Instant RemoteView::remote_time() const { return instant_at(sight_.drawn); }

View RemoteView::view_of(const Sight& seen, ClientId client, Tick tick) const {
  return {.client = client,
          .tick = tick,
          .snapshot = seen.held != 0 ? seen.snapshot : snapshots_.held().newest,
          .held = seen.held,
          .drawn = behind(tick, seen.drawn),
          .platforms = has_bodies(history_.level()) ? behind(tick, seen.bodies) : 0,
          .changes = has_bodies(history_.level()) ? history_.changes() : 0};
}

bool RemoteView::can_rewind(const View& view) const {
  // Past the limit the server looks at newer snapshots, which had not reached us.
  if (view.held == 0 || !within_rewind(timeline_, view)) return false;
  // Riders are drawn where the world's changes put their platforms.
  if (has_bodies(history_.level()) &&
      (view.changes != history_.changes() ||
       announced_change_ > history_.schedule<Scope::world>().newest_serial())) {
    return false;
  }
  const Tick oldest = timeline_.tick_of_snapshot(view.snapshot) - timeline_.pose_lifetime();
  for (int age = 0; age < view_window && timeline_.tick_of_snapshot(view.snapshot - age) >= oldest;
       ++age) {
    if (Frame frame; (view.held >> age & 1) != 0 && !snapshots_.frame(view.snapshot - age, frame))
      return false;
  }
  return true;
}

std::size_t RemoteView::draw(const View& view, std::span<Pose> poses) const {
  const auto find = [&](std::int64_t number, Frame& frame) {
    return snapshots_.frame(number, frame);
  };
  return detail::draw(history_, shown_, gather(timeline_, view, find), poses);
}

}  // namespace surefoot::detail
