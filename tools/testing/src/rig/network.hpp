// A match and its clients, with something between them: simulated links, or real ENet.
#pragma once

#include <functional>
#include <utility>

#include "server/src/match/match.hpp"
#include "surefoot/client.hpp"

namespace surefoot::detail {

/// A client, and the callbacks that play the part of its game.
class Seat {
 public:
  Seat(const Rules& rules, const Level& level, ClientConfig config)
      : client_(rules, level, std::move(config)) {}

  Client& client() { return client_; }
  const Client& client() const { return client_; }

  void before_advance(std::function<void(Time)> call) { before_advance_ = std::move(call); }
  /// Unless it returns true for a `level` event, the server's level is loaded.
  void handle_events(std::function<bool(const ClientEvent&)> call) { handle_ = std::move(call); }
  void after_frame(std::function<void()> call) { after_frame_ = std::move(call); }

  /// Advances the client and handles its events. The caller moves the packets.
  void frame(Time now, const Server& server);

 private:
  Client client_;
  std::function<void(Time)> before_advance_;
  std::function<bool(const ClientEvent&)> handle_;
  std::function<void()> after_frame_;
};

class Network {
 public:
  struct Traffic {
    std::uint64_t up = 0, down = 0;  // bytes, with all headers
  };

  Network(Game game, std::uint64_t seed) : match_(std::move(game), seed) {}
  virtual ~Network() = default;

  /// Sets `config.peer`.
  virtual Result<Seat*> join(const Rules& rules, const Level& level, ClientConfig config) = 0;
  virtual void remove(Seat& seat) = 0;
  virtual void run(Time duration) = 0;
  virtual Time now() const = 0;
  /// Of every client so far.
  virtual Traffic traffic() const = 0;

  Match& match() { return match_; }
  Server& server() { return match_.server(); }
  const Server& server() const { return match_.server(); }
  /// It is given the real time that each of the server's ticks took, network included.
  void on_tick_time(std::function<void(Time)> call) { on_tick_time_ = std::move(call); }

 protected:
  /// Runs the server's ticks that are due, between receiving its packets and sending them.
  void serve(const std::function<void()>& receive, const std::function<void()>& send);

 private:
  Match match_;
  std::function<void(Time)> on_tick_time_;
};

/// The game, with the built-in course if it has no level.
Game with_level(Game game);

}  // namespace surefoot::detail
