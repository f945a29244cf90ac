#include "shared/src/enet/lone_reader.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "shared/src/enet/lone_header.hpp"

namespace surefoot::detail {
namespace {

// With room to spare below the 256 datagrams at which ENet would stop and walk its peers.
constexpr std::size_t lone_batch = 128;

// ENet's callback is given no pointer of ours but the event.
struct Service {
  ENetEvent event;
  LoneReader* reader;
  std::size_t slots;
};

// It shares ENet's record, since a peer's packets may come either way. The record covers one block
// of numbers: the newest that has been seen.
bool is_first_copy(ENetPeer& peer, enet_uint16 number) {
  constexpr unsigned block_size = ENET_PEER_UNSEQUENCED_WINDOW_SIZE;
  const auto block = static_cast<enet_uint16>(number / block_size * block_size);
  const auto ahead = static_cast<enet_uint16>(block - peer.incomingUnsequencedGroup);
  if (ahead >= ENET_PEER_FREE_UNSEQUENCED_WINDOWS * block_size) return false;
  if (ahead > 0) {
    peer.incomingUnsequencedGroup = block;
    std::ranges::fill(peer.unsequencedWindow, 0U);
  }
  enet_uint32& seen = peer.unsequencedWindow[number % block_size / 32];
  const enet_uint32 bit = 1U << number % 32;
  return (std::exchange(seen, seen | bit) & bit) == 0;
}

}  // namespace

int LoneReader::service(ENetHost& host, ENetEvent& event) {
  kept_.clear();
  bytes_.clear();
  taken_ = 0;
  Service call{{}, this, host.peerCount};
  // This call only goes on with the last, so ENet need not walk its peers before it reads.
  if (std::exchange(stopped_early_, false)) host.peerCount = 0;
  host.intercept = intercept;
  const int result = enet_host_service(&host, &call.event, 0);
  host.intercept = nullptr;
  host.peerCount = call.slots;
  event = result > 0 && !stopped_early_ ? call.event : ENetEvent{};
  return stopped_early_ ? 0 : result;
}

int ENET_CALLBACK LoneReader::intercept(ENetHost* host, ENetEvent* event) {
  const Service& call = *reinterpret_cast<Service*>(event);
  host->peerCount = call.slots;
  if (!call.reader->keep(*host)) return 0;
  if (call.reader->kept_.size() == lone_batch) {
    call.reader->stopped_early_ = true;
    event->type = ENET_EVENT_TYPE_RECEIVE;  // any event ends the call
  }
  return 1;
}

bool LoneReader::keep(ENetHost& host) {
  const Bytes datagram = std::as_bytes(std::span(host.receivedData, host.receivedDataLength));
  constexpr LoneHeader usual;
  LoneHeader header;
  if (datagram.size() < sizeof header) return false;
  std::memcpy(&header, datagram.data(), sizeof header);
  const Bytes packet = datagram.subspan(sizeof header);
  const std::size_t slot = ENET_NET_TO_HOST_16(header.recipient) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
  if (header.command != usual.command || header.channel != usual.channel ||
      ENET_NET_TO_HOST_16(header.size) != packet.size() || packet.size() > max_unreliable_size ||
      slot >= host.peerCount) {
    return false;
  }
  ENetPeer& peer = host.peers[slot];
  if (peer.state != ENET_PEER_STATE_CONNECTED ||
      header.recipient != recipient_of(peer.incomingPeerID, peer.incomingSessionID) ||
      host.receivedAddress.host != peer.address.host ||
      host.receivedAddress.port != peer.address.port ||
      !enet_list_empty(&peer.dispatchedCommands)) {
    return false;
  }
  if (is_first_copy(peer, ENET_NET_TO_HOST_16(header.number))) {
    kept_.push_back({slot, bytes_.size(), packet.size()});
    bytes_.insert(bytes_.end(), packet.begin(), packet.end());
  }
  return true;
}

std::optional<LoneReader::Arrival> LoneReader::take() {
  if (taken_ == kept_.size()) return std::nullopt;
  const Kept& kept = kept_[taken_++];
  return Arrival{kept.slot, Bytes(bytes_).subspan(kept.offset, kept.size)};
}

}  // namespace surefoot::detail
