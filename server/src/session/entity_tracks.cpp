#include "server/src/session/entity_tracks.hpp"

#include <limits>
#include <utility>

namespace surefoot::detail {
namespace {

/// An entity's path reaches as far as it flies before a view next looks at every entity.
constexpr float seconds_ahead = 0.5F;
constexpr std::size_t first_log_size = 4 * shown_event_window;
constexpr std::size_t most_logged_events = 1 << 16;

}  // namespace

EntityTracks::EntityTracks(const Rules& rules, const Timeline& timeline)
    : kinds_(rules), timeline_(timeline), buckets_(EntityPlaces::block_size, none) {
  arrivals_.reserve(first_log_size);
  events_.reserve(first_log_size);
}

void EntityTracks::update(const EntityTable& table, Tick tick) {
  tick_ = tick;
  seen_.clear();
  table.for_each([this](const Entity& entity, Tick own_tick, ClientId predictor) {
    see(entity, own_tick, predictor);
  });
  for (const EntityTable::Event& event : table.events()) log_event(event);
  for (std::size_t word = 0; word < live_.words().size(); ++word) {
    TrackSet::for_each(word, live_.words()[word] & ~seen_.words()[word], [this](TrackId track) {
      Tick& end = records_[track].end;
      end = std::max(end, motions_[track].tick() + 1);
      log_change(track, false);
      release(track);
    });
    TrackSet::for_each(word, changed_.words()[word], [this](TrackId track) {
      if (last_changes_[track].tick <= tick_ - timeline_.snapshot_ticks()) changed_.remove(track);
    });
  }
}

void EntityTracks::see(const Entity& entity, Tick own_tick, ClientId predictor) {
  using Verdict = EntityMotion::Verdict;
  std::int32_t index = find(entity.id);
  const bool is_new = index == none;
  if (is_new) index = allocate(entity.id);
  if (index == none) return;
  const auto track = static_cast<TrackId>(index);
  seen_.add(track);

  EntityMotion& motion = motions_[track];
  Verdict verdict = Verdict::teleported;
  if (is_new) {
    motion.start(entity, own_tick, kinds_);
  } else {
    verdict = motion.update(entity, own_tick, kinds_, timeline_);
  }
  const bool handed_over = std::exchange(predictors_[track], predictor) != predictor;
  const Keyframe& key = motion.key();
  if (verdict != Verdict::resting) {
    const Vec3 heading = entity.velocity + unrounded(key.drift, entity_velocity_unit);
    places_.set(track, PathAhead::of(entity.position, heading * seconds_ahead));
  }
  const bool changed = verdict == Verdict::changed || verdict == Verdict::teleported;
  if (changed) {
    Record& record = records_[track];
    record.key_tick = key.tick;
    record.end = 0;
    record.moving = !is_at_rest(key);
    write_keyframe(scratch_, kinds_, key);
    record.key.assign(scratch_);
  }
  if (changed || handed_over) log_change(track, handed_over || verdict == Verdict::teleported);
}

// A log grows rather than lose what some client has yet to read.
template <class Entry>
void EntityTracks::add_to(RingLog<Entry>& log, const Entry& entry, std::size_t most) {
  if (log.full() && log.capacity() < most &&
      log[log.begin()].logged > tick_ - timeline_.snapshot_ticks()) {
    log.reserve(2 * log.capacity());
  }
  log.add(entry);
}

void EntityTracks::log_change(TrackId track, bool arrived) {
  last_changes_[track] = {places_.get(track), tick_};
  changed_.add(track);
  if (!arrived) return;
  add_to(arrivals_, {places_.get(track), predictors_[track], track, tick_},
         std::numeric_limits<std::size_t>::max());
}

void EntityTracks::log_event(const EntityTable::Event& event) {
  Event logged{event.what.position, event.predictor, std::nullopt, event.tick, tick_, {}};
  if (const std::int32_t index = find(event.what.entity); index != none) {
    logged.track = static_cast<TrackId>(index);
    // One that is catching up may have run several ticks since it was last seen.
    records_[static_cast<TrackId>(index)].end = event.tick;
  }
  write_entity_event(scratch_, event.maker, event.what);
  logged.bits.assign(scratch_);
  add_to(events_, logged, most_logged_events);
}

std::int32_t& EntityTracks::bucket_of(EntityId id) {
  const auto bits = static_cast<std::uint64_t>(id);
  // One owner's entities get neighbouring buckets, since they are visited in order.
  const std::uint64_t hash = (bits >> 32) * 0x9E3779B1 + bits;
  return buckets_[static_cast<std::size_t>(hash) & (buckets_.size() - 1)];
}

std::int32_t EntityTracks::find(EntityId id) {
  std::int32_t index = bucket_of(id);
  while (index != none && links_[static_cast<TrackId>(index)].id != id)
    index = links_[static_cast<TrackId>(index)].next;
  return index;
}

std::int32_t EntityTracks::allocate(EntityId id) {
  // By then most clients have acknowledged that the last entity went, and no view still waits to
  // send it. A track's end can trail by the wait limit.
  const Tick rest = timeline_.tick_rate + timeline_.wait_ticks + 2 * timeline_.snapshot_ticks();
  std::int32_t index = first_free_;
  if (index != none && records_[static_cast<TrackId>(index)].end + rest < tick_) {
    first_free_ = links_[static_cast<TrackId>(index)].next;
  } else if (count() < max_tracks) {
    index = static_cast<std::int32_t>(count());
    if (count() % EntityPlaces::block_size == 0) {
      places_.add_block();
      live_.resize(count() / EntityPlaces::block_size + 1);
      changed_.resize(live_.words().size());
      seen_.resize(live_.words().size());
    }
    links_.emplace_back();
    motions_.emplace_back();
    records_.emplace_back();
    predictors_.emplace_back();
    last_changes_.emplace_back();
  } else {
    return none;
  }

  const auto chain = [this](TrackId track) {
    links_[track].next = std::exchange(bucket_of(links_[track].id), track);
  };
  if (count() > buckets_.size()) {
    buckets_.assign(2 * buckets_.size(), none);
    for (std::size_t word = 0; word < live_.words().size(); ++word)
      TrackSet::for_each(word, live_.words()[word], chain);
  }
  const auto track = static_cast<TrackId>(index);
  links_[track].id = id;
  chain(track);
  live_.add(track);
  return index;
}

void EntityTracks::release(TrackId track) {
  std::int32_t* link = &bucket_of(links_[track].id);
  while (*link != track) link = &links_[static_cast<TrackId>(*link)].next;
  *link = std::exchange(links_[track].next, none);
  (first_free_ == none ? first_free_ : links_[static_cast<TrackId>(last_free_)].next) = track;
  last_free_ = track;
  live_.remove(track);
}

}  // namespace surefoot::detail
