// What all clients share about entities: each one's newest keyframe, already coded, and which
// have changed and what they emitted. A snapshot reads those notes, not the entities.
#pragma once

#include <span>
#include <vector>

#include "server/src/session/entity_motion.hpp"
#include "server/src/session/entity_places.hpp"
#include "server/src/session/entity_table.hpp"
#include "server/src/session/ring_log.hpp"
#include "shared/src/protocol/entity_codec.hpp"

namespace surefoot::detail {

/// One bit for each track.
class TrackSet {
 public:
  void resize(std::size_t words) { words_.resize(words); }
  void clear() { std::ranges::fill(words_, 0); }
  void add(TrackId track) { words_[track / 64] |= std::uint64_t{1} << track % 64; }
  void remove(TrackId track) { words_[track / 64] &= ~(std::uint64_t{1} << track % 64); }
  bool has(TrackId track) const { return (words_[track / 64] >> track % 64 & 1) != 0; }
  std::span<const std::uint64_t> words() const { return words_; }

  /// Calls `visit(track)` for each bit of a set's word.
  template <class Visit>
  static void for_each(std::size_t word, std::uint64_t bits, const Visit& visit) {
    for (; bits != 0; bits &= bits - 1)
      visit(static_cast<TrackId>(word * 64 + static_cast<std::size_t>(std::countr_zero(bits))));
  }

 private:
  std::vector<std::uint64_t> words_;
};

class EntityTracks {
 public:
  /// A track has a new keyframe, or its entity is gone.
  struct Change {
    PathAhead path;
    Tick tick = 0;
  };
  /// An entity was spawned, teleported or handed over, so it may be new to a view.
  struct Arrival {
    PathAhead path;
    ClientId predictor{};
    TrackId track = 0;
    Tick logged = 0;
  };
  struct Event {
    Vec3 position;
    ClientId predictor{};
    std::optional<TrackId> track;  // none if the entity went within the tick that it came
    Tick tick = 0;
    Tick logged = 0;
    EntityEventBits bits;
  };
  /// What snapshots say of a track. It outlasts the entity by a second.
  struct Record {
    Tick key_tick = 0;
    Tick end = 0;  // the first tick without the entity, once it is gone
    bool moving = false;
    KeyframeBits key;
  };

  EntityTracks(const Rules& rules, const Timeline& timeline);

  /// Takes in a tick's entities and events.
  void update(const EntityTable& table, Tick tick);

  std::size_t count() const { return records_.size(); }
  const TrackSet& live() const { return live_; }
  const Record& record(TrackId track) const { return records_[track]; }
  ClientId predictor(TrackId track) const { return predictors_[track]; }
  const EntityPlaces& places() const { return places_; }
  const Change& last_change(TrackId track) const { return last_changes_[track]; }
  /// These go back at least to the snapshot before, unless events come by the ten thousand.
  const TrackSet& changed() const { return changed_; }
  const RingLog<Arrival>& arrivals() const { return arrivals_; }
  const RingLog<Event>& events() const { return events_; }

 private:
  static constexpr std::int32_t none = -1;

  /// A track's place in a chain: that of its id's bucket, or once it is free, the queue of those.
  struct Link {
    EntityId id{};
    std::int32_t next = none;
  };

  std::int32_t& bucket_of(EntityId id);
  std::int32_t find(EntityId id);
  /// `none` if there are `max_tracks` already.
  std::int32_t allocate(EntityId id);
  void release(TrackId track);
  void see(const Entity& entity, Tick own_tick, ClientId predictor);
  void log_change(TrackId track, bool arrived);
  void log_event(const EntityTable::Event& event);
  template <class Entry>
  void add_to(RingLog<Entry>& log, const Entry& entry, std::size_t most);

  ShownKinds kinds_;
  Timeline timeline_;
  Tick tick_ = 0;

  // By track.
  std::vector<Link> links_;
  std::vector<EntityMotion> motions_;
  std::vector<Record> records_;
  std::vector<ClientId> predictors_;
  std::vector<Change> last_changes_;
  EntityPlaces places_;
  TrackSet live_;
  TrackSet changed_;
  TrackSet seen_;  // on this tick

  std::vector<std::int32_t> buckets_;
  std::int32_t first_free_ = none;
  std::int32_t last_free_ = none;
  RingLog<Arrival> arrivals_;
  RingLog<Event> events_;
  BitWriter scratch_;
};

}  // namespace surefoot::detail
