// The public class: its life, its traffic and what it can be asked.
#include "server/src/session/session.hpp"

namespace surefoot {

Server::Server(const Rules& rules, const Level& level, ServerConfig config)
    : session_(std::make_unique<Session>(rules, level, std::move(config))) {}
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;
Server::~Server() = default;

Status Server::status() const { return session_->status; }

void Server::receive(Time now, const Packet& packet) {
  if (!session_->status) return;
  session_->set_time(now);
  session_->receive(packet);
}

bool Server::tick(Time now) {
  if (!session_->status) return false;
  session_->set_time(now);
  return session_->run_tick();
}

Time Server::next_tick() const {
  return session_->origin ? *session_->origin + session_->timeline.time_of(session_->tick + 1)
                          : Time{};
}

bool Server::poll(Packet& packet) {
  if (!session_->outbox.poll(packet)) return false;
  if (packet.kind != PacketKind::close) ++session_->stats.packets_sent;
  session_->stats.bytes_sent += packet.bytes.size();
  return true;
}

bool Server::poll(ServerEvent& event) { return session_->events.poll(event); }

Tick Server::tick() const { return session_->tick; }

World Server::world() const { return session_->history.at(session_->tick); }

World Server::world(Tick tick) const { return session_->history.at(tick); }

ClientId Server::owner(CharacterId character) const {
  const detail::Character* const found = session_->find(character);
  return found != nullptr ? found->owner_id : ClientId{};
}

bool Server::state(CharacterId character, State& state) const {
  const detail::Character* const found = session_->find(character);
  if (found != nullptr) state = found->state();
  return found != nullptr;
}

std::optional<Tick> Server::last_move(CharacterId character) const {
  const detail::Character* const found = session_->find(character);
  return found != nullptr && found->has_moved() ? std::optional(found->tick()) : std::nullopt;
}

CharacterId Server::character(ClientId client) const {
  const detail::Remote* const remote = session_->find(client);
  return remote != nullptr && remote->character != nullptr ? remote->character->id : CharacterId{};
}

std::size_t Server::rewind(const View& view, std::span<Pose> poses) const {
  return session_->rewind(view, poses);
}

Result<LinkQuality> Server::link(ClientId client) const {
  const detail::Remote* const remote = session_->find(client);
  if (remote == nullptr)
    return Status::error("that client is not in the match: forget an id at its `left` event");
  return LinkQuality{remote->round_trips.median(), remote->round_trips.spread(),
                     remote->packets.loss(), remote->lead, remote->interrupted};
}

const ServerStats& Server::stats() const { return session_->stats; }

}  // namespace surefoot
