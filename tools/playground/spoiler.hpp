// Delay and loss added to one direction of a real connection.
#pragma once

#include <map>
#include <random>
#include <vector>

#include "surefoot/link.hpp"
#include "surefoot/packet.hpp"

namespace surefoot::playground {

/// It sits above the transport, so reliable packets are only delayed, and keep their order.
class Spoiler {
 public:
  explicit Spoiler(std::uint64_t seed) : random_(seed) {}
  void send(Time now, const Link& link, const Packet& packet);
  /// The packet's bytes last until the next call.
  bool poll(Time now, Packet& packet);

 private:
  struct Held {
    PeerId peer{};
    PacketKind kind{};
    std::vector<std::byte> bytes;
  };

  std::mt19937_64 random_;
  std::multimap<Time, Held> waiting_;
  Held given_;
  Time last_reliable_{};
};

}  // namespace surefoot::playground
