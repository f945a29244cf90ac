// ENet with no game: what a server's tick is measured against.
#pragma once

#include <enet/enet.h>

#include <memory>
#include <vector>

#include "surefoot/packet.hpp"
#include "surefoot/status.hpp"

namespace surefoot::bench {

/// A packet of the game's, for bare ENet to carry one like it.
struct Traffic {
  std::size_t player = 0;
  PacketKind kind = PacketKind::unreliable;
  std::size_t size = 0;
};

/// One end of ENet connections on loopback, set up as our transport sets up its own.
class BareHost {
 public:
  /// `players` bounds their numbers, and `connections` is how many this host holds.
  static Result<BareHost> open(std::size_t players, std::size_t connections);

  /// To a port on loopback.
  void connect(std::size_t player, std::uint16_t port);
  /// Takes what has arrived, and throws it away.
  void drain();
  /// Sends packets of these sizes, and flushes once.
  void send(const std::vector<Traffic>& traffic);

  std::uint16_t port() const { return host_->address.port; }
  std::size_t connections() const { return host_->connectedPeers; }
  std::uint64_t datagrams_in() const { return host_->totalReceivedPackets; }
  std::uint64_t datagrams_out() const { return host_->totalSentPackets; }

 private:
  struct Destroy {
    void operator()(ENetHost* host) const { enet_host_destroy(host); }
  };

  std::unique_ptr<ENetHost, Destroy> host_;
  std::vector<ENetPeer*> peers_;  // by player
};

}  // namespace surefoot::bench
