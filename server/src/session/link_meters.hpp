// What the server measures of one client, and what it allows it. Times are on the match's clock.
#pragma once

#include <algorithm>

#include "proto/wire.pb.h"
#include "shared/src/protocol/meters.hpp"
#include "surefoot/server.hpp"

namespace surefoot::detail {

/// A client's `ClientLimits`. Each function takes from an allowance, or returns false.
class Allowances {
 public:
  explicit Allowances(const ServerConfig& config);

  bool take_unreliable(Time now, std::size_t size) {
    return packets_.take(now) && bytes_.take(now, size);
  }
  bool take_control(Time now) { return control_.take(now); }
  bool take_request(Time now) { return requests_.take(now); }
  bool take_message(Time now) { return messages_.take(now); }
  bool take_message_bytes(Time now, std::size_t size) { return message_bytes_.take(now, size); }

 private:
  RateLimit packets_, bytes_, control_, requests_, messages_, message_bytes_;
};

/// The timing and loss of a client's move packets.
class UplinkMeter {
 public:
  /// Counts a packet by its wrapped number. Returns false for a repeat.
  bool add_packet(std::uint32_t wrapped_number, Time now);
  void add_round_trip(Time time) { round_trips_.add(time); }
  /// A new move came this long before its tick.
  void add_lead(Time lead) { lead_ += (lead - lead_) / 16; }

  /// Tells the client when its newest packet arrived, which is what sets its clock.
  void write_echo(Time snapshot_time, wire::Snapshot& snapshot) const;
  Time last_packet() const { return last_packet_; }
  LinkQuality quality(bool interrupted) const;

 private:
  Time last_packet_{};
  Time newest_arrival_{};
  LossMeter packets_;
  Time lead_{};
  RecentTimes round_trips_;
};

/// Notices a client whose moves keep running well behind the world tick.
class TrailMeter {
 public:
  /// Call it once a tick. True when the client has just begun to trail.
  bool add(Tick ticks_behind, int tick_rate);

 private:
  bool trailing_ = false;
  Tick sum_ = 0;
  Tick samples_ = 0;
};

/// Notices a client that keeps claiming its effects late.
class DelayMeter {
 public:
  /// Call it for each real move that runs effects. True when the client has just begun to delay.
  bool add(bool late) {
    constexpr int suspect_run = 8;
    late_in_a_row_ = late ? std::min(late_in_a_row_, suspect_run) + 1 : 0;
    return late_in_a_row_ == suspect_run;
  }

 private:
  int late_in_a_row_ = 0;
};

}  // namespace surefoot::detail
