// How late other players are drawn, and how far from where they truly were at the drawn time.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "shared/src/program/histogram.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

class RemoteError {
 public:
  /// Takes the server's changes.
  void observe(const Change& change);
  /// Notes where this client draws the others now, when the server has reached `present`.
  void sample(const Client& client, Instant present);
  /// Judges the samples whose true positions are known by now.
  void judge(Tick server_tick, int tick_rate);
  const cli::Histogram& metres() const { return metres_; }
  const cli::Histogram& delay_ms() const { return delay_ms_; }

 private:
  struct Point {
    Tick tick = -1;
    Vec3 feet;
  };
  struct TruePath {
    std::vector<Point> points;  // a ring, by tick
    Tick newest = 0;
  };
  struct Drawn {
    CharacterId character;
    Instant time;
    Vec3 feet;
  };

  std::map<CharacterId, TruePath> paths_;
  std::deque<Drawn> drawn_;
  std::vector<Pose> poses_ = std::vector<Pose>(1025);
  cli::Histogram metres_, delay_ms_;
};

}  // namespace surefoot::detail
