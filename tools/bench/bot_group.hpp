// Real clients that share one socket, each with a bare ENet twin that sends what it sends.
#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "surefoot/client.hpp"
#include "surefoot/enet.hpp"
#include "tools/bench/bare_enet.hpp"
#include "tools/bench/timing.hpp"
#include "tools/testing/src/relay/relay.hpp"

namespace surefoot::bench {

class BotGroup {
 public:
  /// Few enough that their datagrams of one tick fit a socket buffer of the system's default size.
  static constexpr std::size_t capacity = 100;

  /// Where the two servers listen, on loopback.
  struct Ports {
    std::uint16_t game = 0;
    std::uint16_t bare = 0;
  };
  /// One frame of the group's first client, without its transport.
  struct Frame {
    Cost cost;
    std::size_t poses = 0;
  };

  static Result<BotGroup> open(std::size_t all_players, Ports servers);
  /// Puts a relay on the way to each server, for `set_loss`. Call it before anyone joins.
  Status add_relays(std::uint64_t seed);
  /// The share of datagrams that the relays lose each way.
  void set_loss(double loss);

  /// `config.peer` is filled in here.
  Status join(std::size_t player, const World& world, std::uint64_t seed, ClientConfig config);
  /// One frame of every client.
  void advance(Time now);
  const Frame& last_frame() const { return frame_; }
  std::uint64_t corrections() const;

 private:
  struct Bot {
    std::size_t player;
    Client client;
  };

  void receive(Time now);
  void pump_relays(Time now);

  Ports ports_;
  std::vector<detail::Relay> relays_;
  EnetHost host_;
  BareHost twins_;
  std::vector<Bot> bots_;
  std::unordered_map<PeerId, std::size_t> indices_;
  std::vector<Traffic> sent_;
  std::vector<Pose> poses_;
  Frame frame_;
};

}  // namespace surefoot::bench
