// Every character's quantised pose on each recent tick. All clients share it for baselines, rewind
// and contact; each keeps only which entries it was sent.
#pragma once

#include <vector>

#include "server/src/session/positions.hpp"
#include "shared/src/protocol/pose_codec.hpp"
#include "shared/src/sim/scene.hpp"

namespace surefoot::detail {

class PoseRing {
 public:
  /// A character that has just spawned or teleported, which viewers must not be slow to notice.
  struct Arrival {
    Tick tick;
    Vec3 position;
  };

  /// Outlines repay their upkeep only if many moves ask about other characters.
  PoseRing(Tick depth, std::size_t shown_words, bool outlined)
      : depth_(depth), shown_words_(shown_words), outlined_(outlined) {}

  /// Makes room for this many character slots.
  void reserve(std::size_t slots);
  /// Starts a tick's row, and forgets arrivals from before `arrivals_from`.
  void begin(Tick tick, std::size_t slots, Tick arrivals_from);
  void put(std::size_t slot, const PackedPose& pose, Vec3 position);
  /// Where the shown words of a slot's pose go.
  std::span<std::uint32_t> shown_to_put(std::size_t slot) {
    return std::span(shown_).subspan((newest_offset_ + slot) * shown_words_, shown_words_);
  }
  void put_nobody(std::size_t slot) { put_id(slot, {}); }

  Tick tick() const { return tick_; }
  Tick depth() const { return depth_; }
  std::size_t capacity() const { return capacity_; }
  bool holds(Tick tick) const { return tick <= tick_ && tick_ - tick < depth_; }
  const PackedPose* row(Tick tick) const { return poses_.data() + offset(tick); }
  /// Of a row's poses; null unless it keeps them.
  const Outline* outlines(Tick tick) const {
    return outlined_ ? outlines_.data() + offset(tick) : nullptr;
  }
  std::size_t shown_words() const { return shown_words_; }
  /// The shown words of a slot's pose, which those of the next slot follow.
  const std::uint32_t* shown(Tick tick, std::size_t slot) const {
    return shown_.data() + (offset(tick) + slot) * shown_words_;
  }
  /// On the newest tick, by slot. An empty slot's id is zero.
  std::span<const CharacterId> ids() const { return std::span(ids_).first(size_); }
  const Positions& positions() const { return positions_; }
  std::span<const Arrival> arrivals() const { return arrivals_; }
  /// Changes whenever a character leaves its slot.
  std::uint32_t departures() const { return departures_; }

 private:
  std::size_t offset(Tick tick) const { return ring_index(tick, depth_) * capacity_; }
  void put_id(std::size_t slot, CharacterId id) {
    if (ids_[slot] != id && ids_[slot] != CharacterId{}) ++departures_;
    ids_[slot] = id;
  }

  Tick depth_;
  std::size_t shown_words_;
  bool outlined_;
  Tick tick_ = 0;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t newest_offset_ = 0;
  std::uint32_t departures_ = 0;
  std::vector<PackedPose> poses_;
  std::vector<std::uint32_t> shown_;
  std::vector<Outline> outlines_;
  std::vector<CharacterId> ids_;
  std::vector<std::uint8_t> teleports_;
  std::vector<std::uint16_t> radii_;
  Positions positions_;
  std::vector<Arrival> arrivals_;
};

}  // namespace surefoot::detail
