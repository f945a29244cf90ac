// A client on plain ENet, which keeps none of our rules.
#pragma once

#include "tests/enet/loopback.hpp"

namespace surefoot {

class PlainClient {
 public:
  PlainClient(Loopback& net, std::size_t channels)
      : net_(net),
        address_(*detail::resolve("127.0.0.1", net.server.host.port())),
        peer_(enet_host_connect(host_.get(), &address_, channels, 0)) {
    run();
  }

  void send(enet_uint8 channel, std::size_t size, enet_uint32 flags) {
    const std::string bytes(size, 'x');
    enet_peer_send(peer_, channel, enet_packet_create(bytes.data(), size, flags));
    run();
  }

  void send_datagram(std::size_t size) {
    std::string bytes(size, 'x');
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = size;
    enet_socket_send(host_->socket, &address_, &buffer, 1);
  }

  bool connected() const { return peer_->state == ENET_PEER_STATE_CONNECTED; }
  std::size_t bytes_received() const { return bytes_received_; }

  void run() {
    for (int step = 0; step < 20; ++step) {
      ENetEvent event;
      if (enet_host_service(host_.get(), &event, 0) > 0 && event.type == ENET_EVENT_TYPE_RECEIVE) {
        bytes_received_ += event.packet->dataLength;
        enet_packet_destroy(event.packet);
      }
      net_.step();
    }
  }

 private:
  Loopback& net_;
  std::size_t bytes_received_ = 0;
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{enet_host_create(nullptr, 1, 0, 0, 0),
                                                       enet_host_destroy};
  ENetAddress address_;
  ENetPeer* peer_;
};

}  // namespace surefoot
