// What the game asks of a match.
#include "server/src/session/session.hpp"

namespace surefoot {
namespace detail {

Remote* ServerSession::find(ClientId id) const {
  const auto found = remote_of.find(id);
  return found == remote_of.end() ? nullptr : found->second;
}

Character* ServerSession::find(CharacterId id) const {
  const auto found = slot_of.find(id);
  return found == slot_of.end() ? nullptr : characters[found->second].get();
}

void ServerSession::remove(Character& character) {
  notify(Change::Kind::removed, character);
  if (Remote* const owner = character.owner) {
    wire::Release release;
    release.set_character(static_cast<std::uint32_t>(character.id));
    if (character.finished()) write_authority(character, jobs_[0], *release.mutable_authority());
    send_control(*owner, wire::RELEASE, release);
    owner->finished = character.finished();
    owner->character = nullptr;
  }
  const std::size_t slot = slot_of.extract(character.id).mapped();
  characters[slot].reset();
  free_slots.push_back(slot);
  --stats.characters;
}

}  // namespace detail

namespace {

using detail::Character;
using detail::Remote;
using detail::ServerSession;

constexpr std::size_t max_waiting_changes = 64;

template <class Id>
std::string label(const char* what, Id id) {
  return what + (" " + std::to_string(static_cast<std::uint32_t>(id)));
}

/// The client, if it has come at least as far as `phase`.
Result<Remote*> client_at(const ServerSession& session, ClientId id, Remote::Phase phase) {
  if (!session.status) return session.status;
  Remote* const remote = session.find(id);
  if (remote == nullptr) {
    return Status::error(label("client", id) +
                         " is not in the match: forget an id at its `left` event");
  }
  if (remote->phase >= phase) return remote;
  return Status::error(label("client", id) +
                       (remote->admitted() ? " is loading the level: wait for its `ready` event"
                                           : " is not admitted: call `admit` first"));
}

Result<Character*> character_at(const ServerSession& session, CharacterId id) {
  if (!session.status) return session.status;
  if (Character* const character = session.find(id)) return character;
  return Status::error(
      label("character", id) +
      " is not in the match: it was despawned, its owner left or the level changed");
}

Result<Character*> driven(const ServerSession& session, CharacterId id) {
  auto character = character_at(session, id);
  if (!character || (*character)->owner == nullptr) return character;
  return Status::error(label("character", id) + " has an owner: use `edit`, or spawn one without");
}

template <Scope S>
Status schedule_in(ServerSession& session, detail::Schedule<S>& schedule, Tick tick,
                   const Values<S>& values) {
  if (!session.status) return session.status;
  if (tick <= session.tick || tick > detail::max_tick) {
    return Status::error("tick " + std::to_string(tick) + " is not a coming tick: use one after " +
                         std::to_string(session.tick));
  }
  if (schedule.count_after(session.tick) >= max_waiting_changes) {
    return Status::error("64 changes are waiting: schedule this one nearer its time");
  }
  if (Status status = session.history.rules.check(values); !status) return status;
  const typename detail::Schedule<S>::Entry entry{tick, ++session.last_serial, values};
  schedule.add(entry);
  for (const auto& remote : session.remotes) {
    if (remote->admitted()) session.send_change<S>(*remote, entry);
  }
  return {};
}

}  // namespace

Status Server::admit(ClientId client) {
  const auto remote = client_at(*session_, client, Remote::Phase::asking);
  if (!remote) return remote.status();
  if ((*remote)->admitted()) return Status::error(label("client", client) + " is already admitted");
  session_->welcome(**remote);
  return {};
}

Status Server::kick(ClientId client, Name reason) {
  const auto remote = client_at(*session_, client, Remote::Phase::asking);
  if (remote) session_->drop(**remote, reason.empty() ? "removed by the server" : reason);
  return remote.status();
}

void Server::shut_down(Name reason) {
  session_->closed_because = reason.empty() ? "the server shut down" : reason;
  for (const auto& remote : session_->remotes) session_->drop(*remote, *session_->closed_because);
}

Status Server::send(ClientId client, Bytes message) {
  const auto remote = client_at(*session_, client, Remote::Phase::loading);
  if (!remote) return remote.status();
  return detail::send_game_message((*remote)->connection, session_->outbox, message);
}

Result<CharacterId> Server::spawn(const State& state, ClientId owner) {
  ServerSession& session = *session_;
  if (!session.status) return session.status;
  Remote* remote = nullptr;
  if (owner != ClientId{}) {
    const auto found = client_at(session, owner, Remote::Phase::ready);
    if (!found) return found.status();
    remote = *found;
    if (remote->finished)
      return Status::error(label("client", owner) + " is leaving: wait for its `left` event");
    if (remote->character != nullptr) {
      return Status::error(label("client", owner) + " already has a character: despawn it first");
    }
  }
  if (Status status = session.history.rules.check(state); !status) return status;
  if (session.slot_of.size() >= detail::max_characters) {
    return Status::error("the match has 16,384 characters: despawn one first");
  }
  if (session.free_slots.empty()) {
    session.free_slots.push_back(session.characters.size());
    session.characters.emplace_back();
    session.ring.reserve(session.characters.size());
  }
  const CharacterId id{++session.last_character};
  auto& character = session.characters[session.slot_of[id] = session.free_slots.back()];
  session.free_slots.pop_back();
  character = std::make_unique<Character>(id, remote, state, session.history, session.tick,
                                          session.config.self_check);
  ++session.stats.characters;
  session.notify(Change::Kind::spawned, *character);
  if (remote != nullptr) {
    remote->character = character.get();
    wire::Possess possess;
    possess.set_character(static_cast<std::uint32_t>(id));
    detail::assign(possess.mutable_state(), detail::packed(session.history.rules, state));
    session.send_control(*remote, wire::POSSESS, possess);
  }
  return id;
}

Status Server::despawn(CharacterId character) {
  const auto found = character_at(*session_, character);
  if (found) session_->remove(**found);
  return found.status();
}

Status Server::drive(CharacterId character, const Input& input) {
  const auto found = driven(*session_, character);
  if (found) (*found)->drive(quantized(session_->history.rules, input));
  return found.status();
}

Status Server::request(CharacterId character, RequestId kind, Bytes payload) {
  const auto found = driven(*session_, character);
  if (!found) return found.status();
  if (Status status = detail::check_request(session_->history.rules, kind, payload); !status)
    return status;
  if ((*found)->ask({kind, payload})) return {};
  return Status::error("64 requests are waiting: let a tick run first");
}

Status Server::edit(CharacterId character, const State& state) {
  const auto found = character_at(*session_, character);
  if (!found) return found.status();
  if (Status status = session_->history.rules.check(state); !status) return status;
  (*found)->edit(state);
  session_->notify(Change::Kind::edited, **found);
  return {};
}

Status Server::watch(ClientId client, CharacterId character) {
  const auto remote = client_at(*session_, client, Remote::Phase::loading);
  if (!remote) return remote.status();
  if (const auto found = character_at(*session_, character); !found && character != CharacterId{}) {
    return found.status();
  }
  (*remote)->watched = character;
  (*remote)->viewer->look_again();
  return {};
}

Status Server::hide(ClientId client, CharacterId character, bool hidden) {
  const auto remote = client_at(*session_, client, Remote::Phase::loading);
  if (!remote) return remote.status();
  const auto found = character_at(*session_, character);
  if (found) (*remote)->viewer->hide(character, hidden);
  return found.status();
}

Status Server::schedule(Tick tick, const WorldState& world) {
  return schedule_in(*session_, session_->history.world, tick, world);
}

Status Server::schedule(Tick tick, const Tuning& tuning) {
  return schedule_in(*session_, session_->history.tuning, tick, tuning);
}

Status Server::set_level(const Level& level) {
  ServerSession& session = *session_;
  if (!session.status) return session.status;
  if (Status status = detail::check_level(level); !status) return status;
  for (const auto& character : session.characters) {
    if (character) session.remove(*character);
  }
  session.history.level = level;
  ++session.epoch;
  for (const auto& remote : session.remotes) {
    if (remote->admitted()) session.announce_level(*remote);
  }
  return {};
}

}  // namespace surefoot
