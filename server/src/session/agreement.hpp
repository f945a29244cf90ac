// Whether a client's prediction is known to match its character, and if not, why.
#pragma once

#include <array>
#include <optional>

#include "proto/wire.pb.h"
#include "shared/src/protocol/event_codec.hpp"

namespace surefoot::detail {

class Agreement {
 public:
  /// The character's state is the one after this tick.
  void start(Tick tick);
  void edited(Tick tick, std::optional<float> teleport_yaw);
  void filled(Tick tick);
  void request_was_late(Tick tick) { late_request_ = tick; }
  void compared(Tick tick, bool same);
  void log(const TimedEvent& event) { events_[event_count_++ % events_.size()] = event; }

  /// True until checksums agree again and the client has had a state from after the last mismatch.
  /// Without the second part, a difference that heals by itself would leave its events wrong.
  bool owes_state() const { return differs_ || owed_; }
  void sent_state(std::int64_t snapshot);
  void acknowledged(std::int64_t snapshot);
  /// The newest tick whose checksums agreed.
  Tick agreed() const { return agreed_; }

  /// Writes the causes and events for a state after `tick`.
  void write(Tick tick, BitWriter& scratch, wire::Authority& authority) const;

 private:
  void mark_out_of_sync();

  bool differs_ = false;
  bool owed_ = false;
  Tick agreed_ = 0;
  Tick agreed_before_mismatch_ = 0;
  std::optional<std::int64_t> first_sent_;
  std::optional<Tick> edit_, fill_, late_request_;
  std::uint32_t teleport_edits_ = 0;
  float teleport_yaw_ = 0;
  std::size_t event_count_ = 0;
  std::array<TimedEvent, max_authority_events> events_{};
};

}  // namespace surefoot::detail
