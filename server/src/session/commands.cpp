#include "server/src/session/commands.hpp"

#include <algorithm>
#include <string>

namespace surefoot::detail {
namespace {

using Phase = ClientLink::Phase;

Status problem(ClientId id, const char* what, StatusCode code = StatusCode::wrong_state) {
  return Status::error(code,
                       "client " + std::to_string(static_cast<std::uint32_t>(id)) + " " + what);
}

Status problem(CharacterId id, const char* what, StatusCode code = StatusCode::wrong_state) {
  return Status::error(code,
                       "character " + std::to_string(static_cast<std::uint32_t>(id)) + " " + what);
}

}  // namespace

Result<ClientLink*> Commands::find(ClientId id, ClientLink::Phase phase) const {
  if (!status_) return status_;
  ClientLink* const found = clients_.find(id);
  if (found == nullptr)
    return problem(id, "is not in the match: forget an id at its `left` event",
                   StatusCode::not_found);
  if (found->phase() >= phase) return found;
  return problem(id, found->admitted() ? "is loading the level: wait for its `ready` event"
                                       : "is not admitted: call `admit` first");
}

Result<Character*> Commands::find(CharacterId id) const {
  if (!status_) return status_;
  if (Character* const found = characters_.find(id)) return found;
  return problem(id, "is not in the match: it was despawned, its owner left or the level changed",
                 StatusCode::not_found);
}

Result<Character*> Commands::find_driven(CharacterId id) const {
  auto found = find(id);
  if (!found || !(*found)->owner()) return found;
  return problem(id, "has an owner: use `edit`, or spawn one without");
}

Status Commands::admit(ClientId client) {
  const auto found = find(client, Phase::asking);
  if (!found) return found.status();
  if ((*found)->admitted()) return problem(client, "is already admitted");
  roster_.welcome(**found);
  return {};
}

Status Commands::kick(ClientId client, Name reason) {
  const auto found = find(client, Phase::asking);
  if (found) roster_.drop(**found, reason.empty() ? "removed by the server" : reason);
  return found.status();
}

void Commands::shut_down(Name reason) {
  roster_.shut_down(reason.empty() ? "the server shut down" : reason);
}

Status Commands::send(ClientId client, Bytes message) {
  const auto found = find(client, Phase::loading);
  return found ? (*found)->connection().send_game_message(message) : found.status();
}

Status Commands::watch(ClientId client, CharacterId character) {
  const auto watcher = find(client, Phase::loading);
  if (!watcher) return watcher.status();
  if (const auto found = find(character); !found && character != CharacterId{})
    return found.status();
  replicator_.viewer((*watcher)->handle()).follow(character);
  return {};
}

Status Commands::hide(ClientId client, CharacterId character, bool hidden) {
  const auto watcher = find(client, Phase::loading);
  if (!watcher) return watcher.status();
  const auto found = find(character);
  if (found) replicator_.viewer((*watcher)->handle()).hide(character, hidden);
  return found.status();
}

Result<CharacterId> Commands::spawn(const State& state, ClientId owner,
                                    const SpawnOptions& options) {
  if (!status_) return status_;
  ClientLink* player = nullptr;
  if (owner != ClientId{}) {
    const auto found = find(owner, Phase::ready);
    if (!found) return found.status();
    player = *found;
    if (player->finished()) return problem(owner, "is leaving: wait for its `left` event");
    if (player->character()) return problem(owner, "already has a character: despawn it first");
  }
  if (Status status = rules().check(state); !status) return status;
  if (Status status = check_class(options.overrides); !status) return status;
  if (Status status = options.values ? rules().check(*options.values) : Status(); !status)
    return status;
  if (characters_.count() >= max_characters)
    return Status::error(StatusCode::limit, "the match has 16,384 characters: despawn one first");
  return roster_.spawn(state, player, options);
}

Status Commands::despawn(CharacterId character) {
  const auto found = find(character);
  if (found) roster_.despawn(**found);
  return found.status();
}

Status Commands::drive(CharacterId character, const Input& input) {
  const auto found = find_driven(character);
  if (found) (*found)->drive(quantized(rules(), input));
  return found.status();
}

Status Commands::request(CharacterId character, RequestId kind, Bytes payload) {
  const auto found = find_driven(character);
  if (!found) return found.status();
  if (Status status = check_request(rules(), kind, payload); !status) return status;
  if ((*found)->ask({kind, payload})) return {};
  return Status::error(StatusCode::limit, "64 requests are waiting: let a tick run first");
}

Status Commands::edit(CharacterId character, const State& state) {
  const auto found = find(character);
  if (!found) return found.status();
  if (Status status = rules().check(state); !status) return status;
  (*found)->edit(state, world_.history(), clock_.tick());
  reporter_.report_edit(**found);
  return {};
}

Status Commands::apply(CharacterId character, EffectId kind, Bytes payload, When when) {
  const auto found = find(character);
  if (!found) return found.status();
  if (Status status = check_effect(rules(), kind, payload); !status) return status;
  return effects_.send(**found, {kind, payload}, {}, when);
}

Status Commands::retune(CharacterId character, const Overrides& overrides, When when) {
  const auto found = find(character);
  if (!found) return found.status();
  if (Status status = check_class(overrides); !status) return status;
  return effects_.send(**found, {effect::retune}, overrides, when);
}

Status Commands::check_class(const Overrides& overrides) const {
  if (overrides.empty()) return {};
  Tuning merged = *world_.history().at(clock_.tick()).tuning;
  overrides.apply_to(merged);
  const Status status = rules().check(merged);
  return status ? status : Status::error(status.code(), "with this class, " + status.message());
}

Status Commands::set(CharacterId character, const ServerValues& values) {
  const auto found = find(character);
  if (!found) return found.status();
  if (Status status = rules().check(values); !status) return status;
  const auto undeclared = std::span(Words::of(values)).subspan(used_words(rules(), Scope::server));
  if (std::ranges::any_of(undeclared, [](std::uint32_t word) { return word != 0; })) {
    return Status::error(StatusCode::not_found,
                         "there is no such field: use a handle from Rules::add");
  }
  replicator_.server_fields().set((*found)->handle().slot, values, clock_.tick());
  return {};
}

Status Commands::set_level(const Level& level) {
  if (!status_) return status_;
  if (Status status = check_level(level); !status) return status;
  roster_.change_level(level);
  return {};
}

bool Commands::state(CharacterId character, State& state) const {
  const Character* const found = characters_.find(character);
  if (found != nullptr) state = found->state();
  return found != nullptr;
}

bool Commands::tuning(CharacterId character, Tuning& tuning) const {
  const Character* const found = characters_.find(character);
  if (found != nullptr) tuning = *found->world(world_.history()).tuning;
  return found != nullptr;
}

bool Commands::values(CharacterId character, ServerValues& values) const {
  const Character* const found = characters_.find(character);
  if (found != nullptr) replicator_.server_fields().get(found->handle().slot, values);
  return found != nullptr;
}

std::optional<Tick> Commands::last_move(CharacterId character) const {
  const Character* const found = characters_.find(character);
  return found != nullptr && found->has_moved() ? std::optional(found->tick()) : std::nullopt;
}

CharacterId Commands::character(ClientId client) const {
  const ClientLink* const found = clients_.find(client);
  return found != nullptr ? found->character().id : CharacterId{};
}

ClientId Commands::owner(CharacterId character) const {
  const Character* const found = characters_.find(character);
  return found != nullptr ? found->owner().id : ClientId{};
}

Result<LinkQuality> Commands::link(ClientId client) const {
  if (const ClientLink* const found = clients_.find(client)) return found->quality();
  return Status::error(StatusCode::not_found,
                       "that client is not in the match: forget an id at its `left` event");
}

}  // namespace surefoot::detail
