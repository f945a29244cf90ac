#include "client/src/session/inbox.hpp"

#include <string>

namespace surefoot::detail {

Inbox::Inbox(const ClientConfig& config, ServerLink& link, ClientWorld& world, MoveClock& clock,
             RemoteView& remote, Controls& controls, MoveSender& sender,
             std::unique_ptr<LocalPlayer>& player, EventQueue<ClientEvent>& events,
             ClientStats& stats)
    : config_(config),
      link_(link),
      world_(world),
      clock_(clock),
      remote_(remote),
      controls_(controls),
      sender_(sender),
      player_(player),
      events_(events),
      stats_(stats) {
  for (std::string* buffer : {snapshot_.mutable_poses(), snapshot_.mutable_authority(),
                              authority_.mutable_state(), authority_.mutable_events()}) {
    buffer->reserve(max_unreliable_size);
  }
}

void Inbox::receive(Time now, const Packet& packet) {
  const std::optional<Envelope> envelope = link_.open(packet);
  if (!envelope) return;
  if (take(now, *envelope)) {
    link_.heard(now);
  } else {
    ++stats_.malformed;
  }
}

bool Inbox::take(Time now, const Envelope& envelope) {
  switch (envelope.type) {
    case wire::CHALLENGE:
      return link_.take_challenge(envelope);
    case wire::WAITING:
      return true;
    case wire::RESUMED:
      return link_.take_resumed(envelope);
    case wire::GOODBYE:
      return take_goodbye(envelope);
    case wire::GAME_MESSAGE:
      return link_.take_game_message(envelope);
    case wire::SNAPSHOT:
      return !link_.connected() || take_snapshot(now, envelope);
    default:
      return take_control(now, envelope);
  }
}

bool Inbox::take_control(Time now, const Envelope& envelope) {
  if (envelope.type == wire::WELCOME) return take_welcome(envelope);
  if (!link_.connected()) return false;
  switch (envelope.type) {
    case wire::LOAD:
      return take_load(envelope);
    case wire::SCHEDULED:
      return take_change(envelope);
    case wire::POSSESS:
      return take_possess(envelope);
    case wire::RELEASE:
      return take_release(now, envelope);
    case wire::OUTCOME:
      return take_outcome(envelope);
    default:
      return false;
  }
}

bool Inbox::take_welcome(const Envelope& envelope) {
  wire::Welcome welcome;
  if (!envelope.parse(welcome) || !link_.take_welcome(welcome)) return false;
  world_.take_welcome(welcome);
  server_tick_ = welcome.tick();
  sender_.number_from(welcome.tick());
  return true;
}

bool Inbox::take_goodbye(const Envelope& envelope) {
  wire::Goodbye goodbye;
  return envelope.parse(goodbye) && link_.take_goodbye(goodbye);
}

bool Inbox::take_snapshot(Time now, const Envelope& envelope) {
  if (!envelope.parse(snapshot_)) return false;
  const Timeline& timeline = link_.timeline();
  const Tick tick = unwrap(snapshot_.tick(), tick_bits, server_tick_);
  if (!plausible(tick) || !timeline.snapshot_due(tick) ||
      std::abs(snapshot_.received_lead() / 2) > max_tick ||
      std::abs(snapshot_.confirmed_age() / 2) > max_tick) {
    return false;
  }
  const std::int64_t number = timeline.snapshot_at(tick);
  if (snapshot_.epoch() < world_.epoch() || !remote_.snapshots().wants(number)) return true;
  if (!remote_.take_snapshot(number, snapshot_, now)) return false;
  if (number != remote_.snapshots().held().newest) return true;

  server_tick_ = tick;
  link_.connection().read_acks(snapshot_);
  if (snapshot_.has_echo()) {
    const Time age = snapshot_.echo_age() * echo_unit;
    clock_.echoed(snapshot_.echo(), timeline.time_of(tick) - age, age, now, timeline);
  }
  const Tick oldest_needed = tick - timeline.history_ticks();
  world_.forget_before(player_ && player_->prediction().started()
                           ? std::min(oldest_needed, player_->prediction().confirmed())
                           : oldest_needed);

  if (!is_ours(snapshot_.character())) return true;
  player_->take_receipt(tick, snapshot_);
  return snapshot_.authority().empty() || take_authority(now, snapshot_.authority(), false);
}

bool Inbox::take_authority(Time now, Name bytes, bool last) {
  if (!Envelope{wire::SNAPSHOT, bytes_in(bytes)}.parse(authority_)) return false;
  // Replaying without a change that is still on its way would only need correcting again.
  return authority_.serial() > world_.serial() || player_->take_authority(now, authority_, last);
}

bool Inbox::take_load(const Envelope& envelope) {
  wire::Load load;
  if (!envelope.parse(load)) return false;
  end_player();
  remote_.clear();
  world_.take_load(load);
  events_.push({.kind = ClientEvent::Kind::level, .text = load.name(), .hash = load.hash()});
  return true;
}

bool Inbox::take_change(const Envelope& envelope) {
  wire::Scheduled change;
  if (!envelope.parse(change) || !world_.take_change(change)) return false;
  if (player_) player_->changed_from(change.tick());
  return true;
}

bool Inbox::take_possess(const Envelope& envelope) {
  const WorldHistory& history = world_.history();
  wire::Possess possess;
  State state;
  if (!envelope.parse(possess) || !unpack(history.rules(), possess.state(), state) ||
      history.level().hash == 0) {
    return false;
  }
  end_player();
  const PredictionHost host{history, config_, events_, stats_, link_.id(), link_.player_contact()};
  player_ = std::make_unique<LocalPlayer>(host, link_, controls_, clock_, remote_,
                                          CharacterId{possess.character()}, state);
  return true;
}

bool Inbox::take_release(Time now, const Envelope& envelope) {
  wire::Release release;
  if (!envelope.parse(release) || !is_ours(release.character())) return false;
  const bool finished = !release.authority().empty();
  const bool well_formed = !finished || take_authority(now, release.authority(), true);
  const bool leaving = player_->last_tick().has_value();
  end_player(finished);
  if (leaving) link_.end("", true);
  return well_formed;
}

void Inbox::end_player(bool finished) {
  if (player_) player_->end(finished);
  player_.reset();
}

bool Inbox::take_outcome(const Envelope& envelope) {
  wire::Outcome outcome;
  if (!envelope.parse(outcome) || outcome.outcome() < 0 ||
      outcome.outcome() > static_cast<int>(Outcome::refused)) {
    return false;
  }
  events_.push({.kind = ClientEvent::Kind::outcome,
                .character = CharacterId{outcome.character()},
                .tick = outcome.tick(),
                .request = RequestId{outcome.kind()},
                .outcome = static_cast<Outcome>(outcome.outcome())});
  return true;
}

}  // namespace surefoot::detail
