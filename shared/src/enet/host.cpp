#include "shared/src/enet/host.hpp"

#include <algorithm>
#include <atomic>

#include "shared/src/enet/flush.hpp"
#include "shared/src/enet/resend.hpp"

namespace surefoot {
namespace {

using namespace std::chrono_literals;

// A channel for each kind, so that a lost reliable packet holds up nothing else.
constexpr std::size_t channel_count = 3;
static_assert(static_cast<std::size_t>(PacketKind::message) == channel_count - 1);

constexpr enet_uint32 hang_up_reason = 1;  // a time-out carries 0
constexpr enet_uint32 an_hour_ms = 3600000;
// The sessions keep the link alive; pings only refresh the round trip that times ENet's resends.
constexpr enet_uint32 ping_interval_ms = 3000;
// Twice what an honest peer may have on its way. At the limit ENet refuses even the packet that
// would free the rest, so it must not be tight.
constexpr std::size_t max_waiting_data = 1 << 20;
constexpr std::size_t reliable_bookkeeping = 128;  // so that empty packets count too

// The least with which ENet leaves our largest unreliable packet whole. Its default is more than
// many tunnels carry, and they may drop fragments.
constexpr std::size_t enet_headers = sizeof(ENetProtocolHeader) + sizeof(ENetProtocolSendFragment);
constexpr enet_uint32 mtu = max_unreliable_size + enet_headers;
static_assert(mtu + detail::udp_ip_header_size <= 1280);

// The work of one round of polling, in datagrams read and packets given.
constexpr std::size_t base_work = 8192;
constexpr std::size_t work_per_slot = 10;

// ENet reads at most this many datagrams in a call, and each may ask for a slot.
constexpr std::size_t slots_for_a_call = 256;

constexpr enet_uint32 sweep_interval_ms = 25;
constexpr Time crowded_patience = 1s;

constexpr int slot_bits = 12;
constexpr std::uint64_t slot_mask = (1 << slot_bits) - 1;
static_assert(ENET_PROTOCOL_MAXIMUM_PEER_ID <= slot_mask);

// One count for all hosts: a client that resumes from a new socket holds ids of both.
PeerId new_id(std::size_t index) {
  static std::atomic<std::uint64_t> serial{0};
  return PeerId{++serial << slot_bits | index};
}

Time steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

// ENet takes only acknowledgements as signs of life, and so drops healthy peers on a lossy link.
void disable_time_out(ENetPeer* peer) { enet_peer_timeout(peer, 0, an_hour_ms, an_hour_ms); }

}  // namespace

Result<EnetHost> EnetHost::Host::open(const ENetAddress* address, int slots,
                                      const EnetLimits& limits) {
  const int count = std::min<int>(slots, ENET_PROTOCOL_MAXIMUM_PEER_ID);
  ENetHost* host = enet_host_create(address, static_cast<std::size_t>(count), channel_count, 0, 0);
  if (host == nullptr) return Status::error(detail::socket_error());
  host->mtu = mtu;
  for (ENetPeer& peer : std::span(host->peers, host->peerCount)) peer.mtu = mtu;
  host->maximumPacketSize = max_reliable_size;
  host->maximumWaitingData = max_waiting_data;
  if (address == nullptr) host->duplicatePeers = 0;  // admits nobody
  EnetHost opened;
  opened.host_ = std::make_unique<Host>(host, limits);
  return opened;
}

EnetHost::Host::Host(ENetHost* host, const EnetLimits& limits)
    : host_(host),
      limits_(limits),
      receive_buffer_(detail::raise_buffers(host->socket)),
      slots_(host->peerCount),
      lone_sender_(host->peerCount) {
  host->peerCount = std::min(host->peerCount, slots_for_a_call);
}

// Each of ENet's calls walks all the slots that it knows of, and it gives out the first that is
// free. So it is told only of those that it has needed, and enough for its next call.
void EnetHost::Host::offer_slots() {
  std::size_t& offered = host_->peerCount;
  while (offered < slots_.size() &&
         host_->peers[offered - slots_for_a_call].state != ENET_PEER_STATE_DISCONNECTED) {
    ++offered;
  }
}

EnetHost::Host::~Host() {
  enet_packet_destroy(lent_);
  enet_packet_destroy(event_.packet);
  for (std::size_t index = 0; index < slots_.size(); ++index) release(index);
  enet_host_destroy(host_);
}

Result<PeerId> EnetHost::Host::connect(const ENetAddress& address) {
  offer_slots();
  ENetPeer* peer = enet_host_connect(host_, &address, channel_count, 0);
  if (peer == nullptr) {
    return Status::error("all " + std::to_string(slots_.size()) +
                         " of the host's slots are in use: close a connection or raise max_peers");
  }
  disable_time_out(peer);
  Slot& slot = slots_[peer->incomingPeerID];
  slot.id = new_id(peer->incomingPeerID);
  slot.phase = Phase::connecting;
  slot.since = steady_now();
  return slot.id;
}

bool EnetHost::Host::poll(Packet& packet) {
  enet_packet_destroy(std::exchange(lent_, nullptr));
  if (!polling_) {
    polling_ = true;
    drained_ = false;
    work_ = 0;
    lone_reader_.begin_round();
    now_ = steady_now();
  }
  if (next_packet(packet)) return true;
  // After reading, so that a stall of our own is not blamed on peers whose answers were waiting.
  // The difference is unsigned, so a clock that was set back counts as a long wait.
  if (host_->serviceTime - last_sweep_ms_ >= sweep_interval_ms) sweep();
  if (!gone_.empty()) {
    packet = {gone_.back(), PacketKind::close};
    gone_.pop_back();
    return true;
  }
  if (!drained_) ++stats_.polls_cut_short;
  polling_ = false;
  return false;
}

// Every event is taken before the socket is read again, since a hang-up discards those of its peer.
bool EnetHost::Host::next_packet(Packet& packet) {
  for (;; ++work_) {
    if (const auto lone = lone_reader_.take()) {
      if (accept(lone->slot, PacketKind::unreliable, lone->bytes, packet)) break;
    } else if (event_.type != ENET_EVENT_TYPE_NONE || enet_host_check_events(host_, &event_) > 0) {
      if (accept(std::exchange(event_, {}), packet)) break;
    } else if (!read_more()) {
      return false;
    }
  }
  ++work_;
  return true;
}

bool EnetHost::Host::read_more() {
  if (drained_ || work_ >= base_work + work_per_slot * slots_.size()) return false;
  // Otherwise each join and leave sends a reliable note about bandwidth to every peer.
  host_->recalculateBandwidthLimits = 0;
  offer_slots();
  stats_.socket_errors += lone_sender_.flush({});
  detail::clear_socket_error();
  const int result = lone_reader_.service(*host_, event_);
  // ENet also stops reading after 256 datagrams, counted or not, and at an empty one, an error, a
  // connection or a hang-up.
  drained_ = result >= 0 && detail::last_socket_result() == detail::SocketResult::would_block;
  const std::size_t read = host_->totalReceivedPackets;
  count_traffic();
  work_ += read + 3 + slots_.size() / 64;  // a call may walk every slot
  if (result < 0) ++stats_.socket_errors;
  return true;
}

bool EnetHost::Host::accept(const ENetEvent& event, Packet& packet) {
  const std::size_t index = event.peer->incomingPeerID;
  if (event.type == ENET_EVENT_TYPE_CONNECT) {
    on_connect(index);
    return false;
  }
  if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
    release(index);
    return false;
  }
  const auto kind = static_cast<PacketKind>(event.channelID);
  const bool fits_its_channel = kind == PacketKind::unreliable
                                    ? event.packet->dataLength <= max_unreliable_size
                                    : (event.packet->flags & ENET_PACKET_FLAG_RELIABLE) != 0;
  if (!fits_its_channel) ++stats_.packets_refused;
  const Bytes bytes = std::as_bytes(std::span(event.packet->data, event.packet->dataLength));
  if (!fits_its_channel || !accept(index, kind, bytes, packet)) {
    enet_packet_destroy(event.packet);
    return false;
  }
  lent_ = event.packet;
  return true;
}

bool EnetHost::Host::accept(std::size_t index, PacketKind kind, Bytes bytes, Packet& packet) {
  Slot& slot = slots_[index];
  if (slot.phase != Phase::open && slot.phase != Phase::unheard) return false;
  slot.phase = Phase::open;
  packet = {slot.id, kind, bytes};
  return true;
}

void EnetHost::Host::on_connect(std::size_t index) {
  Slot& slot = slots_[index];
  ENetPeer* peer = &host_->peers[index];
  if (peer->channelCount < channel_count) return drop(index);
  peer->mtu = std::min(peer->mtu, mtu);  // ENet 1.3.17 takes whatever a client asks for
  // Left alone, the throttle drops unreliable packets whenever the round trip swings.
  enet_peer_throttle_configure(peer, 5000, 2, 0);
  disable_time_out(peer);
  enet_peer_ping_interval(peer, ping_interval_ms);
  if (slot.phase != Phase::connecting) {
    slot.id = new_id(index);
    slot.phase = Phase::unheard;
    slot.since = now_;
    return;
  }
  slot.phase = Phase::open;
  for (const Waiting& waiting : std::exchange(slot.waiting, {})) {
    if (enet_peer_send(peer, waiting.channel, waiting.packet) < 0) {
      enet_packet_destroy(waiting.packet);
    }
  }
}

void EnetHost::Host::send(const Packet& packet) {
  const std::size_t index = static_cast<std::uint64_t>(packet.peer) & slot_mask;
  if (index >= slots_.size() || packet.peer == local_peer) return;
  const Slot& slot = slots_[index];
  if (slot.id != packet.peer || slot.phase == Phase::closing) return;
  ENetPeer& peer = host_->peers[index];
  if (packet.kind != PacketKind::unreliable) {
    lone_sender_.give_way(peer);
    if (packet.kind == PacketKind::close) return close(index);
    return send_reliably(index, static_cast<enet_uint8>(packet.kind), packet.bytes);
  }

  // ENet would turn a larger one into reliable fragments, which we could not bound.
  if (packet.bytes.size() > peer.mtu - enet_headers) {
    ++stats_.packets_refused;
  } else if (slot.phase != Phase::connecting) {
    lone_sender_.send(peer, packet.bytes);
  }
}

// A reliable packet is never skipped: if it cannot go, the connection ends.
void EnetHost::Host::send_reliably(std::size_t index, enet_uint8 channel, Bytes bytes) {
  Slot& slot = slots_[index];
  const std::size_t cost = bytes.size() + reliable_bookkeeping;
  if (bytes.size() > max_reliable_size) {
    ++stats_.packets_refused;
    return drop(index);
  }
  if (slot.unacknowledged + cost > limits_.max_unacknowledged) return drop(index);
  ENetPacket* copy = enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_RELIABLE);
  if (copy == nullptr) return drop(index);
  slot.unacknowledged += cost;
  copy->userData = &slot;
  copy->freeCallback = on_acknowledged;
  if (slot.phase == Phase::connecting) {
    slot.waiting.push_back({channel, copy});
  } else if (enet_peer_send(&host_->peers[index], channel, copy) < 0) {
    enet_packet_destroy(copy);  // the other end is hanging up
  }
}

void ENET_CALLBACK EnetHost::Host::on_acknowledged(ENetPacket* packet) {
  static_cast<Slot*>(packet->userData)->unacknowledged -= packet->dataLength + reliable_bookkeeping;
}

void EnetHost::Host::flush(const detail::SharedFlush::Threads& threads) {
  stats_.socket_errors += lone_sender_.flush(threads);
  stats_.socket_errors += detail::flush_every_peer(*host_);
  count_traffic();
}

void EnetHost::Host::close(std::size_t index) {
  Slot& slot = slots_[index];
  ENetPeer* peer = &host_->peers[index];
  slot.phase = Phase::closing;
  slot.since = steady_now();
  if (peer->state == ENET_PEER_STATE_CONNECTING) {
    enet_peer_reset(peer);
    return release(index);
  }
  hang_up_once_delivered(index);
}

// ENet can wait for the delivery itself, but then it starts the hang-up in the middle of reading.
// If the other end's hang-up is read next, ours is never sent, and that end is left waiting.
void EnetHost::Host::hang_up_once_delivered(std::size_t index) {
  ENetPeer* peer = &host_->peers[index];
  if (peer->state == ENET_PEER_STATE_CONNECTED && slots_[index].unacknowledged == 0) {
    enet_peer_disconnect_later(peer, hang_up_reason);  // after any unreliable packets
  }
}

bool EnetHost::Host::closing() const {
  return std::ranges::any_of(slots_, [](const Slot& slot) { return slot.phase == Phase::closing; });
}

void EnetHost::Host::drop(std::size_t index) {
  ENetPeer* peer = &host_->peers[index];
  lone_sender_.give_way(*peer);
  if (peer->state == ENET_PEER_STATE_CONNECTED) {
    detail::disconnect_now(*peer, hang_up_reason);
  } else {
    enet_peer_reset(peer);
  }
  ++stats_.peers_dropped;
  release(index);
}

void EnetHost::Host::release(std::size_t index) {
  Slot& slot = slots_[index];
  // In the other phases the caller has never seen the id, or has itself closed it.
  if (slot.phase == Phase::open || slot.phase == Phase::connecting) gone_.push_back(slot.id);
  for (const Waiting& waiting : slot.waiting) enet_packet_destroy(waiting.packet);
  slot.waiting.clear();
  slot.id = {};
  slot.phase = Phase::free;
}

void EnetHost::Host::sweep() {
  last_sweep_ms_ = host_->serviceTime;
  // Requests that are never confirmed, and hang-ups that are never answered, must not keep real
  // players out for long.
  const bool crowded =
      std::ranges::none_of(slots_, [](const Slot& slot) { return slot.phase == Phase::free; });
  const Time patience = crowded ? crowded_patience : Time::max();
  const Time answer_time = std::min(patience, limits_.connect_time);
  const Time close_time = std::min(patience, limits_.close_time);
  for (std::size_t index = 0; index < host_->peerCount; ++index) {
    Slot& slot = slots_[index];
    ENetPeer& peer = host_->peers[index];
    if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
      if (slot.phase != Phase::free) release(index);
      continue;
    }
    // ENet has no event for a request to connect.
    if (peer.state == ENET_PEER_STATE_ACKNOWLEDGING_CONNECT &&
        (slot.phase != Phase::answering || slot.attempt != peer.connectID)) {
      release(index);
      slot.phase = Phase::answering;
      slot.attempt = peer.connectID;
      slot.since = now_;
    }
    if (slot.phase == Phase::closing) hang_up_once_delivered(index);
    detail::cap_resend_waits(peer, host_->serviceTime);
    const Time age = now_ - slot.since;
    if ((slot.phase == Phase::answering && age > answer_time) ||
        (slot.phase == Phase::connecting && age > limits_.connect_time) ||
        (slot.phase == Phase::unheard && age > limits_.first_packet_time) ||
        (slot.phase == Phase::closing && age > close_time)) {
      drop(index);
    }
  }
}

// ENet's totals have 32 bits.
void EnetHost::Host::count_traffic() {
  const std::uint64_t sent = std::exchange(host_->totalSentPackets, 0);
  const std::uint64_t received = std::exchange(host_->totalReceivedPackets, 0);
  stats_.datagrams_sent += sent;
  stats_.datagrams_received += received;
  stats_.bytes_sent += std::exchange(host_->totalSentData, 0) + sent * detail::udp_ip_header_size;
  stats_.bytes_received +=
      std::exchange(host_->totalReceivedData, 0) + received * detail::udp_ip_header_size;
}

}  // namespace surefoot
