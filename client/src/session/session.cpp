#include "client/src/session/session.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

Status check_client(const Rules& rules, const Level& level, const ClientConfig& config) {
  if (Status status = rules.status(); !status) return status;
  if (config.hello.size() > max_hello_size) {
    return Status::error(StatusCode::invalid_argument,
                         "ClientConfig::hello is over 1,024 bytes: send the rest as a message");
  }
  if (config.send_rate != 0 &&
      (config.send_rate < min_tick_rate || config.send_rate > max_tick_rate)) {
    return Status::error(
        StatusCode::invalid_argument,
        "ClientConfig::send_rate is out of range: use 10 to 240, or 0 for every tick");
  }
  if (config.token) {
    if (const auto parts = split_token(*config.token); !parts) return parts.status();
  }
  const bool no_level = level.hash == 0 && level.collision.sweep == nullptr;
  return no_level ? Status() : check_level(level);
}

}  // namespace

ClientSession::ClientSession(const Rules& rules, const Level& level, ClientConfig config)
    : config_(std::move(config)),
      status_(check_client(rules, level, config_)),
      world_(rules, level) {
  outbox_.reserve(8, 2 * max_unreliable_size);
  if (!status_) link_.end(status_.message(), false);
  finish_if_ended();
}

void ClientSession::receive(Time now, const Packet& packet) {
  now_ = now;
  inbox_.receive(now, packet);
  finish_if_ended();
}

void ClientSession::input(Time now, const Input& input) {
  controls_.queue().add(now, quantized(world_.history().rules(), input), remote_.sight());
}

Status ClientSession::request(RequestId kind, Bytes payload) {
  if (player_) return player_->request(now_, kind, payload);
  return Status::error(StatusCode::wrong_state,
                       "there is no character to make a request for: wait for a `spawned` event");
}

void ClientSession::advance(Time now) {
  now_ = last_advance_ = now;
  link_.update(now);
  finish_if_ended();
  if (!link_.connected()) return;
  clock_.steer(now, link_.timeline());
  remote_.update_others(now, clock_);
  const bool moved = player_ && player_->make_moves(now);
  controls_.queue().end_frame();
  remote_.update_bodies(now, clock_, tick());
  if (link_.phase() == ServerLink::Phase::playing &&
      ((moved && sender_.moves_due(*player_)) ||
       now >= sender_.keep_alive_at(now, player_ != nullptr))) {
    sender_.send(now, player_.get());
  }
}

Time ClientSession::next_tick() const {
  if (link_.phase() == ServerLink::Phase::unstarted) return Time{};
  if (link_.phase() != ServerLink::Phase::playing) return last_advance_ + link_.timeline().period();
  const Time keep_alive = sender_.keep_alive_at(now_, player_ != nullptr);
  return player_ ? std::min(keep_alive, player_->next_move().value_or(keep_alive)) : keep_alive;
}

bool ClientSession::poll(Packet& packet) {
  if (!outbox_.poll(packet)) return false;
  if (packet.kind != PacketKind::close) ++stats_.packets_sent;
  stats_.bytes_sent += packet.bytes.size();
  return true;
}

Status ClientSession::reconnect(Time now, PeerId peer) {
  Status status = link_.reconnect(peer);
  if (status) now_ = now;
  return status;
}

void ClientSession::leave() {
  if (player_) return player_->stop();
  link_.end("", true);
  finish_if_ended();
}

void ClientSession::finish_if_ended() {
  const std::optional<std::string> reason = link_.take_ending();
  if (!reason) return;
  inbox_.end_player(LocalPlayer::Ending::lost);
  remote_.clear();
  world_.stop_loading();
  events_.push({.kind = ClientEvent::Kind::disconnected, .text = *reason});
}

bool ClientSession::state(State& state) const {
  if (player_) state = player_->prediction().state();
  return player_ != nullptr;
}

bool ClientSession::values(ServerValues& values) const {
  if (player_) values = inbox_.own_values();
  return player_ != nullptr;
}

Tick ClientSession::tick() const {
  if (player_ && player_->prediction().started()) return player_->prediction().newest();
  return clock_.set() ? std::max<Tick>(link_.timeline().ticks_in(clock_.read(now_)), 0)
                      : inbox_.server_tick();
}

bool ClientSession::eye(Eye& eye) const {
  if (player_) eye = player_->eye(now_);
  return player_ != nullptr;
}

std::size_t ClientSession::poses(std::span<Pose> poses) const {
  const std::size_t own = player_ && !poses.empty() ? 1 : 0;
  if (own == 1) {
    poses[0] = player_->pose(now_);
    poses[0].values = inbox_.own_values();
  }
  return own + remote_.draw(remote_.view_of(remote_.sight(), id(), tick()), poses.subspan(own));
}

std::size_t ClientSession::entities(std::span<Entity> entities) const {
  if (remote_.entities() == nullptr) return 0;
  const std::size_t own = player_ ? player_->entities(entities) : 0;
  return own + remote_.entities()->draw(character(), entities.subspan(own));
}

std::size_t ClientSession::rewind(const View& view, std::span<Pose> poses) const {
  return remote_.can_rewind(view) ? remote_.draw(clamped(link_.timeline(), view), poses) : 0;
}

LinkQuality ClientSession::link() const {
  return {clock_.round_trip(), remote_.jitter(), remote_.snapshots().loss(), clock_.lead(),
          link_.interrupted()};
}

}  // namespace surefoot::detail
