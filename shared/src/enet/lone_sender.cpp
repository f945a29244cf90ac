#include "shared/src/enet/lone_sender.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "shared/src/enet/lone_header.hpp"

namespace surefoot::detail {
namespace {

// Enough datagrams to be worth handing to another thread.
constexpr std::size_t part_size = 16;

void queue_in_enet(ENetPeer& peer, Bytes packet) {
  ENetPacket* copy = enet_packet_create(packet.data(), packet.size(), ENET_PACKET_FLAG_UNSEQUENCED);
  if (copy != nullptr && enet_peer_send(&peer, LoneHeader().channel, copy) < 0)
    enet_packet_destroy(copy);
}

}  // namespace

void LoneSender::send(ENetPeer& peer, Bytes packet) {
  Place& place = places_[static_cast<std::size_t>(&peer - peer.host->peers)];
  if (place.round == round_) {
    give_way(peer);
    return queue_in_enet(peer, packet);
  }
  place = {round_, held_.size()};
  bytes_.resize(bytes_.size() + sizeof(LoneHeader));
  held_.push_back({&peer, bytes_.size(), packet.size()});
  bytes_.insert(bytes_.end(), packet.begin(), packet.end());
}

void LoneSender::give_way(ENetPeer& peer) {
  Place& place = places_[static_cast<std::size_t>(&peer - peer.host->peers)];
  place.round = round_;
  if (place.held < held_.size() && held_[place.held].peer == &peer) hand_over(held_[place.held]);
}

void LoneSender::hand_over(Held& held) {
  queue_in_enet(*std::exchange(held.peer, nullptr), Bytes(bytes_).subspan(held.offset, held.size));
}

std::uint64_t LoneSender::flush(const SharedFlush::Threads& threads) {
  for (Held& held : held_) {
    // Acknowledgements would need a datagram anyway.
    if (held.peer != nullptr && !enet_list_empty(&held.peer->acknowledgements)) hand_over(held);
  }
  std::erase_if(held_, [](const Held& held) {
    return held.peer == nullptr || held.peer->state != ENET_PEER_STATE_CONNECTED;
  });

  const std::size_t parts = threads ? std::max<std::size_t>(held_.size() / part_size, 1) : 1;
  const auto transmit_part = [&](std::size_t part) {
    for (std::size_t i = held_.size() * part / parts; i < held_.size() * (part + 1) / parts; ++i)
      transmit(held_[i]);
  };
  parts == 1 ? transmit_part(0) : threads(parts, std::cref(transmit_part));

  std::uint64_t failures = 0;
  for (const Held& held : held_) {
    if (held.sent < 0) {
      ++failures;
    } else {
      held.peer->host->totalSentData += static_cast<enet_uint32>(held.sent);
      ++held.peer->host->totalSentPackets;
    }
  }
  held_.clear();
  bytes_.clear();
  ++round_;
  return failures;
}

void LoneSender::transmit(Held& held) {
  ENetPeer& peer = *held.peer;
  const enet_uint16 number = ++peer.outgoingUnsequencedGroup;
  const LoneHeader header{.recipient = recipient_of(peer.outgoingPeerID, peer.outgoingSessionID),
                          .number = ENET_HOST_TO_NET_16(number),
                          .size = ENET_HOST_TO_NET_16(static_cast<enet_uint16>(held.size))};
  ENetBuffer datagram;  // its members' order differs among systems
  datagram.data = &bytes_[held.offset - sizeof header];
  datagram.dataLength = sizeof header + held.size;
  std::memcpy(datagram.data, &header, sizeof header);
  held.sent = enet_socket_send(peer.host->socket, &peer.address, &datagram, 1);
}

}  // namespace surefoot::detail
