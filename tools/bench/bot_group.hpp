// Real clients that share one socket, each with a bare ENet twin that sends what it sends.
#pragma once

#include <unordered_map>
#include <vector>

#include "surefoot/client.hpp"
#include "surefoot/enet.hpp"
#include "tools/bench/bare_enet.hpp"

namespace surefoot::bench {

class BotGroup {
 public:
  /// Few enough that their datagrams of one tick fit a socket buffer of the system's default size.
  static constexpr std::size_t capacity = 100;

  static Result<BotGroup> open(std::size_t all_players);

  Status join(std::size_t player, const World& world, std::uint64_t seed, std::uint16_t port,
              const BareHost& bare_server);
  /// One frame of every client.
  void advance(Time now);
  std::uint64_t corrections() const;

 private:
  struct Bot {
    std::size_t player;
    Client client;
  };

  EnetHost host_;
  BareHost twins_;
  std::vector<Bot> bots_;
  std::unordered_map<PeerId, std::size_t> indices_;
  std::vector<Traffic> sent_;
};

}  // namespace surefoot::bench
