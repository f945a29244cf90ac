// What was played since the character spawned, as a script.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "surefoot/playground.hpp"
#include "surefoot/session.hpp"

namespace surefoot::playground {

/// A script, and what `surefoot sim` needs to play it.
struct Retake {
  std::string script;
  Spawn spawn;
  Tuning tuning;
  int tick_rate = 60;
  Tick wait = 0;               // idle ticks before the first move, to bring platforms into step
  std::size_t moves = 0;       // in the script, after the wait
  std::size_t reproduced = 0;  // of those, how many reach the state that was played, to the bit
};

class Take {
 public:
  /// A move takes up to five lines, and a script holds two million.
  static constexpr std::size_t max_moves = 390'000;

  /// Keeps the requests that these keys make. Any other comes from a held button, which asks again.
  explicit Take(std::span<const KeyBinding> keys);

  /// Takes the client's changes.
  void observe(const Change& change);
  std::size_t moves() const { return moves_.size(); }
  /// Writes the script, and plays it offline to see how far it holds.
  Retake retake(const Rules& rules, const Level& level) const;

 private:
  struct Played {
    Input input;
    std::size_t state_hash = 0;
  };

  Retake after_waiting(Tick wait, const Rules& rules, const Level& level) const;
  std::string script(Tick wait, const Rules& rules) const;

  std::vector<RequestId> key_requests_;
  std::vector<Played> moves_;
  std::multimap<Tick, Request> requests_;  // by the move's number, from 0
  Retake start_;
  Tick first_tick_ = 0;
};

}  // namespace surefoot::playground
