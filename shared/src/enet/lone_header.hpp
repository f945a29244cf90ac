// What ENet puts before an unsequenced packet that has a datagram to itself.
#pragma once

#include "shared/src/enet/socket.hpp"
#include "surefoot/packet.hpp"

namespace surefoot::detail {

/// Its numbers are in network order.
struct LoneHeader {
  enet_uint16 recipient = 0;
  enet_uint8 command = enet_uint8{ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED} |
                       enet_uint8{ENET_PROTOCOL_COMMAND_FLAG_UNSEQUENCED};
  enet_uint8 channel = static_cast<enet_uint8>(PacketKind::unreliable);
  enet_uint16 unused = 0;
  enet_uint16 number = 0;
  enet_uint16 size = 0;
};
static_assert(sizeof(LoneHeader) == sizeof(enet_uint16) + sizeof(ENetProtocolSendUnsequenced));

/// Names a slot at the receiving end, and which of its successive connections is meant.
inline enet_uint16 recipient_of(enet_uint16 slot, enet_uint8 session) {
  return ENET_HOST_TO_NET_16(
      static_cast<enet_uint16>(slot | session << ENET_PROTOCOL_HEADER_SESSION_SHIFT));
}

}  // namespace surefoot::detail
