#include "server/src/session/intake.hpp"

#include <algorithm>

#include "shared/src/core/field_values.hpp"
#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

Intake::Intake(const MatchClock& clock, const Rules& rules, ClientTable& clients,
               CharacterTable& characters, Replicator& replicator, Roster& roster,
               EventQueue<ServerEvent>& events, ServerStats& stats)
    : clock_(clock),
      rules_(rules),
      clients_(clients),
      characters_(characters),
      replicator_(replicator),
      roster_(roster),
      events_(events),
      stats_(stats) {
  moves_.mutable_packed()->reserve(max_unreliable_size);
}

void Intake::receive(const Packet& packet) {
  if (const ClientLink* const link = clients_.find(packet.peer)) {
    link->prefetch_self();
    prefetch_owners(*link);
  }
  take_packet(packet);
}

void Intake::receive_all(std::span<const Packet> packets) {
  constexpr std::size_t gap = 2;  // packets between one step of fetching and the next
  // A link that ends meanwhile stays in memory until the next tick.
  std::array<const ClientLink*, 128> links;
  while (!packets.empty()) {
    const std::size_t count = std::min(packets.size(), links.size());
    for (std::size_t i = 0; i < count; ++i) links[i] = clients_.find(packets[i].peer);
    for (std::size_t i = 0; i < count + 3 * gap; ++i) {
      // Before the first packet, the index wraps round to beyond the last.
      const auto behind = [&](std::size_t by) { return i - by < count ? links[i - by] : nullptr; };
      if (const ClientLink* const link = behind(0)) link->prefetch_self();
      if (const ClientLink* const link = behind(gap)) prefetch_owners(*link);
      if (const ClientLink* const link = behind(2 * gap)) prefetch_queue(*link);
      if (i >= 3 * gap) take_packet(packets[i - 3 * gap]);
    }
    packets = packets.subspan(count);
  }
}

void Intake::prefetch_owners(const ClientLink& link) const {
  link.prefetch_seal();
  if (link.admitted()) replicator_.viewer(link.handle()).prefetch_self();
  if (const Character* const character = characters_.find(link.character()))
    character->prefetch_queueing();
}

void Intake::prefetch_queue(const ClientLink& link) const {
  if (const Character* const character = characters_.find(link.character()))
    character->moves().prefetch_end();
}

void Intake::take_packet(const Packet& packet) {
  ClientLink* link = clients_.find(packet.peer);
  if (packet.kind == PacketKind::close) {
    if (link != nullptr) take_close(*link);
    return;
  }
  ++stats_.packets_received;
  stats_.bytes_received += packet.bytes.size();
  if (link == nullptr) link = open_link(packet);
  if (link == nullptr) return;

  const Envelope envelope = link->connection().open(packet, unsealed_);
  if (envelope.type != wire::INVALID && !within_limits(*link, packet, envelope.type)) {
    ++stats_.over_limit;
  } else if (take(*link, envelope)) {
    link->heard(clock_.now());
  } else {
    ++stats_.malformed;
    if (link->count_bad_packet()) roster_.drop(*link, "too many bad packets");
  }
}

ClientLink* Intake::open_link(const Packet& packet) {
  // What was in flight when we hung up opens nothing, but a local client may join again.
  if (clients_.closed_lately(packet.peer)) {
    const wire::Type type = unframe(packet.kind, packet.bytes).type;
    if (type != wire::HELLO && type != wire::KNOCK) return nullptr;
  }
  ClientLink* const link = clients_.open(packet.peer, clock_.now());
  if (link == nullptr) ++stats_.over_limit;
  return link;
}

void Intake::take_close(ClientLink& link) {
  link.connection().detach();
  clients_.hang_up(link);
  // Anyone on the path can forge the transport's hang-up, so a player keeps its grace period.
  if (!link.admitted() || link.finished())
    roster_.drop(link, link.finished() ? "" : "the connection closed");
}

bool Intake::within_limits(ClientLink& link, const Packet& packet, wire::Type type) {
  Allowances& allowed = link.allowances();
  const Time now = clock_.now();
  if (packet.kind == PacketKind::unreliable)
    return allowed.take_unreliable(now, packet.bytes.size());
  if (type == wire::GAME_MESSAGE ? allowed.take_message(now) : allowed.take_control(now))
    return true;
  // The session cannot carry on without one of its reliable packets.
  roster_.drop(link, "too many reliable messages");
  return false;
}

bool Intake::take(ClientLink& link, const Envelope& envelope) {
  if (envelope.type == wire::GOODBYE) {
    roster_.drop(link, "");
    return true;
  }
  if (!link.admitted()) return roster_.take_handshake(link, envelope);
  switch (envelope.type) {
    case wire::MOVES:
      return take_moves(link, envelope);
    case wire::REQUEST:
      return take_request(link, envelope.body);
    case wire::GAME_MESSAGE:
      return take_message(link, envelope);
    case wire::LOADED: {
      wire::Loaded loaded;
      if (!envelope.parse(loaded)) return false;
      roster_.take_loaded(link, loaded);
      return true;
    }
    default:
      return false;
  }
}

bool Intake::take_moves(ClientLink& link, const Envelope& envelope) {
  if (!envelope.parse(moves_)) return false;
  Viewer& viewer = replicator_.viewer(link.handle());
  const Timeline& timeline = viewer.timeline();
  const std::int64_t last_snapshot = timeline.snapshot_at(clock_.tick());
  MoveReader reader(bytes_in(moves_.packed()), used_words(rules_, Scope::input), clock_.tick(),
                    last_snapshot);
  const Arrivals& held = reader.header().snapshots;
  if (!reader.ok() || (held.mask != 0 && held.newest > last_snapshot) ||
      !plausible(moves_.first_tick()) || !plausible(moves_.last_tick())) {
    return false;
  }

  if (!link.uplink().add_packet(reader.header().number, clock_.now())) return true;
  link.connection().read_acks(moves_);
  if (held.mask != 0) {
    if (viewer.held().mask == 0 || held.newest > viewer.held().newest) {
      link.uplink().add_round_trip(clock_.now() -
                                   timeline.time_of(timeline.tick_of_snapshot(held.newest)));
    }
    viewer.acknowledge(held);
  }

  // Moves for an earlier character, or an earlier level, name another id.
  Character* const character = characters_.find(link.character());
  if (character == nullptr || CharacterId{moves_.character()} != character->id()) return true;
  if (moves_.has_first_tick()) character->start(moves_.first_tick(), clock_.tick(), timeline);
  if (!character->started()) return true;
  if (held.mask != 0 && viewer.carried_state(held.newest))
    character->agreement().acknowledged(held.newest);
  if (moves_.has_last_tick()) character->end_after(moves_.last_tick(), moves_.requests_made());
  if (!take_move_list(link, *character, reader)) return false;
  return std::ranges::all_of(moves_.requests(), [&](const std::string& request) {
    return take_request(link, bytes_in(request));
  });
}

bool Intake::take_move_list(ClientLink& link, Character& character, MoveReader& reader) {
  const MoveHeader& header = reader.header();
  if (header.count > 0 && header.newest > character.moves().newest()) {
    link.uplink().add_lead(clock_.timeline().time_of(header.newest) - clock_.now());
  }
  bool in_range = true;
  for (Tick age = 0; age < header.count && header.newest - age > character.moves().received();
       ++age) {
    SentMove move = reader.read();
    if (!reader.ok()) return false;
    in_range &= hold_to_rules(rules_, move.input);  // the wire can carry no other stick or look
    in_range &= character.queue(move, age == 0 ? std::optional(header.checksum) : std::nullopt);
  }
  return in_range;
}

bool Intake::take_request(ClientLink& link, Bytes bytes) {
  if (!Envelope{wire::REQUEST, bytes}.parse(request_) || request_.payload().size() > max_payload ||
      !plausible(request_.tick())) {
    return false;
  }
  Character* const character = characters_.find(link.character());
  if (character == nullptr || CharacterId{request_.character()} != character->id()) return true;
  const Request request{RequestId{request_.kind()}, bytes_in(request_.payload()), false,
                        request_.by_hold()};
  if (character->queue(
          RequestLog::Entry{request_.id(), request_.tick(), request, request_.waited()}) &&
      !link.allowances().take_request(clock_.now())) {
    ++stats_.over_limit;
    roster_.drop(link, "too many requests");
  }
  return true;
}

bool Intake::take_message(ClientLink& link, const Envelope& envelope) {
  if (!envelope.parse(message_) || message_.data().size() > max_message_size) return false;
  if (link.allowances().take_message_bytes(clock_.now(), message_.data().size())) {
    events_.push({.kind = ServerEvent::Kind::message,
                  .client = link.id(),
                  .bytes = bytes_in(message_.data())});
  } else {
    ++stats_.over_limit;
    roster_.drop(link, "too many bytes of messages");
  }
  return true;
}

}  // namespace surefoot::detail
