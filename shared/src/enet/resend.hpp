// ENet doubles the wait before each resend, without end: after an outage of 8 s it may stay silent
// for as long again. It has no setting for this, so we shorten the waits in its queues.
#pragma once

#include "shared/src/enet/socket.hpp"

namespace surefoot::detail {

/// Call it every few tens of milliseconds. `now` is on ENet's clock.
void cap_resend_waits(ENetPeer& peer, enet_uint32 now);

}  // namespace surefoot::detail
