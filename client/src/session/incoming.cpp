// Packets from the server.
#include "client/src/session/session.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t max_early_messages = 32768;
/// Well over what a server keeps: its waiting changes, and one for each tick of history.
constexpr std::size_t max_changes = 4096;

template <Scope S>
bool add_change(const Rules& rules, const wire::Scheduled& change, Name bytes,
                Schedule<S>& schedule) {
  typename Schedule<S>::Entry entry{change.tick(), change.serial()};
  if (schedule.entries().size() >= max_changes || !unpack(rules, bytes, entry.values)) return false;
  schedule.add(entry);
  return true;
}

}  // namespace

void ClientSession::receive(const Packet& packet) {
  if (phase == Phase::unstarted || phase == Phase::over || packet.peer != connection.peer()) return;
  if (packet.kind == PacketKind::close) {
    // Once in, the session outlives the connection: the game may `reconnect`.
    connection.detach();
    if (!connected())
      finish(answered_ ? "the connection closed" : "the server did not answer", false);
    return;
  }
  ++stats.packets_received;
  stats.bytes_received += packet.bytes.size();
  // With a token, nothing in the clear is believed, or counted, but the challenge and a refusal.
  const wire::Type clear =
      token_ && !connection.sealed() ? unframe(packet.kind, packet.bytes).type : wire::CHALLENGE;
  if ((clear == wire::CHALLENGE || clear == wire::GOODBYE) &&
      take(connection.open(packet, opened_))) {
    last_heard = now;
    answered_ = true;
  } else {
    ++stats.malformed;
  }
}

bool ClientSession::take(const Envelope& envelope) {
  switch (envelope.type) {
    case wire::CHALLENGE:
      return take_challenge(envelope);
    case wire::WAITING:
      return true;
    case wire::WELCOME:
      return take_welcome(envelope);
    case wire::RESUMED:
      return take_resumed(envelope);
    case wire::GOODBYE:
      return take_goodbye(envelope);
    case wire::GAME_MESSAGE:
      return take_message(envelope);
    case wire::SNAPSHOT:
      return !connected() || take_snapshot(envelope);
    case wire::LOAD:
      return connected() && take_load(envelope);
    case wire::SCHEDULED:
      return connected() && take_change(envelope);
    case wire::POSSESS:
      return connected() && take_possess(envelope);
    case wire::RELEASE:
      return connected() && take_release(envelope);
    case wire::OUTCOME:
      return connected() && take_outcome(envelope);
    default:
      return false;
  }
}

bool ClientSession::take_snapshot(const Envelope& envelope) {
  if (!envelope.parse(snapshot_)) return false;
  const Tick tick = unwrap(snapshot_.tick(), tick_bits, server_tick_);
  if (!plausible(tick) || !timeline.snapshot_due(tick) ||
      std::abs(snapshot_.received_lead() / 2) > max_tick ||
      std::abs(snapshot_.confirmed_age() / 2) > max_tick) {
    return false;
  }
  const std::int64_t number = timeline.snapshot_at(tick);
  if (snapshot_.epoch() < epoch_ || !others.wants(number)) return true;
  if (!others.add(number, snapshot_, timeline, events)) return false;
  if (number != others.held().newest) return true;

  server_tick_ = tick;
  connection.read_acks(snapshot_);
  draw_clock.arrived(timeline.time_of(tick), now);
  if (snapshot_.has_echo()) {
    const Time age = snapshot_.echo_age() * echo_unit;
    clock.echoed(snapshot_.echo(), timeline.time_of(tick) - age, age, now, timeline);
  }
  const Tick oldest_needed = tick - timeline.history_ticks();
  history.forget_before(prediction && prediction->started()
                            ? std::min(oldest_needed, prediction->confirmed())
                            : oldest_needed);

  if (!prediction || CharacterId{snapshot_.character()} != prediction->id()) return true;
  uplink_.started = true;
  uplink_.received = tick + snapshot_.received_lead();
  uplink_.requests_received = std::min(snapshot_.requests_received(), prediction->requests_made());
  if (snapshot_.has_confirmed_age()) prediction->confirm(tick - snapshot_.confirmed_age());
  return snapshot_.authority().empty() || take_authority(snapshot_.authority(), false);
}

bool ClientSession::take_authority(Name bytes, bool last) {
  if (!Envelope{wire::SNAPSHOT, bytes_in(bytes)}.parse(authority_)) return false;
  // Replaying without a change that is still on its way would only need correcting again.
  if (authority_.serial() > serial_) return true;
  if (!last && prediction->can_wait(authority_)) return true;
  const Vec3 feet = own_feet() + easing();
  const std::int32_t teleports = prediction->state().get(field::teleports);
  const std::uint64_t corrections = stats.corrections;
  if (!prediction->reconcile(authority_)) return false;
  if (stats.corrections != corrections) {
    ease_from(prediction->state().get(field::teleports) == teleports ? feet : own_feet());
  }
  return true;
}

bool ClientSession::take_change(const Envelope& envelope) {
  wire::Scheduled change;
  if (!envelope.parse(change) || !plausible(change.tick()) ||
      !(change.has_tuning() ? add_change(history.rules, change, change.tuning(), history.tuning)
                            : add_change(history.rules, change, change.world(), history.world))) {
    return false;
  }
  serial_ = std::max(serial_, change.serial());
  if (prediction) prediction->changed_from(change.tick());
  return true;
}

bool ClientSession::take_possess(const Envelope& envelope) {
  wire::Possess possess;
  State state;
  if (!envelope.parse(possess) || !unpack(history.rules, possess.state(), state) ||
      history.level.hash == 0) {
    return false;
  }
  release_character();
  const CharacterId character{possess.character()};
  prediction.emplace(PredictionHost{history, config, events, stats, id, contact_}, character,
                     state);
  uplink_ = {};
  ease_offset_ = {};
  inputs.clear();
  events.push({.kind = ClientEvent::Kind::spawned, .character = character, .state = state});
  return true;
}

bool ClientSession::take_release(const Envelope& envelope) {
  wire::Release release;
  if (!envelope.parse(release) || !prediction ||
      CharacterId{release.character()} != prediction->id()) {
    return false;
  }
  const bool lawful = release.authority().empty() || take_authority(release.authority(), true);
  release_character(!release.authority().empty());
  if (leaving_) finish("", true);
  return lawful;
}

void ClientSession::release_character(bool finished) {
  if (!prediction) return;
  if (prediction->started()) prediction->notify(Change::Kind::removed, prediction->newest());
  events.push({.kind = ClientEvent::Kind::despawned,
               .character = prediction->id(),
               .tick = prediction->newest(),
               .finished = finished,
               .state = prediction->state()});
  prediction.reset();
}

bool ClientSession::take_outcome(const Envelope& envelope) {
  wire::Outcome outcome;
  if (!envelope.parse(outcome) || outcome.outcome() < 0 ||
      outcome.outcome() > static_cast<int>(Outcome::refused)) {
    return false;
  }
  events.push({.kind = ClientEvent::Kind::outcome,
               .character = CharacterId{outcome.character()},
               .tick = outcome.tick(),
               .request = RequestId{outcome.kind()},
               .outcome = static_cast<Outcome>(outcome.outcome())});
  return true;
}

bool ClientSession::take_message(const Envelope& envelope) {
  if (!envelope.parse(message_) || message_.data().size() > max_message_size) return false;
  if (connected()) {
    events.push({.kind = ClientEvent::Kind::message, .bytes = bytes_in(message_.data())});
    return true;
  }
  if (early_messages_.size() == max_early_messages) return false;
  early_messages_.push_back(message_.data());
  return true;
}

}  // namespace surefoot::detail
