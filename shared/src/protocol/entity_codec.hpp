// Entities that the client does not predict, and their events, as a snapshot carries them. The
// server codes each keyframe and event once, and copies the bits into every snapshot that needs it.
#pragma once

#include <optional>

#include "shared/src/protocol/shown_event_codec.hpp"
#include "shared/src/sim/keyframe.hpp"

namespace surefoot::detail {

/// The server gives each entity a track, a small number that is used again once it is gone.
inline constexpr std::size_t max_tracks = 1 << 16;
using TrackId = std::uint16_t;

/// Bits that are kept for copying.
template <std::size_t Parts>
class StoredBits {
 public:
  void assign(const BitWriter& from) {
    size_ = static_cast<int>(std::min(from.bit_count(), Parts * max_bits));
    BitReader in(from.bytes());
    for (int done = 0; done < size_; done += max_bits)
      parts_[static_cast<std::size_t>(done / max_bits)] = in.bits(std::min(size_ - done, max_bits));
  }
  void write(BitWriter& out) const {
    const std::uint64_t* part = parts_.data();
    for (int left = size_; left > 0; left -= max_bits) out.bits(*part++, std::min(left, max_bits));
  }
  std::size_t size() const { return static_cast<std::size_t>(size_); }

 private:
  int size_ = 0;
  std::array<std::uint64_t, Parts> parts_{};
};

/// Each has room for the longest.
using KeyframeBits = StoredBits<28>;
using EntityEventBits = StoredBits<12>;

struct ShownEntityEvent {
  CharacterId maker{};
  Tick tick = 0;
  EntityEvent what;
};

/// All but the tick. The writers are cleared first.
void write_keyframe(BitWriter& out, const ShownKinds& kinds, const Keyframe& key);
void write_entity_event(BitWriter& out, CharacterId maker, const EntityEvent& event);

/// A list may pass `wanted` bytes for its first item, but never `most`.
struct ListRoom {
  std::size_t wanted = 0;
  std::size_t most = 0;

  /// `used` and `more` are in bits. One more bit ends the list.
  bool fits(std::size_t used, std::size_t more, bool first) const {
    return used + more < 8 * (first ? most : std::min(wanted, most));
  }
};

class EntityListWriter {
 public:
  /// For a snapshot on `tick`, when there are this many tracks. It clears `out`.
  EntityListWriter(BitWriter& out, ListRoom room, Tick tick, std::size_t tracks);

  /// Writes a keyframe, if `key` is not null, and the first tick without the entity, if there is
  /// one. False if that may not fit.
  bool write(TrackId track, const KeyframeBits* key, Tick key_tick, std::optional<Tick> end);
  /// A list with nothing in it takes no bytes.
  void finish();

 private:
  BitWriter& out_;
  ListRoom room_;
  Tick tick_;
  int track_bits_;
  bool empty_ = true;
};

/// What a snapshot says of one track: at least one of the two.
struct TrackUpdate {
  TrackId track = 0;
  std::optional<Keyframe> key;
  std::optional<Tick> end;
};

class EntityListReader {
 public:
  EntityListReader(Bytes bytes, const ShownKinds& kinds, Tick tick);

  /// False at the end of the list, or if it is malformed.
  bool read(TrackUpdate& update);
  bool ok() const { return in_.ok(); }

 private:
  void read_keyframe(Keyframe& key);

  BitReader in_;
  const ShownKinds& kinds_;
  Tick tick_;
  int track_bits_;
};

class EntityEventWriter {
 public:
  /// No event with a number below `first` will be sent again.
  EntityEventWriter(BitWriter& out, ListRoom room, Tick tick, std::int64_t first);

  /// False if it may not fit.
  bool write(std::int64_t number, Tick tick, const EntityEventBits& event);
  void finish() { out_.flag(false); }

 private:
  BitWriter& out_;
  ListRoom room_;
  ShownEventContext last_;
};

class EntityEventReader {
 public:
  /// As for `ShownEventReader`.
  EntityEventReader(Bytes bytes, Tick tick, std::int64_t expected);

  std::int64_t first() const { return last_.first; }
  /// False at the end of the list, or if it is malformed.
  bool read(std::int64_t& number, ShownEntityEvent& event);
  bool ok() const { return in_.ok(); }

 private:
  BitReader in_;
  ShownEventContext last_;
};

}  // namespace surefoot::detail
