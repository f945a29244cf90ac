// Clients on real sockets and the real clock. They share one socket until one has to reconnect.
#pragma once

#include <list>
#include <nlohmann/json_fwd.hpp>
#include <unordered_map>

#include "client/src/program/options.hpp"
#include "shared/src/program/logging.hpp"
#include "surefoot/client.hpp"
#include "surefoot/enet.hpp"

namespace surefoot::cli {

class Swarm {
 public:
  /// A client that goes without a character for `patience` leaves; with zero it never does.
  Swarm(Endpoint server, Level level, int count, Time patience);

  Status add(const Rules& rules, ClientConfig config, Pilot pilot);
  /// Reads what has arrived, makes the moves that are due, sends, and sleeps a little.
  void turn();
  /// Each client leaves, once the server has confirmed its last move.
  void leave();
  /// Gives up on the clients that are still playing, and lets the hang-ups reach the server.
  void finish();

  bool playing() const { return playing_ > 0; }
  /// True if a client was refused or cut off.
  bool failed() const { return failures_ > 0; }
  /// Of all clients.
  ClientStats stats() const;
  nlohmann::json report() const;

 private:
  struct Socket {
    EnetHost host;
    Time opened{};
    int users = 0;
  };
  struct Player {
    Client client;
    Socket* socket = nullptr;
    PeerId peer{};
    bool playing = true;
    bool has_news = true;
    std::optional<Time> connected_at = {};
    Time reconnect_at = Time::max();
    Time give_up_at = Time::max();
  };

  Result<Socket*> open_socket();
  void serve(Player& player);
  void handle(Player& player, const ClientEvent& event);
  void reconnect(Player& player);
  void end(Player& player, Name reason);
  void say(const Player& player, Severity severity, Name event, Name text);
  EnetStats traffic() const;

  Endpoint server_;
  Level level_;
  int count_;
  Time patience_;
  Time now_{};
  std::list<Socket> sockets_;
  std::vector<Player> players_;
  std::unordered_map<PeerId, std::size_t> player_of_;
  LimitedLog notes_{20};
  LimitedLog errors_{10};
  int playing_ = 0;
  int failures_ = 0;
  std::uint64_t reconnects_ = 0;
  std::uint64_t requests_run_ = 0;
  std::uint64_t requests_late_ = 0;
  Time time_connected_{};     // summed over clients
  EnetStats closed_traffic_;  // of sockets that are gone
};

}  // namespace surefoot::cli
