// The public class, which only forwards.
#include <utility>

#include "client/src/session/session.hpp"

namespace surefoot {

class Client::Session : public detail::ClientSession {
 public:
  using ClientSession::ClientSession;
};

Client::Client(const Rules& rules, const Level& level, ClientConfig config)
    : session_(std::make_unique<Session>(rules, level, std::move(config))) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

Status Client::status() const { return session_->status(); }
void Client::receive(Time now, const Packet& packet) { session_->receive(now, packet); }
void Client::input(Time now, const Input& input) { session_->input(now, input); }
Status Client::request(RequestId kind, Bytes payload) { return session_->request(kind, payload); }
void Client::set_pilot(Pilot pilot) { session_->set_pilot(std::move(pilot)); }
void Client::advance(Time now) { session_->advance(now); }
Time Client::next_tick() const { return session_->next_tick(); }
bool Client::poll(Packet& packet) { return session_->poll(packet); }
bool Client::poll(ClientEvent& event) { return session_->poll(event); }

Status Client::send(Bytes message) { return session_->send(message); }
Status Client::set_level(const Level& level) { return session_->set_level(level); }
Status Client::reconnect(Time now, PeerId peer) { return session_->reconnect(now, peer); }
void Client::leave() { session_->leave(); }

ClientId Client::id() const { return session_->id(); }
CharacterId Client::character() const { return session_->character(); }
bool Client::state(State& state) const { return session_->state(state); }
bool Client::values(ServerValues& values) const { return session_->values(values); }
Tick Client::tick() const { return session_->tick(); }
World Client::world() const { return session_->world(); }
std::size_t Client::poses(std::span<Pose> poses) const { return session_->poses(poses); }
std::size_t Client::entities(std::span<Entity> entities) const {
  return session_->entities(entities);
}
bool Client::eye(Eye& eye) const { return session_->eye(eye); }
Instant Client::body_time() const { return session_->remote().body_time(); }
Instant Client::remote_time() const { return session_->remote().remote_time(); }
std::size_t Client::rewind(const View& view, std::span<Pose> poses) const {
  return session_->rewind(view, poses);
}
bool Client::can_rewind(const View& view) const { return session_->remote().can_rewind(view); }
LinkQuality Client::link() const { return session_->link(); }
const ClientStats& Client::stats() const { return session_->stats(); }

}  // namespace surefoot
