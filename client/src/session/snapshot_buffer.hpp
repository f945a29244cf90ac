// The snapshots that the client holds, and who is in them.
#pragma once

#include <array>
#include <vector>

#include "client/src/session/shown_events.hpp"
#include "proto/wire.pb.h"
#include "shared/src/protocol/event_queue.hpp"
#include "shared/src/protocol/meters.hpp"
#include "shared/src/protocol/pose_codec.hpp"
#include "shared/src/sim/scene.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class SnapshotBuffer {
 public:
  /// A character's waiting `shown_events` are released just before it leaves view.
  SnapshotBuffer(std::size_t shown_words, ShownEvents& shown_events)
      : shown_words_(shown_words), shown_events_(shown_events) {}

  /// False for a repeat, or one so late that its baselines may be gone.
  bool wants(std::int64_t number) const;
  /// False if it is malformed, in which case nothing is kept.
  bool add(std::int64_t number, const wire::Snapshot& snapshot, const Timeline& timeline,
           EventQueue<ClientEvent>& events);
  /// Forgets everyone, for a new level.
  void clear(EventQueue<ClientEvent>& events);

  bool frame(std::int64_t number, Frame& frame) const;
  const Arrivals& held() const { return meter_.arrivals(); }
  float loss() const { return meter_.loss(); }
  /// The share of poses that are lost or left out.
  float missing() const { return 1 - (1 - loss()) * (1 - left_out_); }

 private:
  struct Held {
    std::int64_t number = -1;
    Tick tick = 0;
    std::vector<std::uint16_t> slots;
    std::vector<PackedPose> poses;     // by slot
    std::vector<std::uint32_t> shown;  // a run of words for each
    std::size_t near_count = 0;
    std::array<std::uint16_t, max_contacts> near{};
  };

  std::size_t index_of(std::int64_t number) const {
    return static_cast<std::size_t>(number) % held_.size();
  }
  bool read_slots(Bytes bytes, int tick_rate);
  bool read_near(Bytes bytes);
  void report_arrivals(const Held& newest, EventQueue<ClientEvent>& events);

  std::size_t shown_words_;
  ShownEvents& shown_events_;
  std::vector<Held> held_ = std::vector<Held>(1);  // sized at the first snapshot
  Held incoming_;
  std::vector<CharacterId> present_;  // by slot
  LossMeter meter_;
  float left_out_ = 0;
};

}  // namespace surefoot::detail
