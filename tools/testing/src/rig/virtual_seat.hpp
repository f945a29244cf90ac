// One client on a simulated link, with a clock and a frame rate of its own.
#pragma once

#include "tools/testing/src/rig/network.hpp"
#include "tools/testing/src/rig/virtual_path.hpp"

namespace surefoot::detail {

class VirtualSeat : public Seat {
 public:
  /// `now` is the network's clock, which outlives the seat.
  VirtualSeat(const Rules& rules, const Level& level, const ClientConfig& config, const Link& link,
              std::uint64_t seed, const Time& now);

  PeerId peer() const { return peer_; }
  VirtualPath& up() { return up_; }
  VirtualPath& down() { return down_; }

  /// Resends what the link lost, and runs a frame if one is due.
  void step(const Server& server);
  /// Moves to a new connection, and loses what was on its way over the old one.
  Status reconnect(PeerId peer);
  void freeze(Time duration) { next_frame_ = now_ + duration; }
  /// With zero, it has a frame whenever a tick is due.
  void set_frame_time(Time time) { frame_time_ = time; }
  void set_clock_rate(double rate);

 private:
  /// The client's own clock, which shares neither origin nor rate with the server's.
  Time local_time() const;

  const Time& now_;
  PeerId peer_;
  VirtualPath up_, down_;
  Time next_frame_{};
  Time frame_time_{};
  double clock_rate_ = 1;
  Time rate_set_at_{};
  Time local_time_then_;
};

}  // namespace surefoot::detail
