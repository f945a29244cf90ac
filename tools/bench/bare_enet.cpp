#include "tools/bench/bare_enet.hpp"

#include <array>

#include "shared/src/enet/socket.hpp"

namespace surefoot::bench {
namespace {

constexpr std::size_t channels = 3;
// ENet reads at most this many in one call, and then reports no event even if more are waiting.
constexpr enet_uint32 datagrams_a_call = 256;
constexpr enet_uint32 an_hour_ms = 3'600'000;
constexpr enet_uint32 ping_interval_ms = 3000;

}  // namespace

Result<BareHost> BareHost::open(std::size_t players, std::size_t connections) {
  if (Status status = detail::start_sockets(); !status) return status;
  const Result<ENetAddress> loopback = detail::resolve("127.0.0.1", 0);
  BareHost bare;
  bare.host_.reset(enet_host_create(&*loopback, connections, channels, 0, 0));
  if (!bare.host_) return Status::error("cannot open a socket: " + detail::socket_error());
  detail::raise_buffers(bare.host_->socket);
  bare.peers_.resize(players);
  return bare;
}

void BareHost::connect(std::size_t player, std::uint16_t port) {
  const ENetAddress server{host_->address.host, port};
  peers_[player] =
      enet_host_connect(host_.get(), &server, channels, static_cast<enet_uint32>(player + 1));
}

void BareHost::drain() {
  for (bool more = true; more;) {
    const enet_uint32 before = host_->totalReceivedPackets;
    ENetEvent event;
    const bool got_event = enet_host_service(host_.get(), &event, 0) > 0;
    more = got_event || host_->totalReceivedPackets - before >= datagrams_a_call;
    if (!got_event) continue;
    if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
    if (event.type == ENET_EVENT_TYPE_CONNECT) {
      enet_peer_throttle_configure(event.peer, 5000, 2, 0);
      enet_peer_timeout(event.peer, 0, an_hour_ms, an_hour_ms);
      enet_peer_ping_interval(event.peer, ping_interval_ms);
      if (event.data > 0 && event.data <= peers_.size()) peers_[event.data - 1] = event.peer;
    }
  }
}

void BareHost::send(const std::vector<Traffic>& traffic) {
  static const std::array<std::byte, max_reliable_size> zeros = {};
  for (const Traffic& item : traffic) {
    ENetPeer* const peer = peers_[item.player];
    if (peer == nullptr || item.kind == PacketKind::close) continue;
    const bool reliable = item.kind != PacketKind::unreliable;
    ENetPacket* const packet =
        enet_packet_create(zeros.data(), item.size,
                           reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (enet_peer_send(peer, static_cast<enet_uint8>(item.kind), packet) != 0) {
      enet_packet_destroy(packet);
    }
  }
  enet_host_flush(host_.get());
}

}  // namespace surefoot::bench
