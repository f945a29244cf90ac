#include "shared/src/enet/resend.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr enet_uint32 handshake_wait_ms = 200;
constexpr enet_uint32 shortest_cap_ms = 100;
constexpr enet_uint32 longest_cap_ms = 500;
// An address that has not answered yet may be forged, so its owner gets only so many quick replies.
constexpr int quick_replies = 10;
constexpr enet_uint32 slow_reply_wait_ms = 1500;

enet_uint32 longest_wait(const ENetPeer& peer, const ENetOutgoingCommand& command) {
  switch (peer.state) {
    case ENET_PEER_STATE_CONNECTING:
      return handshake_wait_ms;
    case ENET_PEER_STATE_ACKNOWLEDGING_CONNECT:
      return command.sendAttempts < quick_replies ? handshake_wait_ms : slow_reply_wait_ms;
    default:
      return std::clamp(peer.roundTripTime + peer.roundTripTime / 2, shortest_cap_ms,
                        longest_cap_ms);
  }
}

// ENet's milliseconds wrap.
std::int32_t since(enet_uint32 earlier, enet_uint32 later) {
  return static_cast<std::int32_t>(later - earlier);
}

}  // namespace

void cap_resend_waits(ENetPeer& peer, enet_uint32 now) {
  ENetList& sent = peer.sentReliableCommands;
  for (ENetListIterator node = enet_list_begin(&sent); node != enet_list_end(&sent);
       node = enet_list_next(node)) {
    auto& command = *reinterpret_cast<ENetOutgoingCommand*>(node);
    // ENet reads the wall clock, which may have been set back.
    if (since(command.sentTime, now) < 0) command.sentTime = now;
    command.roundTripTimeout = std::min(command.roundTripTimeout, longest_wait(peer, command));
    const enet_uint32 due = command.sentTime + command.roundTripTimeout;
    if (since(due, peer.nextTimeout) > 0) peer.nextTimeout = due;
  }
}

}  // namespace surefoot::detail
