// What one client is shown of the others: who is in view, what it was sent and what it holds.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "server/src/session/event_feed.hpp"
#include "server/src/session/pose_codes.hpp"
#include "server/src/session/prefetch.hpp"
#include "server/src/session/ring_pool.hpp"
#include "shared/src/sim/scene.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

/// Working memory for building snapshots. One for each thread.
struct ViewScratch {
  struct Plan {
    std::uint16_t cost;  // in bits
    std::uint8_t priority;
    bool chosen;
    bool newcomer;
  };

  struct Candidate {
    std::uint16_t slot;
    std::uint16_t band;  // of distance
  };

  PoseCodes codes;
  BitWriter poses;
  EventFeed::Scratch events;
  std::vector<Plan> plans;
  std::vector<std::uint64_t> pieces;  // of `poses`
  std::vector<std::int32_t> keys;
  std::vector<Candidate> candidates;
  std::vector<std::uint8_t> marks;  // by character slot; all zero between uses
};

/// The most ticks between a pose and its baseline.
inline Tick oldest_baseline(const Timeline& timeline) {
  return std::min<Tick>({timeline.pose_lifetime(), view_window * timeline.snapshot_ticks(), 255});
}

class Viewer {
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
    std::array<std::uint16_t, max_contacts> near_sources{};  // character slots
  };

 public:
  /// For all of a match's viewers.
  class Memory {
   public:
    Memory(const Timeline& timeline, const ServerConfig& config);

   private:
    friend class Viewer;
    RingPool<Sent> sent_;
    RingPool<std::uint16_t> slots_;
    RingPool<Entry> entries_;
  };

  /// `events` is null if the game shows none.
  Viewer(const Timeline& timeline, const ServerConfig& config, Memory& memory,
         const ShownEventLog* events);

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

  /// Fetches what taking a move packet and running a move read.
  void prefetch_self() const { prefetch_between(this, &view_distance_); }
  /// These two fetch, in turn, what `find_contacts` reads for that snapshot.
  void prefetch_sent(std::int64_t number) const {
    prefetch(sent_.row(index_of(number)), sizeof(Sent));
  }
  void prefetch_contacts(const PoseRing& ring, std::int64_t number) const;
  /// Fetches what a query with that newest snapshot usually reads.
  void prefetch_frames(std::int64_t number) const;
  /// Fetches what this tick's snapshot reads and writes.
  void prefetch_for(Tick tick) const;
  /// Chooses who is in view, and queues their new events. With no centre, distance does not matter.
  void look(const PoseRing& ring, CharacterId self, std::optional<Vec3> centre,
            ViewScratch& scratch);
  /// In place of `look`, while the client has no level.
  void look_away() {
    if (feed_) feed_->skip_new_events();
  }

  /// What a snapshot needs if it is to be sure of holding one pose, and one event.
  std::size_t least_pose_bytes(const PoseRing& ring) const;
  std::size_t least_event_bytes() const { return feed_ ? least_event_list_bytes : 0; }
  /// For a snapshot with no room for both the owner's state and poses: true if it should hold the
  /// poses. The two take turns.
  bool poses_turn(std::int64_t number);
  /// False if that snapshot, which is recent, left the owner's state out for that reason.
  bool carried_state(std::int64_t number) const {
    return without_state_.mask == 0 ||
           (without_state_.newest - number < 32 && !without_state_.has(number));
  }
  /// This snapshot's events, in at most `room` bytes. They last until the next call.
  Bytes write_events(Tick tick, std::size_t room, ViewScratch& scratch);
  /// Writes this tick's poses to `scratch.poses`, in at most `budget` or `least_pose_bytes`.
  void write(const PoseRing& ring, std::size_t budget, ViewScratch& scratch);
  /// In place of `write`: says only that nobody fitted.
  void write_nobody(const PoseRing& ring, ViewScratch& scratch);
  /// The view slots that contact uses in the snapshot being written.
  std::span<const std::uint16_t> near() const { return std::span(near_).first(near_count_); }

  /// False if that snapshot was not sent, or is too old. It leaves out `Frame::near`.
  bool frame(const PoseRing& ring, std::int64_t number, Frame& frame) const;
  /// Gives a move those whom that snapshot listed as near, unless `frame` would fail.
  void find_contacts(const WorldHistory& history, const PoseRing& ring, std::int64_t number,
                     CharacterId self, OwnedMove& move) const;
  const Timeline& timeline() const { return timeline_; }
  const Arrivals& held() const { return held_; }

 private:
  struct Coded {
    std::span<const std::uint64_t> pieces;
    std::size_t bits = 0;
  };

  bool must_choose_again(const PoseRing& ring, Vec3 centre) const;
  void choose(const PoseRing& ring, Vec3 centre, float reach, ViewScratch& scratch);
  std::span<const ViewScratch::Candidate> measure(const PoseRing& ring, Vec3 centre, float reach,
                                                  float bound, ViewScratch& scratch) const;
  void forget_the_gone(const PoseRing& ring);
  const Sent* find_sent(const PoseRing& ring, std::int64_t number) const;
  void find_near(const PoseRing& ring, Vec3 centre, ViewScratch& scratch);
  /// Bit n: the client holds the snapshot n before this one, and it can be a baseline.
  std::uint32_t baselines(std::int64_t number, Tick tick) const;
  /// Codes every pose and notes it as sent. A second call, `rationed`, does that for the chosen.
  template <bool rationed>
  Coded code_slots(std::int64_t number, Tick tick, ViewScratch& scratch);
  void ration(std::size_t budget_bits, std::size_t longest_pose_bits, ViewScratch& scratch);
  void mark_events(const PoseRing& ring, ViewScratch& scratch) const;
  std::size_t index_of(std::int64_t number) const { return ring_index(number, depth_); }

  Timeline timeline_;
  Arrivals held_;
  Arrivals without_state_;
  std::int64_t depth_;  // of these two, in snapshots
  RingPool<Sent>::Ring sent_;
  RingPool<std::uint16_t>::Ring sent_slots_;
  std::size_t max_in_view_;
  // Only snapshots read the rest.
  float view_distance_;
  bool contact_;
  bool stale_ = true;
  CharacterId self_{};
  CharacterId followed_{};
  float reach_squared_ = 0;  // of the farthest that would be in view
  // These two only guide the next search, and change no result.
  int last_cut_;
  float last_near_squared_ = 0;
  std::uint32_t looks_ = 0;
  std::uint32_t departures_seen_ = 0;
  std::uint16_t next_in_turn_ = 0;  // the view slot at which ties for room start
  bool near_gave_way_ = false;
  bool poses_had_turn_ = true;
  std::unique_ptr<EventFeed> feed_;  // null if the game shows no event
  RingPool<Entry>::Ring entry_room_;
  std::span<Entry> entries_;
  std::vector<CharacterId> hidden_;  // sorted
  std::array<std::uint16_t, max_contacts> near_{};
  std::size_t near_count_ = 0;
};

}  // namespace surefoot::detail
