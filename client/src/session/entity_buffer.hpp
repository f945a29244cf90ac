// The entities that snapshots have told of, by the server's track numbers.
#pragma once

#include <vector>

#include "client/src/session/keyframed_entity.hpp"
#include "shared/src/protocol/entity_codec.hpp"

namespace surefoot::detail {

class EntityBuffer {
 public:
  explicit EntityBuffer(const Rules& rules) : rules_(rules), kinds_(rules) {}

  /// Takes a snapshot's list, in any order of snapshots. False if it is malformed.
  bool take(Bytes list, std::int64_t snapshot, const Timeline& timeline);
  /// Moves the drawn time on to this many subticks, but never back, and forgets what has gone.
  void advance(std::int64_t time);
  /// Forgets every entity.
  void clear();

  std::int64_t time() const { return time_; }
  /// Null if it has not been sent, or has gone. It lasts until the buffer changes.
  KeyframedEntity* find(EntityId id);
  /// Writes those for which `wanted(id)` is true, as far as they fit. Returns how many.
  template <class Wanted>
  std::size_t draw(std::span<Entity> entities, const Wanted& wanted) const {
    std::size_t count = 0;
    for (const Held& held : held_) {
      if (count == entities.size()) break;
      if (held.entity.visible(time_) && wanted(held.entity.id()))
        held.entity.draw(kinds_, time_, entities[count++]);
    }
    return count;
  }

 private:
  struct Track {
    std::int64_t snapshot = -1;          // the newest that spoke of it
    std::optional<std::uint32_t> place;  // in `held_`
  };
  struct Held {
    TrackId track;
    KeyframedEntity entity;
  };

  bool is_finite(const Keyframe& key) const;
  void apply(const TrackUpdate& update, std::int64_t snapshot, int tick_rate);

  const Rules& rules_;
  ShownKinds kinds_;
  std::int64_t time_ = 0;
  std::vector<Track> tracks_;
  std::vector<Held> held_;
};

}  // namespace surefoot::detail
