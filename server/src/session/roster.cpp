#include "server/src/session/roster.hpp"

#include <utility>

#include "shared/src/movement/entity_list.hpp"
#include "shared/src/protocol/word_codec.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t longest_reason = 1000;
/// Longer than a client goes on trying to resume.
constexpr Time farewell_lifetime = 120s;
constexpr std::size_t goodbye_budget = max_reliable_size - 2 * longest_reason;

}  // namespace

Roster::Roster(const ServerConfig& config, const MatchClock& clock, MatchWorld& world,
               ClientTable& clients, CharacterTable& characters, EntityTable& entities,
               Replicator& replicator, Reporter& reporter, EventQueue<ServerEvent>& events,
               ServerStats& stats)
    : config_(config),
      clock_(clock),
      world_(world),
      clients_(clients),
      characters_(characters),
      entities_(entities),
      replicator_(replicator),
      reporter_(reporter),
      events_(events),
      stats_(stats),
      admission_(config, world, clients) {
  repeat_.mutable_messages()->reserve(max_unreliable_size);
}

bool Roster::take_handshake(ClientLink& link, const Envelope& envelope) {
  if (link.phase() != ClientLink::Phase::connecting) return false;
  if (wire::Knock knock;
      envelope.type == wire::KNOCK && link.ticket() == nullptr && envelope.parse(knock)) {
    if (const auto verdict = admission_.answer(link, knock); !verdict.refusal.empty())
      drop(link, verdict.refusal);
    return true;
  }
  if (wire::Hello hello; envelope.type == wire::HELLO && envelope.parse(hello)) {
    take_hello(link, hello);
    return true;
  }
  return false;
}

void Roster::take_hello(ClientLink& link, const wire::Hello& hello) {
  const Admission::Verdict verdict = admission_.answer(link, hello);
  if (!verdict.refusal.empty()) {
    wire::Goodbye goodbye;
    if (const wire::Goodbye* missed = farewells_.find(hello)) goodbye = *missed;
    if (verdict.rules_differ)
      goodbye.mutable_rules()->Add(admission_.rule_lines().begin(), admission_.rule_lines().end());
    return drop(link, verdict.refusal, std::move(goodbye));
  }
  if (verdict.resumes != nullptr)
    return clients_.resume(*verdict.resumes, link, hello, clock_.now());
  clients_.accept(link, hello.level_hash());
  events_.push({.kind = ServerEvent::Kind::hello,
                .client = link.id(),
                .bytes = bytes_in(hello.game()),
                .text = link.ticket() != nullptr ? Name(link.ticket()->player) : Name()});
}

void Roster::welcome(ClientLink& link) {
  const Timeline& own = replicator_.add_viewer(link.handle()).timeline();
  ++stats_.clients;
  wire::Welcome message;
  message.set_client(static_cast<std::uint32_t>(link.id()));
  assign(message.mutable_secret(), link.admit(clock_.now()));
  message.set_tick(clock_.tick());
  message.set_tick_rate(own.tick_rate);
  message.set_snapshot_rate(own.snapshot_rate);
  message.set_snapshot_phase(own.phase);
  message.set_wait_ticks(static_cast<std::int32_t>(own.wait_ticks));
  message.set_rewind_ticks(static_cast<std::int32_t>(own.rewind_ticks));
  message.set_player_contact(config_.player_contact);
  message.set_requests_per_second(config_.limits.requests_per_second);
  message.set_messages_per_second(config_.limits.messages_per_second);
  message.set_message_bytes_per_second(config_.limits.message_bytes_per_second);
  message.set_packets_per_tick(config_.limits.packets_per_tick);
  message.set_bytes_per_tick(config_.limits.bytes_per_tick);
  message.set_epoch(world_.epoch());
  link.send(wire::WELCOME, message);
  world_.send_schedules(link);
  if (link.level_hash() == world_.history().level().hash) {
    make_ready(link);
  } else {
    announce_level(link);
  }
}

void Roster::announce_level(ClientLink& link) {
  link.start_loading(clock_.now());
  replicator_.viewer(link.handle()).clear();
  wire::Load load;
  load.set_epoch(world_.epoch());
  load.set_name(world_.history().level().name);
  load.set_hash(world_.history().level().hash);
  link.send(wire::LOAD, load);
}

void Roster::take_loaded(ClientLink& link, const wire::Loaded& loaded) {
  if (loaded.epoch() != world_.epoch() || link.phase() != ClientLink::Phase::loading) return;
  if (loaded.hash() == world_.history().level().hash) {
    make_ready(link);
  } else {
    drop(link, world_.level_refusal());
  }
}

void Roster::make_ready(ClientLink& link) {
  link.note_loaded();
  // Its first move must find the bodies that stand. `watch_clients` tries again.
  if (!world_.send_bodies(link)) return;
  link.make_ready();
  events_.push({.kind = ServerEvent::Kind::ready, .client = link.id()});
}

void Roster::drop(ClientLink& link, Name reason, wire::Goodbye goodbye) {
  if (link.phase() == ClientLink::Phase::gone) return;
  reason = reason.substr(0, longest_reason);
  if (Character* const character = characters_.find(link.character())) despawn(*character);
  if (!reason.empty()) {
    goodbye.mutable_reason()->assign(reason);
    if (link.admitted()) {
      link.connection().write_repeats(goodbye, goodbye_budget);
      farewells_.keep(link, goodbye, clock_.now() + farewell_lifetime);
    }
    link.send(wire::GOODBYE, goodbye);
  }
  clients_.hang_up(link);
  if (link.admitted()) {
    replicator_.remove_viewer(link.handle());
    --stats_.clients;
  }
  const bool had_id = clients_.end(link);
  if (had_id || !reason.empty()) {
    events_.push({.kind = had_id ? ServerEvent::Kind::left : ServerEvent::Kind::refused,
                  .client = link.id(),
                  .text = reason});
  }
}

void Roster::shut_down(Name reason) {
  admission_.close(reason);
  for (const auto& link : clients_.links()) drop(*link, reason);
}

void Roster::watch_clients() {
  clients_.sweep();
  farewells_.forget_expired(clock_.now());
  const auto links = clients_.links();
  for (std::size_t i = 0; i < links.size(); ++i) {
    if (i + 8 < links.size()) links[i + 8]->prefetch_phase();
    if (i + 4 < links.size()) {
      if (const Character* const coming = characters_.find(links[i + 4]->character()))
        coming->prefetch_tick();
    }
    ClientLink* const link = links[i].get();
    if (const auto reason = link->expiry(clock_.now(), config_)) drop(*link, *reason);
    if (link->awaits_bodies()) make_ready(*link);
    if (link->phase() != ClientLink::Phase::ready) continue;
    world_.send_bodies(*link);
    link->repeat_if_due(clock_, repeat_);
    if (link->update_interrupted(clock_.now())) {
      events_.push({.kind = link->interrupted() ? ServerEvent::Kind::interrupted
                                                : ServerEvent::Kind::resumed,
                    .client = link->id()});
    } else if (const Character* const character = characters_.find(link->character())) {
      watch_trail(*link, *character);
    }
  }
}

void Roster::watch_trail(ClientLink& link, const Character& character) {
  // Filled ticks are an outage, from which nobody profits.
  if (!character.has_moved() || character.filled_in_a_row() > 0) return;
  if (link.trail().add(clock_.tick() - 1 - character.tick(), clock_.timeline().tick_rate)) {
    events_.push({.kind = ServerEvent::Kind::trailing,
                  .client = link.id(),
                  .character = character.id(),
                  .tick = clock_.tick()});
  }
}

CharacterId Roster::spawn(const State& state, ClientLink* owner, const SpawnOptions& options) {
  Character& character =
      characters_.add(owner != nullptr ? owner->handle() : ClientHandle{}, state, options.overrides,
                      world_.history(), clock_.tick(), config_.self_check);
  const ServerValues values =
      options.values.value_or(world_.history().rules().initial<Scope::server>());
  replicator_.add_character(character.handle(), values);
  ++stats_.characters;
  reporter_.report_change(Change::Kind::spawned, character);
  if (owner != nullptr) {
    owner->possess(character.handle());
    wire::Possess possess;
    possess.set_character(static_cast<std::uint32_t>(character.id()));
    assign(possess.mutable_state(), packed(world_.history().rules(), state));
    if (const auto& anchor = character.anchor())
      assign(possess.mutable_anchor(), bytes_of(anchor->base()));
    assign(possess.mutable_values(), packed(world_.history().rules(), values));
    write_class(world_.history().rules(), options.overrides, *possess.mutable_overrides());
    owner->send_promptly(wire::POSSESS, possess);
    newcomers_.push_back(character.id());
  }
  return character.id();
}

void Roster::await_first_moves() {
  std::erase_if(newcomers_, [&](CharacterId id) {
    Character* const character = characters_.find(id);
    if (character == nullptr) return true;
    if (character->await_first_move(clock_.tick(), clock_.timeline(), world_.history()))
      reporter_.report_change(Change::Kind::edited, *character);
    return character->placed();
  });
}

void Roster::despawn(Character& character) {
  reporter_.report_end(character);
  if (ClientLink* const owner = clients_.find(character.owner())) {
    wire::Release release;
    release.set_character(static_cast<std::uint32_t>(character.id()));
    if (character.finished())
      authority_.write(character, world_.history(), *release.mutable_authority());
    if (const Entities* const entities = character.entities()) {
      for (const Entity& entity : entities->all()) release.add_entities(number_of(entity.id));
    }
    owner->send(wire::RELEASE, release);
    owner->release(character.finished());
  }
  entities_.inherit(character);
  characters_.remove(character.handle());
  --stats_.characters;
}

void Roster::despawn_finished() {
  for (const auto& character : characters_.slots()) {
    if (character && character->finished()) despawn(*character);
  }
}

void Roster::change_level(const Level& level) {
  for (const auto& character : characters_.slots()) {
    if (character) despawn(*character);
  }
  entities_.clear();
  world_.set_level(level);
  for (const auto& link : clients_.links()) {
    if (link->admitted()) announce_level(*link);
  }
}

}  // namespace surefoot::detail
