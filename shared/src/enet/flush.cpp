#include "shared/src/enet/flush.hpp"

#include <span>
#include <utility>

namespace surefoot::detail {
namespace {

// ENet has no call that sends to one peer. While this lives, the peer is the only one in its host.
class OnlyPeer {
 public:
  explicit OnlyPeer(ENetPeer& peer)
      : host_(*peer.host),
        peers_(std::exchange(host_.peers, &peer)),
        count_(std::exchange(host_.peerCount, 1)) {}
  OnlyPeer(const OnlyPeer&) = delete;
  OnlyPeer& operator=(const OnlyPeer&) = delete;
  ~OnlyPeer() {
    host_.peers = peers_;
    host_.peerCount = count_;
  }

 private:
  ENetHost& host_;
  ENetPeer* peers_;
  std::size_t count_;
};

bool flush_fails(ENetHost& host) {
  clear_socket_error();
  enet_host_flush(&host);
  return last_socket_result() == SocketResult::failed;
}

}  // namespace

std::uint64_t flush_every_peer(ENetHost& host) {
  if (!flush_fails(host)) return 0;
  // One at a time, because starting again after each failure would take quadratic time.
  std::uint64_t failures = 1;
  for (ENetPeer& peer : std::span(host.peers, host.peerCount)) {
    if (peer.state == ENET_PEER_STATE_DISCONNECTED) continue;
    const OnlyPeer only(peer);
    while (flush_fails(host))
      ++failures;  // each takes a datagram off the queue, as if it were lost
  }
  return failures;
}

void disconnect_now(ENetPeer& peer, enet_uint32 reason) {
  const OnlyPeer only(peer);
  enet_peer_disconnect_now(&peer, reason);
}

}  // namespace surefoot::detail
