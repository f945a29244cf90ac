// Turns frames of input, at any rate, into one input a tick without losing or doubling a press.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "surefoot/pilot.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::detail {

/// What was on screen in one frame. Times are in subticks.
struct Sight {
  std::int64_t snapshot = 0;
  std::uint32_t held = 0;
  std::int64_t drawn = 0;
  std::int64_t bodies = 0;
  friend bool operator==(const Sight&, const Sight&) = default;
};

class InputQueue {
 public:
  explicit InputQueue(const Input& initial);

  void add(Time now, const Input& input, const Sight& sight);
  /// It counts as made at `now`, or at the newest frame if that is later.
  void add(Time now, const Request& request, const Sight& sight);
  std::size_t waiting_requests() const { return requests_.size(); }
  /// The frame is over: later input no longer re-aims the requests made in it.
  void end_frame() { aimed_requests_ = requests_.size(); }
  /// Forgets the presses and releases made before this time. A button that is down stays down.
  void forget_presses(Time before = Time::max());
  /// Takes out the oldest request that is waiting.
  std::optional<RequestId> drop_request();

  /// The next tick's input, from the frames up to `until`. A press or a request also gives the
  /// sight of its own frame.
  std::optional<Sight> take(Time until, Command& command);
  /// When the request that `take` last put at this index of a command was made.
  Time made_at(std::size_t index) const { return made_at_[index]; }
  const Input& newest() const { return frames_.empty() ? current_ : frames_.back().input; }

 private:
  struct Aim {
    float yaw = 0, pitch = 0;
    Sight sight;
    friend bool operator==(const Aim&, const Aim&) = default;
  };
  struct Frame {
    Time time;
    Input input;
    Sight sight;
  };
  struct Edge {
    std::uint32_t button;
    bool down;
    Time time;
    Aim aim;
  };
  struct Asked {
    Request request;
    Time time;
    Aim aim;
  };

  static Aim aim_of(const Input& input, const Sight& sight);
  void absorb(Time until);

  Input current_;              // the last frame absorbed
  std::uint32_t buttons_ = 0;  // as the last tick held them
  std::vector<Frame> frames_;
  std::vector<Edge> edges_;
  std::vector<Asked> requests_;
  std::size_t aimed_requests_ = 0;
  Time newest_frame_ = Time::min();
  std::array<Time, max_move_requests> made_at_{};
};

}  // namespace surefoot::detail
