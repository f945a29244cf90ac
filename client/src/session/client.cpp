// The public class.
#include "client/src/session/session.hpp"

namespace surefoot {
namespace {

Instant instant_at(std::int64_t time) {
  const Tick tick = detail::floor_divide(time, detail::subticks);
  return {tick, static_cast<float>(time - tick * detail::subticks) / detail::subticks};
}

Status not_connected() {
  return Status::error("the client is not connected: wait for a `connected` event");
}

}  // namespace

Client::Client(const Rules& rules, const Level& level, ClientConfig config)
    : session_(std::make_unique<Session>(rules, level, std::move(config))) {}
Client::Client(Client&& other) noexcept = default;
Client& Client::operator=(Client&& other) noexcept = default;
Client::~Client() = default;

Status Client::status() const { return session_->status; }

void Client::receive(Time now, const Packet& packet) {
  session_->now = now;
  session_->receive(packet);
}

void Client::input(Time now, const Input& input) {
  session_->inputs.add(now, quantized(session_->history.rules, input), session_->sight);
}

Status Client::request(RequestId kind, Bytes payload) {
  Session& session = *session_;
  if (Status status = session.may_request(kind, payload, session.inputs.waiting_requests());
      !status)
    return status;
  session.request_limit.take(session.now);
  session.inputs.add(Request{kind, payload}, session.sight);
  return {};
}

void Client::set_pilot(Pilot pilot) { session_->pilot = std::move(pilot); }

void Client::advance(Time now) {
  session_->now = now;
  session_->advance();
}

Time Client::next_tick() const { return session_->next_tick(); }

bool Client::poll(Packet& packet) {
  if (!session_->outbox.poll(packet)) return false;
  if (packet.kind != PacketKind::close) ++session_->stats.packets_sent;
  session_->stats.bytes_sent += packet.bytes.size();
  return true;
}

bool Client::poll(ClientEvent& event) { return session_->events.poll(event); }

Status Client::send(Bytes message) {
  Session& session = *session_;
  if (!session.connected()) return not_connected();
  if (message.size() <= max_message_size &&
      !(session.message_limit.allows(session.now) &&
        session.message_byte_limit.allows(session.now, message.size()))) {
    return Status::error("too many messages: send less, or raise the server's ClientLimits");
  }
  Status status = detail::send_game_message(session.connection, session.outbox, message);
  if (status) {
    session.message_limit.take(session.now);
    session.message_byte_limit.take(session.now, message.size());
  }
  return status;
}

Status Client::set_level(const Level& level) { return session_->set_level(level); }

Status Client::reconnect(Time now, PeerId peer) {
  Session& session = *session_;
  if (!session.connected()) return not_connected();
  if (peer == session.connection.peer()) {
    return Status::error("that is the old connection: open a new one on the transport");
  }
  session.now = now;
  session.connection.close(session.outbox);
  session.connection.move_to(detail::Connection(peer));
  session.phase = Session::Phase::resuming;
  session.greet();
  return {};
}

void Client::leave() { session_->leave(); }

ClientId Client::id() const { return session_->id; }

CharacterId Client::character() const {
  return session_->prediction ? session_->prediction->id() : CharacterId{};
}

bool Client::state(State& state) const {
  if (session_->prediction) state = session_->prediction->state();
  return session_->prediction.has_value();
}

Tick Client::tick() const { return session_->tick(); }

World Client::world() const { return session_->history.at(tick()); }

std::size_t Client::poses(std::span<Pose> poses) const { return session_->poses(poses); }

Instant Client::body_time() const { return instant_at(session_->sight.bodies); }

Instant Client::remote_time() const { return instant_at(session_->sight.drawn); }

std::size_t Client::rewind(const View& view, std::span<Pose> poses) const {
  return session_->draw_others(clamped(session_->timeline, view), poses);
}

LinkQuality Client::link() const {
  const Session& session = *session_;
  return {session.clock.round_trip(), session.draw_clock.jitter(), session.others.loss(),
          session.clock.lead(), session.interrupted};
}

const ClientStats& Client::stats() const { return session_->stats; }

}  // namespace surefoot
