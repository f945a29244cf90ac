// Where moves come from: the game's frames of input, or a pilot. It outlives each character.
#pragma once

#include <utility>

#include "client/src/session/input_queue.hpp"

namespace surefoot::detail {

class Controls {
 public:
  explicit Controls(const Rules& rules) : queue_(rules.initial<Scope::input>()) {
    command_.input = queue_.newest();
  }

  InputQueue& queue() { return queue_; }
  void set_pilot(Pilot pilot) { pilot_ = std::move(pilot); }
  bool piloted() const { return static_cast<bool>(pilot_); }

  /// What the pilot wants for the next move. It lasts until the next command.
  const Command& ask_pilot(const World& world, Tick tick, const State& state) {
    start_command();
    pilot_(world, tick, state, command_);
    command_.request_count = std::min(command_.request_count, max_move_requests);
    return command_;
  }
  /// The last command's input, with no requests.
  const Command& repeat() {
    start_command();
    return command_;
  }
  /// What the frames up to `until` want. A press or a request sets `seen` to its own frame's.
  const Command& take_frames(Time until, Sight& seen) {
    start_command();
    seen = queue_.take(until, command_).value_or(seen);
    return command_;
  }

 private:
  void start_command() {
    command_.request_count = 0;
    command_.last = false;
  }

  InputQueue queue_;
  Pilot pilot_;
  Command command_;
};

}  // namespace surefoot::detail
