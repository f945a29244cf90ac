// What one client is shown of the others: who is in view, what it was sent and what it holds.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "server/src/session/pose_ring.hpp"
#include "shared/src/sim/scene.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

/// Working memory for building snapshots. One for each thread.
struct ViewScratch {
  struct Plan {
    std::uint64_t bits;                // the slot's code, and the pose too if it is short
    const PoseCodes::Code* long_pose;  // otherwise
    std::uint16_t size;                // of `bits`
    std::uint16_t cost;                // bits in all
    std::uint8_t priority;
    bool chosen;
  };

  PoseCodes codes;
  BitWriter poses;
  std::vector<Plan> plans;
  std::vector<std::uint64_t> keys;
  std::vector<std::uint16_t> bands;
  std::vector<std::uint8_t> marks;
};

/// The most ticks between a pose and its baseline.
inline Tick oldest_baseline(const Timeline& timeline) {
  return std::min<Tick>({timeline.pose_lifetime(), view_window * timeline.snapshot_ticks(), 255});
}

class Viewer {
 public:
  Viewer(const Timeline& timeline, const ServerConfig& config);

  /// Forgets everyone, for a new level.
  void clear();
  void hide(CharacterId character, bool hidden);
  bool hides(CharacterId character) const { return std::ranges::binary_search(hidden_, character); }
  /// Centres a spectator's view on a character; zero stops following.
  void follow(CharacterId character) {
    followed_ = character;
    stale_ = true;
  }
  CharacterId followed() const { return followed_; }
  void acknowledge(const Arrivals& arrivals) { held_.add(arrivals.newest, arrivals.mask); }

  void prefetch_for(Tick tick) const;
  /// Chooses who is in view. With no centre, distance does not matter.
  void look(const PoseRing& ring, CharacterId self, std::optional<Vec3> centre,
            ViewScratch& scratch);
  /// Writes this tick's poses to `scratch.poses`, in about `budget` bytes.
  void write(const PoseRing& ring, std::size_t budget, ViewScratch& scratch);
  /// The view slots that contact uses in the snapshot being written.
  std::span<const std::uint16_t> near() const { return std::span(near_).first(near_count_); }

  /// False if that snapshot was not sent, or is too old.
  bool frame(const PoseRing& ring, std::int64_t number, Frame& frame) const;
  const Timeline& timeline() const { return timeline_; }
  const Arrivals& held() const { return held_; }

 private:
  struct Entry {
    CharacterId id{};        // zero if the view slot is empty
    std::uint32_t sent = 0;  // bit n: it was in the snapshot n before the newest
    std::uint16_t source = 0;
    std::uint8_t weight = 0;
    bool ever_sent = false;
  };
  struct Sent {
    std::int64_t number = -1;
    Tick tick = 0;
    std::uint16_t slot_count = 0;
    std::uint16_t near_count = 0;
    std::array<std::uint16_t, max_contacts> near{};
  };

  bool must_choose_again(const PoseRing& ring, Vec3 centre) const;
  void choose(const PoseRing& ring, Vec3 centre, float reach, ViewScratch& scratch);
  void measure(const PoseRing& ring, Vec3 centre, float reach, ViewScratch& scratch);
  void find_near(const PoseRing& ring, Vec3 centre, ViewScratch& scratch);
  std::size_t plan(std::int64_t number, Tick tick, ViewScratch& scratch);
  void ration(std::size_t budget_bits, ViewScratch& scratch) const;
  std::size_t index_of(std::int64_t number) const {
    return static_cast<std::size_t>(number) % sent_.size();
  }

  Timeline timeline_;
  std::size_t max_in_view_;
  float view_distance_;
  bool contact_;
  bool stale_ = true;
  CharacterId self_{};
  CharacterId followed_{};
  float reach_squared_ = 0;  // of the farthest that would be in view
  std::uint32_t looks_ = 0;
  Arrivals held_;
  std::vector<Entry> entries_;
  std::vector<Sent> sent_;
  std::vector<std::uint16_t> sent_slots_;  // max_in_view_ for each of sent_
  std::vector<CharacterId> hidden_;        // sorted
  std::array<std::uint16_t, max_contacts> near_{};
  std::size_t near_count_ = 0;
};

}  // namespace surefoot::detail
