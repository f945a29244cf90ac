// Most datagrams hold one unreliable packet and nothing else. ENet would allocate three blocks for
// each, and walk all its peers twice for every 256. So these lone packets are taken from it as it
// reads them, and it keeps the rest.
#pragma once

#include <optional>
#include <vector>

#include "shared/src/enet/socket.hpp"

namespace surefoot::detail {

class LoneReader {
 public:
  struct Arrival {
    std::size_t slot = 0;
    Bytes bytes;
  };

  /// The next `service` starts with ENet's walk of its peers, on which it resends what is overdue.
  void begin_round() { stopped_early_ = false; }
  /// As `enet_host_service` with no wait, but it also stops, with 0, once it has a batch of lone
  /// packets. Take them all before any event, which keeps each peer's packets in order.
  int service(ENetHost& host, ENetEvent& event);
  /// The next lone packet of the last `service`. Its bytes last until the next.
  std::optional<Arrival> take();

 private:
  struct Kept {
    std::size_t slot, offset, size;
  };

  static int ENET_CALLBACK intercept(ENetHost* host, ENetEvent* event);
  /// Returns false if the datagram that the host has just read is for ENet to judge.
  bool keep(ENetHost& host);

  std::vector<Kept> kept_;
  std::vector<std::byte> bytes_;
  std::size_t taken_ = 0;
  bool stopped_early_ = false;
};

}  // namespace surefoot::detail
