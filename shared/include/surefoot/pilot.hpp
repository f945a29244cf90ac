// Input that is asked for move by move: scripts, bots, and running them with no network.
#pragma once

#include <functional>

#include "surefoot/session.hpp"

namespace surefoot {

/// What a pilot wants to do on one move.
struct Command {
  Input input = {};  ///< Starts as the pilot's previous input, or the rules' initial one.
  std::array<Request, max_move_requests> requests = {};  ///< The first `request_count` are sent.
  std::size_t request_count = 0;                         ///< Starts at 0.
  bool last = false;                                     ///< Set it to end with this move.

  /// Adds a request. Returns false if the move already has `max_move_requests`.
  bool request(RequestId kind, Bytes payload = {}) {
    if (request_count >= requests.size()) return false;
    requests[request_count++] = {kind, payload};
    return true;
  }
};

/// Called once for each new move, with its tick and the state before it; never for a replay.
using Pilot = std::function<void(const World& world, Tick tick, const State& state, Command&)>;

/// A bot that roams any level through every built-in mode. A seed repeats exactly.
Pilot roaming_bot(std::uint64_t seed);

/// Runs a pilot with no network, from tick 1 until its last move or `max_ticks`, and returns the
/// final state. As on a client, held buttons make their requests. The observer sees each move.
State simulate(const World& world, State state, const Pilot& pilot, Tick max_ticks,
               const Observer& observer = {});

}  // namespace surefoot
