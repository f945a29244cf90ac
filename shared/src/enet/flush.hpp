// ENet sends to its peers in slot order, and stops without a word at the first send that fails. So
// one peer with no route would hold up every peer after it.
#pragma once

#include "shared/src/enet/socket.hpp"

namespace surefoot::detail {

/// Sends what is queued for every peer. Returns how many sends failed.
std::uint64_t flush_every_peer(ENetHost& host);
/// Tells the peer once, whatever becomes of sends to the others, and frees its slot.
void disconnect_now(ENetPeer& peer, enet_uint32 reason);

}  // namespace surefoot::detail
