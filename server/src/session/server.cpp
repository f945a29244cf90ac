// The public class, which only forwards.
#include <utility>

#include "server/src/session/session.hpp"

namespace surefoot {

class Server::Session : public detail::ServerSession {
 public:
  using ServerSession::ServerSession;
};

Server::Server(const Rules& rules, const Level& level, ServerConfig config)
    : session_(std::make_unique<Session>(rules, level, std::move(config))) {}
Server::Server(Server&& other) noexcept = default;
Server& Server::operator=(Server&& other) noexcept = default;
Server::~Server() = default;

Status Server::status() const { return session_->status(); }
void Server::receive(Time now, const Packet& packet) { session_->receive(now, packet); }
void Server::receive_all(Time now, std::span<const Packet> packets) {
  session_->receive_all(now, packets);
}
bool Server::tick(Time now) { return session_->tick(now, {}); }
bool Server::tick(Time now, const std::function<void()>& send_early) {
  return session_->tick(now, send_early);
}
Time Server::next_tick() const { return session_->clock().next_tick(); }
bool Server::poll(Packet& packet) { return session_->poll(packet); }
bool Server::poll(ServerEvent& event) { return session_->poll(event); }

Status Server::admit(ClientId client) { return session_->commands().admit(client); }
Status Server::kick(ClientId client, Name reason) {
  return session_->commands().kick(client, reason);
}
void Server::shut_down(Name reason) { session_->commands().shut_down(reason); }
Status Server::set_name(Name name) { return session_->set_name(name); }
Status Server::send(ClientId client, Bytes message) {
  return session_->commands().send(client, message);
}
Status Server::watch(ClientId client, CharacterId character) {
  return session_->commands().watch(client, character);
}
Status Server::hide(ClientId client, CharacterId character, bool hidden) {
  return session_->commands().hide(client, character, hidden);
}

Result<CharacterId> Server::spawn(const State& state, ClientId owner) {
  return session_->commands().spawn(state, owner, {});
}
Result<CharacterId> Server::spawn(const State& state, ClientId owner, const SpawnOptions& options) {
  return session_->commands().spawn(state, owner, options);
}
Status Server::despawn(CharacterId character) { return session_->commands().despawn(character); }
Status Server::drive(CharacterId character, const Input& input) {
  return session_->commands().drive(character, input);
}
Status Server::request(CharacterId character, RequestId kind, Bytes payload) {
  return session_->commands().request(character, kind, payload);
}
Status Server::edit(CharacterId character, const State& state) {
  return session_->commands().edit(character, state);
}
Status Server::set(CharacterId character, const ServerValues& values) {
  return session_->commands().set(character, values);
}
Status Server::apply(CharacterId character, EffectId kind, Bytes payload, When when) {
  return session_->commands().apply(character, kind, payload, when);
}
Status Server::retune(CharacterId character, const Overrides& overrides, When when) {
  return session_->commands().retune(character, overrides, when);
}

Result<EntityId> Server::spawn_entity(KindId kind, Vec3 position, Vec3 velocity) {
  return session_->entity_commands().spawn(kind, position, velocity);
}
Status Server::edit_entity(const Entity& entity) {
  return session_->entity_commands().edit(entity);
}
Status Server::remove_entity(EntityId id) { return session_->entity_commands().remove(id); }
Status Server::veto() { return session_->entity_commands().veto(); }
bool Server::entity(EntityId id, Entity& entity) const {
  return session_->entity_commands().get(id, entity);
}
std::size_t Server::entities(std::span<Entity> entities) const {
  return session_->entity_commands().list(entities);
}

Status Server::schedule(Tick tick, const WorldState& world) {
  return session_->commands().schedule(tick, world);
}
Status Server::schedule(Tick tick, const Tuning& tuning) {
  return session_->commands().schedule(tick, tuning);
}
Status Server::schedule_field(Tick tick, const WorldState& values, std::size_t slot,
                              std::size_t size) {
  return session_->commands().schedule(tick, values, slot, size);
}
Status Server::schedule_field(Tick tick, const Tuning& values, std::size_t slot, std::size_t size) {
  return session_->commands().schedule(tick, values, slot, size);
}
Result<BodyId> Server::add_body(Tick tick, const BodyDef& def) {
  return session_->commands().add_body(tick, def);
}
Status Server::remove_body(Tick tick, BodyId id) {
  return session_->commands().remove_body(tick, id);
}
Status Server::set_level(const Level& level) { return session_->commands().set_level(level); }

Tick Server::tick() const { return session_->clock().tick(); }
World Server::world() const { return session_->history().at(tick()); }
World Server::world(Tick tick) const { return session_->history().at(tick); }
bool Server::state(CharacterId character, State& state) const {
  return session_->commands().state(character, state);
}
bool Server::tuning(CharacterId character, Tuning& tuning) const {
  return session_->commands().tuning(character, tuning);
}
bool Server::values(CharacterId character, ServerValues& values) const {
  return session_->commands().values(character, values);
}
std::optional<Tick> Server::last_move(CharacterId character) const {
  return session_->commands().last_move(character);
}
CharacterId Server::character(ClientId client) const {
  return session_->commands().character(client);
}
ClientId Server::owner(CharacterId character) const {
  return session_->commands().owner(character);
}
std::size_t Server::rewind(const View& view, std::span<Pose> poses) const {
  return session_->replicator().rewind(view, poses);
}
Result<LinkQuality> Server::link(ClientId client) const {
  return session_->commands().link(client);
}
const ServerStats& Server::stats() const { return session_->stats(); }

}  // namespace surefoot
