// Copies of some packets, in order.
#pragma once

#include <span>
#include <vector>

#include "surefoot/packet.hpp"

namespace surefoot::detail {

class PacketBatch {
 public:
  std::size_t size() const { return packets_.size(); }
  void clear() {
    packets_.clear();
    sizes_.clear();
    bytes_.clear();
  }
  void add(const Packet& packet) {
    packets_.push_back({packet.peer, packet.kind});
    sizes_.push_back(packet.bytes.size());
    bytes_.insert(bytes_.end(), packet.bytes.begin(), packet.bytes.end());
  }
  /// They last until the next change.
  std::span<const Packet> packets() {
    Bytes rest = bytes_;
    for (std::size_t i = 0; i < packets_.size(); ++i) {
      packets_[i].bytes = rest.first(sizes_[i]);
      rest = rest.subspan(sizes_[i]);
    }
    return packets_;
  }

 private:
  std::vector<Packet> packets_;
  std::vector<std::size_t> sizes_;
  std::vector<std::byte> bytes_;
};

}  // namespace surefoot::detail
