// Every character's quantised pose on each recent tick. All clients share it for baselines, rewind
// and contact; each keeps only which entries it was sent.
#pragma once

#include <vector>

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
  std::span<const Vec3> positions() const { return std::span(positions_).first(size_); }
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
  std::vector<Vec3> positions_;
  std::vector<Arrival> arrivals_;
};

/// Each pose's code against each recent baseline, worked out at most once a tick. Most clients
/// share a few baselines, so most of a snapshot is copied from here. One for each thread.
class PoseCodes {
 public:
  struct Code {
    std::uint64_t bits = 0;  // if it is long: where its parts start in `parts_`
    std::uint32_t stamp = 0;
    std::uint32_t size = 0;
  };
  /// Longer than this, a code is kept in parts. A short one still fits in a word after
  /// `slot_usual`.
  static constexpr std::uint32_t short_code = max_bits - slot_usual.size;
  /// The codes of one age, by slot.
  struct Row {
    const Code* codes;
    std::uint32_t stamp;

    /// That slot's has been worked out on this tick, and is short.
    bool has_short(std::size_t slot) const {
      return codes[slot].stamp == stamp && codes[slot].size <= short_code;
    }
    const Code& operator[](std::size_t slot) const { return codes[slot]; }
  };

  void begin(const PoseRing& ring, Tick oldest_baseline, int tick_rate);
  /// `age` is in ticks; 0 stands for the whole pose with its id.
  const Code& find(std::size_t slot, Tick age) {
    Code& code = codes_[static_cast<std::size_t>(age) * stride_ + slot];
    if (code.stamp != stamp_) work_out(slot, age, code);
    return code;
  }
  Row row(Tick age) const {
    return {codes_.data() + static_cast<std::size_t>(age) * stride_, stamp_};
  }
  /// As pieces for a `BitWriter`. Returns their end.
  std::uint64_t* copy_pieces(const Code& code, std::uint64_t* to) const {
    if (code.size <= short_code) {
      *to++ = BitWriter::piece(code.bits, code.size);
      return to;
    }
    const std::uint64_t* part = &parts_[code.bits];
    for (auto left = static_cast<int>(code.size); left > 0; left -= max_bits)
      *to++ = BitWriter::piece(*part++, static_cast<std::uint32_t>(std::min(left, max_bits)));
    return to;
  }

 private:
  void work_out(std::size_t slot, Tick age, Code& code);

  const PoseRing* ring_ = nullptr;
  int tick_rate_ = 0;
  std::uint32_t stamp_ = 0;
  std::size_t stride_ = 0;
  std::vector<Code> codes_;
  std::vector<std::uint64_t> parts_;
  BitWriter scratch_;
};

}  // namespace surefoot::detail
