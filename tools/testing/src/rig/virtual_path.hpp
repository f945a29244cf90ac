// One direction of a simulated connection. It resends and orders reliable packets, as a transport
// would, over a Wire that loses, delays and doubles datagrams.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

#include "surefoot/rig.hpp"
#include "tools/testing/src/link/wire.hpp"

namespace surefoot::detail {

class VirtualPath : public Path {
 public:
  /// `now` is the network's clock, which outlives the path.
  VirtualPath(const Link& link, Random random, const Time& now)
      : wire_(link, random, now), now_(now) {}

  void send(const Packet& packet);
  /// Sends again the reliable packets that were lost and whose time has come.
  void resend();
  /// Gives the next packet that has arrived. Its bytes last until the next call.
  bool receive(Packet& packet);
  /// Loses all that is on its way.
  void clear();

 private:
  friend class surefoot::Path;

  struct Stored {
    PeerId peer;
    PacketKind kind;
    std::vector<std::byte> bytes;
  };
  struct Reliable {
    Stored packet;
    bool delivered = false;
    Time when;  // of its arrival, or else of the next try
    int tries = 0;
  };

  Wire::Fate transmit(std::size_t size);
  void attempt(Reliable& reliable);

  Wire wire_;
  const Time& now_;
  Time cut_until_{};
  Time held_until_{};
  std::function<bool(const Packet&)> pass_;
  std::uint64_t bytes_ = 0;
  std::size_t lost_ = 0;
  std::multimap<Time, Stored> unreliable_;  // by arrival
  std::array<std::deque<Reliable>, 2> streams_;
  Stored received_{};
};

}  // namespace surefoot::detail
