#include "client/src/session/inbox.hpp"

#include <cmath>
#include <string>

#include "shared/src/protocol/event_codec.hpp"
#include "shared/src/protocol/word_codec.hpp"

namespace surefoot::detail {
namespace {

/// The game may index its tables by an event's id and kind, and draw at its position.
bool could_be_emitted(const Rules& rules, Name events) {
  Bytes list = bytes_in(events);
  for (TimedEvent timed; read_event(list, timed, 0);) {
    if (rules.name(timed.event.id).empty()) return false;
    if (timed.entity != EntityId{} &&
        (rules.name(timed.kind).empty() || !std::isfinite(length(timed.position)))) {
      return false;
    }
  }
  return true;
}

}  // namespace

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
  for (std::string* buffer :
       {snapshot_.mutable_poses(), snapshot_.mutable_authority(), authority_.mutable_state(),
        authority_.mutable_events(), authority_.mutable_filler(), repeat_.mutable_messages(),
        past_events_.mutable_events()}) {
    buffer->reserve(max_unreliable_size);
  }
  const Rules& rules = world_.history().rules();
  if (!RuleTables::of(rules).shown_events.empty())
    snapshot_.mutable_events()->reserve(max_unreliable_size);
  if (has_entities(rules)) {
    snapshot_.mutable_entities()->reserve(max_unreliable_size);
    snapshot_.mutable_entity_events()->reserve(max_unreliable_size);
  }
  snapshot_.mutable_values()->reserve(5 * used_words(rules, Scope::server));
}

void Inbox::receive(Time now, const Packet& packet) {
  const std::optional<Envelope> envelope = link_.open(packet);
  if (!envelope) return;
  if (envelope->already_taken || take(now, *envelope)) {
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
      return take_goodbye(now, envelope);
    case wire::REPEAT:
      return envelope.parse(repeat_) && take_repeats(now, repeat_.first(), repeat_.messages());
    case wire::GAME_MESSAGE:
      return link_.take_game_message(envelope);
    case wire::SNAPSHOT:
      return !link_.connected() || take_snapshot(now, envelope);
    case wire::AUTHORITY_PART:
      return !link_.connected() || take_authority_part(now, envelope);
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
    case wire::BODY_CHANGES:
      return take_bodies(envelope);
    case wire::POSSESS:
      return take_possess(envelope);
    case wire::RELEASE:
      return take_release(now, envelope);
    case wire::OUTCOME:
      return take_outcome(envelope);
    case wire::EFFECT:
      return envelope.parse(effect_) && is_ours(effect_.character()) &&
             player_->take_effect(effect_);
    case wire::PAST_EVENTS:
      return take_past_events(envelope);
    default:
      return false;
  }
}

bool Inbox::take_welcome(const Envelope& envelope) {
  wire::Welcome welcome;
  if (!envelope.parse(welcome) || !link_.take_welcome(welcome)) return false;
  world_.take_welcome(welcome);
  server_tick_ = welcome.tick();
  sender_.take_welcome(welcome);
  return true;
}

bool Inbox::take_goodbye(Time now, const Envelope& envelope) {
  wire::Goodbye goodbye;
  if (!envelope.parse(goodbye)) return false;
  // Before the seal, anyone could have written them.
  const bool well_formed =
      !link_.trusted() || take_repeats(now, goodbye.first(), goodbye.messages());
  return link_.take_goodbye(goodbye) && well_formed;
}

bool Inbox::take_repeats(Time now, std::uint64_t first, Name messages) {
  bool well_formed = true;
  while (link_.phase() != ServerLink::Phase::over) {
    const std::optional<Envelope> envelope = link_.connection().take_repeat(first, messages);
    if (!envelope) break;
    well_formed &= take_control(now, *envelope);
  }
  return well_formed;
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
  if (!take_values(number) || !remote_.take_snapshot(number, snapshot_, now)) return false;
  stats_.events_missed = remote_.events_missed();
  if (number != remote_.snapshots().held().newest) return true;

  server_tick_ = tick;
  link_.connection().read_acks(snapshot_);
  if (snapshot_.has_echo()) {
    const Time age = snapshot_.echo_age() * echo_unit;
    clock_.echoed(snapshot_.echo(), timeline.time_of(tick) - age, age, now, timeline);
  }
  // A change that is still on its way must find its place among the earlier ones.
  const bool caught_up = link_.connection().control_received() >= snapshot_.control_sent();
  const bool predicting = player_ && player_->prediction().started();
  if (caught_up)
    world_.forget_before((predicting ? std::min(tick, player_->prediction().confirmed()) : tick) -
                         timeline.history_ticks());

  if (!is_ours(snapshot_.character())) {
    if (player_ && player_->receipt().started && remote_.entities() != nullptr)
      remote_.entities()->await_end(player_->id(), player_->prediction().confirmed());
    return true;
  }
  player_->take_receipt(tick, snapshot_, caught_up);
  // The parts of a later snapshot's state may have overtaken this one.
  if (tick <= last_word_) return true;
  if (snapshot_.has_confirmed_age() || !snapshot_.authority().empty()) last_word_ = tick;
  return snapshot_.authority().empty() || take_authority(now, snapshot_.authority(), false);
}

bool Inbox::take_authority_part(Time now, const Envelope& envelope) {
  if (!envelope.parse(part_) || !plausible(part_.tick()) || !AuthorityParts::well_formed(part_))
    return false;
  const Timeline& timeline = link_.timeline();
  const std::int64_t number = timeline.snapshot_at(part_.tick());
  if (!is_ours(part_.character()) || part_.tick() <= last_word_ ||
      std::abs(number - timeline.snapshot_at(server_tick_)) >= authority_part_lifetime) {
    return true;
  }
  const std::optional<Name> whole = parts_.add(number, part_);
  if (!whole) return true;
  last_word_ = part_.tick();
  return take_authority(now, *whole, false);
}

bool Inbox::take_values(std::int64_t number) {
  const Arrivals& held = remote_.snapshots().held();
  if (snapshot_.values().empty() || (held.mask != 0 && number < held.newest)) return true;
  return own_values_.take_changes(world_.history().rules(), CharacterId{snapshot_.values_of()},
                                  bytes_in(snapshot_.values()));
}

bool Inbox::take_authority(Time now, Name bytes, bool last) {
  if (!Envelope{wire::SNAPSHOT, bytes_in(bytes)}.parse(authority_) ||
      !could_be_emitted(world_.history().rules(), authority_.events())) {
    return false;
  }
  // Replaying without a change that is still on its way would only need correcting again.
  return !world_.has_changes_for(authority_) || player_->take_authority(now, authority_, last);
}

bool Inbox::take_load(const Envelope& envelope) {
  wire::Load load;
  if (!envelope.parse(load)) return false;
  end_player(LocalPlayer::Ending::lost);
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

bool Inbox::take_bodies(const Envelope& envelope) {
  wire::BodyChanges changes;
  Tick earliest = max_tick;
  const bool well_formed = envelope.parse(changes) && world_.take_bodies(changes, earliest);
  if (player_) player_->changed_from(earliest);
  return well_formed;
}

bool Inbox::take_possess(const Envelope& envelope) {
  const WorldHistory& history = world_.history();
  wire::Possess possess;
  NewCharacter character;
  ServerValues values;
  if (!envelope.parse(possess) || !unpack(history.rules(), possess.state(), character.state) ||
      !read_class(history.rules(), possess.overrides(), character.overrides) ||
      !unpack(history.rules(), possess.values(), values) || history.level().hash == 0) {
    return false;
  }
  character.id = CharacterId{possess.character()};
  if (!possess.anchor().empty())
    character.anchor.emplace(character.state, from_bytes<Placement>(bytes_in(possess.anchor())));
  end_player(LocalPlayer::Ending::lost);
  own_values_.possess(character.id, values);
  const PredictionHost host{history,          config_,
                            events_,          stats_,
                            link_.id(),       link_.player_contact(),
                            link_.timeline(), remote_.snapshots()};
  player_ = std::make_unique<LocalPlayer>(host, link_, controls_, clock_, remote_, character);
  return true;
}

bool Inbox::take_release(Time now, const Envelope& envelope) {
  wire::Release release;
  if (!envelope.parse(release) || !is_ours(release.character())) return false;
  const bool finished = !release.authority().empty();
  const bool well_formed = !finished || take_authority(now, release.authority(), true);
  const bool leaving = player_->stopping();
  if (const Prediction& prediction = player_->prediction(); prediction.entities() != nullptr) {
    remote_.entities()->hand_over(
        *prediction.entities(), prediction.newest(),
        {release.entities().data(), release.entities().data() + release.entities_size()});
  }
  end_player(finished ? LocalPlayer::Ending::finished : LocalPlayer::Ending::despawned);
  if (leaving) link_.end("", true);
  return well_formed;
}

void Inbox::end_player(LocalPlayer::Ending ending) {
  if (player_) player_->end(ending);
  player_.reset();
  if (remote_.entities() != nullptr) remote_.entities()->stop_waiting();
}

bool Inbox::take_outcome(const Envelope& envelope) {
  wire::Outcome outcome;
  return envelope.parse(outcome) && is_ours(outcome.character()) && outcome.outcome() >= 0 &&
         outcome.outcome() <= static_cast<int>(Outcome::refused) &&
         player_->take_outcome(static_cast<Outcome>(outcome.outcome()));
}

bool Inbox::take_past_events(const Envelope& envelope) {
  return envelope.parse(past_events_) && is_ours(past_events_.character()) &&
         could_be_emitted(world_.history().rules(), past_events_.events()) &&
         player_->take_past_events(past_events_);
}

}  // namespace surefoot::detail
