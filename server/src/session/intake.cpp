// Packets from clients. Nothing in one is trusted.
#include "server/src/session/session.hpp"

namespace surefoot::detail {
namespace {

/// Connections that have yet to say hello, beyond one for each place in the match.
constexpr std::size_t spare_connections = 256;
/// From a peer that has yet to join.
constexpr int max_bad_packets = 16;
/// A packet numbered this far behind the newest means that the count wrapped during a long gap.
constexpr std::int64_t oldest_packet = 4096;

}  // namespace

void ServerSession::receive(const Packet& packet) {
  const auto found = remote_at.find(packet.peer);
  Remote* remote = found == remote_at.end() ? nullptr : found->second;
  if (packet.kind == PacketKind::close) {
    if (remote == nullptr) return;
    remote->connection.detach();
    forget_peer(*remote);
    // Anyone on the path can forge the transport's hang-up, so a player keeps its grace period.
    if (!remote->admitted() || remote->finished)
      drop(*remote, remote->finished ? "" : "the connection closed");
    return;
  }
  ++stats.packets_received;
  stats.bytes_received += packet.bytes.size();
  if (remote == nullptr) remote = open_connection(packet);
  if (remote == nullptr) return;

  prefetch(remote, sizeof(Remote));
  if (remote->character != nullptr) remote->character->prefetch_self();

  const Envelope envelope = remote->connection.open(packet, opened_);
  if (envelope.type != wire::INVALID && !within_limits(*remote, packet, envelope.type)) {
    ++stats.over_limit;
  } else if (take(*remote, envelope)) {
    remote->last_heard = now;
  } else {
    ++stats.malformed;
    if (!remote->admitted() && ++remote->bad_packets == max_bad_packets)
      drop(*remote, "too many bad packets");
  }
}

Remote* ServerSession::open_connection(const Packet& packet) {
  // What was in flight when we hung up opens nothing, but a local client may join again.
  if (std::ranges::find(closed_peers_, packet.peer) != closed_peers_.end()) {
    const wire::Type type = unframe(packet.kind, packet.bytes).type;
    if (type != wire::HELLO && type != wire::KNOCK) return nullptr;
  }
  if (remotes.size() >= 2 * static_cast<std::size_t>(config.max_clients) + spare_connections) {
    ++stats.over_limit;
    closed_peers_[closed_count_++ % closed_peers_.size()] = packet.peer;
    outbox.add(packet.peer, PacketKind::close, 0);
    return nullptr;
  }
  Remote& remote = *remotes.emplace_back(std::make_unique<Remote>(packet.peer, now));
  remote_at[packet.peer] = &remote;
  const ClientLimits& limits = config.limits;
  remote.packet_limit = {limits.packets_per_tick * config.tick_rate, 2s};
  remote.byte_limit = {limits.bytes_per_tick * config.tick_rate, 2s};
  // An honest client keeps to these rates when it sends, but an outage delivers it all at once.
  const Time backlog = config.grace_period + 4s;
  remote.control_limit = {limits.requests_per_second + 10, backlog};
  remote.request_limit = {limits.requests_per_second, backlog};
  remote.message_limit = {limits.messages_per_second, backlog};
  remote.message_byte_limit = {limits.message_bytes_per_second, backlog};
  return &remote;
}

bool ServerSession::within_limits(Remote& remote, const Packet& packet, wire::Type type) {
  if (packet.kind == PacketKind::unreliable) {
    return remote.packet_limit.take(now) && remote.byte_limit.take(now, packet.bytes.size());
  }
  // A reliable packet cannot be dropped and the session carry on.
  if (type == wire::GAME_MESSAGE ? remote.message_limit.take(now) : remote.control_limit.take(now))
    return true;
  drop(remote, "too many reliable messages");
  return false;
}

bool ServerSession::take(Remote& remote, const Envelope& envelope) {
  if (envelope.type == wire::GOODBYE) {
    drop(remote, "");
    return true;
  }
  if (!remote.admitted()) return handshake(remote, envelope);
  switch (envelope.type) {
    case wire::MOVES:
      return take_moves(remote, envelope);
    case wire::REQUEST:
      return take_request(remote, envelope.body);
    case wire::LOADED:
      return take_loaded(remote, envelope);
    case wire::GAME_MESSAGE:
      if (!envelope.parse(message_) || message_.data().size() > max_message_size) return false;
      if (remote.message_byte_limit.take(now, message_.data().size())) {
        events.push({.kind = ServerEvent::Kind::message,
                     .client = remote.id,
                     .bytes = bytes_in(message_.data())});
      } else {
        ++stats.over_limit;
        drop(remote, "too many bytes of messages");
      }
      return true;
    default:
      return false;
  }
}

bool ServerSession::take_moves(Remote& remote, const Envelope& envelope) {
  if (!envelope.parse(moves_)) return false;
  Viewer& viewer = *remote.viewer;
  const std::int64_t last_snapshot = viewer.timeline().snapshot_at(tick);
  MoveReader reader(bytes_in(moves_.packed()), used_words(history.rules, Scope::input), tick,
                    last_snapshot);
  const MoveHeader& header = reader.header();
  const Arrivals& held = header.snapshots;
  if (!reader.ok() || (held.mask != 0 && held.newest > last_snapshot) ||
      !plausible(moves_.first_tick()) || !plausible(moves_.last_tick())) {
    return false;
  }

  const Arrivals before = remote.packets.arrivals();
  std::int64_t number = unwrap(header.number, move_number_bits, before.newest);
  if (number < before.newest - oldest_packet) number += std::int64_t{1} << move_number_bits;
  if (!remote.packets.add(number)) return true;
  if (before.mask == 0 || number > before.newest) remote.echo_arrival = now;
  remote.last_moves = now;
  remote.connection.read_acks(moves_);
  if (held.mask != 0) {
    if (viewer.held().mask == 0 || held.newest > viewer.held().newest) {
      remote.round_trips.add(now -
                             timeline.time_of(viewer.timeline().tick_of_snapshot(held.newest)));
    }
    viewer.acknowledge(held);
  }

  // Moves for an earlier character, or an earlier level, name another id.
  Character* const character = remote.character;
  if (character == nullptr || CharacterId{moves_.character()} != character->id) return true;
  if (moves_.has_first_tick()) character->start(moves_.first_tick(), tick, timeline);
  if (!character->started()) return true;
  if (held.mask != 0) character->agreement().acknowledged(held.newest);
  if (moves_.has_last_tick()) character->end_after(moves_.last_tick(), moves_.requests_made());
  if (!take_move_list(remote, *character, reader)) return false;
  return std::ranges::all_of(moves_.requests(), [&](const std::string& request) {
    return take_request(remote, bytes_in(request));
  });
}

bool ServerSession::take_move_list(Remote& remote, Character& character, MoveReader& reader) {
  const MoveHeader& header = reader.header();
  if (header.count > 0 && header.newest > character.received()) {
    remote.lead += (timeline.time_of(header.newest) - now - remote.lead) / 16;
  }
  bool lawful = true;
  for (Tick age = 0; age < header.count && header.newest - age > character.received(); ++age) {
    SentMove move = reader.read();
    if (!reader.ok()) return false;
    const Input input = quantized(history.rules, move.input);
    lawful &= input == move.input;
    move.input = input;
    character.queue(move, age == 0 ? std::optional(header.checksum) : std::nullopt);
  }
  return lawful;
}

bool ServerSession::take_request(Remote& remote, Bytes bytes) {
  if (!Envelope{wire::REQUEST, bytes}.parse(request_) || request_.payload().size() > max_payload ||
      !plausible(request_.tick())) {
    return false;
  }
  Character* const character = remote.character;
  if (character == nullptr || CharacterId{request_.character()} != character->id) return true;
  const Request request{RequestId{request_.kind()}, bytes_in(request_.payload())};
  if (character->queue(RequestLog::Entry{request_.id(), request_.tick(), request}) &&
      !remote.request_limit.take(now)) {
    ++stats.over_limit;
    drop(remote, "too many requests");
  }
  return true;
}

bool ServerSession::take_loaded(Remote& remote, const Envelope& envelope) {
  wire::Loaded loaded;
  if (!envelope.parse(loaded)) return false;
  if (loaded.epoch() != epoch || remote.phase != Remote::Phase::loading) return true;
  if (loaded.hash() == history.level.hash) {
    make_ready(remote);
  } else {
    drop(remote, other_level());
  }
  return true;
}

}  // namespace surefoot::detail
