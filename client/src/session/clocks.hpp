// The client's two clocks: one ahead of the server for making moves, one behind it for drawing
// others. Each is the caller's time plus an offset that is steered gently, or jumps when far off.
#pragma once

#include <array>
#include <optional>

#include "shared/src/protocol/meters.hpp"

namespace surefoot::detail {

/// Runs just far enough ahead that move T reaches the server by tick T.
///
/// The server echoes a packet's number and when it arrived. Arrival less our own raw sending time
/// is the offset that would have been just in time. It does not depend on what the clock read then,
/// so adjustments made since cannot feed back and oscillate.
class MoveClock {
 public:
  /// Runs this much further ahead, because a move may wait as long for its packet.
  void allow_for_hold(Time hold) { hold_ = hold; }
  void sent(std::int64_t number, Time now);
  /// `arrival` is on the match's clock; `held` is how long the server kept the echo.
  void echoed(std::uint32_t wrapped_number, Time arrival, Time held, Time now,
              const Timeline& timeline);
  void steer(Time now, const Timeline& timeline);

  bool set() const { return !needed_.empty(); }
  /// The match's time at which a packet sent now should arrive, with a margin.
  Time read(Time now) const { return now + offset_; }
  Time when(Time match_time) const { return match_time - offset_; }
  Time lead() const { return offset_ - needed_.median(); }
  Time round_trip() const { return round_trips_.median(); }

 private:
  Time target(const Timeline& timeline) const;

  std::array<Time, 1024> sent_at_{};
  std::int64_t newest_sent_ = 0;
  std::optional<std::int64_t> newest_echoed_;
  RecentTimes needed_;
  RecentTimes round_trips_;
  Time offset_{};
  Time frame_time_{};
  Time hold_{};
  std::optional<Time> last_steer_;
};

/// Runs just far enough behind the arriving snapshots that there is usually one on either side.
class DrawClock {
 public:
  /// The newest snapshot so far is of this match time.
  void arrived(Time snapshot_time, Time now) { newest_offset_ = snapshot_time - now; }
  /// `missing` is the share of poses that are lost or do not fit. The result is held to no earlier
  /// than `earliest`, the rewind limit, unless that would leave nothing to blend towards.
  Time advance(Time now, const Timeline& timeline, float missing, Time earliest);
  Time jitter() const { return arrivals_.spread(); }

 private:
  std::optional<Time> newest_offset_;
  RecentTimes arrivals_;
  Time offset_{};
  std::optional<Time> last_advance_;
};

}  // namespace surefoot::detail
