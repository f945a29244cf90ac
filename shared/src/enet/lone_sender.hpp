// Between two flushes, most peers are sent one unreliable packet and nothing else. Such a lone
// packet goes straight to the socket, in the datagram that ENet would have made of it.
#pragma once

#include <vector>

#include "shared/src/enet/shared_flush.hpp"
#include "shared/src/enet/socket.hpp"

namespace surefoot::detail {

class LoneSender {
 public:
  explicit LoneSender(std::size_t slots) : places_(slots) {}

  /// Queues an unreliable packet: here if it is the peer's first since `flush`, or else in ENet.
  void send(ENetPeer& peer, Bytes packet);
  /// Call it before giving ENet anything else for a peer, so that all goes in order and together.
  void give_way(ENetPeer& peer);
  /// Call it before ENet sends or reads. Returns how many sends failed.
  std::uint64_t flush(const SharedFlush::Threads& threads);

 private:
  struct Held {
    ENetPeer* peer;  // null once ENet has it
    std::size_t offset, size;
    int sent = 0;  // as `enet_socket_send` gives
  };
  struct Place {
    std::uint64_t round = 0;  // in which the peer was last sent anything
    std::size_t held = 0;
  };

  void hand_over(Held& held);
  /// Safe on any thread, since each has a peer of its own.
  void transmit(Held& held);

  std::vector<Place> places_;  // by slot
  std::vector<Held> held_;
  std::vector<std::byte> bytes_;  // each packet, after room for its header
  std::uint64_t round_ = 1;
};

}  // namespace surefoot::detail
