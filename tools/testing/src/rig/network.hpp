// A match and its clients, with something between them: simulated links, or real ENet.
#pragma once

#include <functional>
#include <utility>

#include "server/src/match/match.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

/// A client, and what drives it.
struct Seat {
  Seat(const Rules& rules, const Level& level, ClientConfig config)
      : session(rules, level, std::move(config)) {}

  /// One frame, but for its packets. A `level` event that nobody handles loads the server's.
  void frame(Time now, const Server& server);

  Client session;
  std::function<void(Time)> before_advance;
  std::function<bool(const ClientEvent&)> handle_event;
  std::function<void()> after_frame;
};

class Network {
 public:
  struct Traffic {
    std::uint64_t up = 0, down = 0;  // bytes, with all headers
  };

  Network(Game game, std::uint64_t seed) : match(std::move(game), seed) {}
  virtual ~Network() = default;

  /// Sets `config.peer`.
  virtual Result<Seat*> join(const Rules& rules, const Level& level, ClientConfig config) = 0;
  virtual void remove(Seat& seat) = 0;
  virtual void run(Time duration) = 0;
  virtual Time now() const = 0;
  /// Of every client so far.
  virtual Traffic traffic() const = 0;

  Match match;
  /// Given the real time that each of the server's ticks took, network included.
  std::function<void(Time)> on_tick_time;

 protected:
  /// Runs the server's ticks that are due, between taking its packets in and sending them out.
  void serve(const std::function<void()>& take_in, const std::function<void()>& send_out);
};

/// The game, with the built-in course if it has no level.
Game with_level(Game game);

}  // namespace surefoot::detail
