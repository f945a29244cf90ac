// Whether a client's prediction is known to match its character, and if not, why.
//
// From a mismatch until checksums agree again, the client's events are in doubt. Snapshots list the
// newest of the server's, so that it learns quickly, and a reliable message then lists them all.
#pragma once

#include <optional>
#include <vector>

#include "proto/wire.pb.h"
#include "shared/src/protocol/event_codec.hpp"

namespace surefoot::detail {

class Agreement {
 public:
  explicit Agreement(bool has_client);

  /// The character's state is the one after this tick.
  void start(Tick tick);
  void edited(Tick tick, std::optional<float> teleport_yaw);
  void filled(Tick tick);
  void request_was_late(Tick tick) { late_request_ = tick; }
  void effect_was_forced(Tick tick) { forced_effect_ = tick; }
  void log(Tick tick, std::span<const StepEvent> events);
  void log(Tick tick, std::span<const EntityEvent> events);
  void compared(Tick tick, bool same);

  /// True until checksums agree again and the client has had a state from after the last mismatch.
  bool owes_state() const { return in_doubt_; }
  void sent_state(std::int64_t snapshot);
  void acknowledged(std::int64_t snapshot);
  /// The newest tick whose checksums agreed.
  std::optional<Tick> agreed() const { return agreed_; }
  /// Writes the causes and the newest events, for a state after `tick`.
  void write(Tick tick, wire::Authority& authority) const;

  bool owes_events() const { return owes_events_; }
  /// Lists the events that are not yet settled, up to the character's `tick`, and forgets them.
  void take_events(Tick tick, wire::PastEvents& message);

 private:
  void mark_out_of_sync();

  bool in_doubt_ = false;
  bool differs_ = false;
  bool state_unseen_ = false;
  bool owes_events_ = false;
  std::optional<Tick> agreed_;
  Tick settled_ = -1;               // the client's events up to here are right, or have been listed
  std::vector<TimedEvent> events_;  // after that
  std::optional<std::int64_t> first_sent_;
  std::optional<Tick> edit_, fill_, late_request_, forced_effect_;
  std::uint32_t teleport_edits_ = 0;
  float teleport_yaw_ = 0;
};

}  // namespace surefoot::detail
