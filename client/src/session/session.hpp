// The parts of a client, and the order of a frame. Each part is handed what it may touch. `Client`
// documents the functions.
#pragma once

#include <memory>

#include "client/src/session/inbox.hpp"

namespace surefoot::detail {

class ClientSession {
 public:
  ClientSession(const Rules& rules, const Level& level, ClientConfig config);

  void receive(Time now, const Packet& packet);
  void input(Time now, const Input& input);
  Status request(RequestId kind, Bytes payload);
  void set_pilot(Pilot pilot) { controls_.set_pilot(std::move(pilot)); }
  void advance(Time now);
  Time next_tick() const;
  bool poll(Packet& packet);
  bool poll(ClientEvent& event) { return events_.poll(event); }

  Status send(Bytes message) { return link_.send_game_message(now_, message); }
  Status set_level(const Level& level) { return world_.set_level(level, link_.connection()); }
  Status reconnect(Time now, PeerId peer);
  void leave();

  const Status& status() const { return status_; }
  ClientId id() const { return link_.id(); }
  CharacterId character() const { return player_ ? player_->id() : CharacterId{}; }
  bool state(State& state) const;
  bool values(ServerValues& values) const;
  Tick tick() const;
  World world() const { return player_ ? player_->world(tick()) : world_.history().at(tick()); }
  std::size_t poses(std::span<Pose> poses) const;
  std::size_t entities(std::span<Entity> entities) const;
  bool eye(Eye& eye) const;
  std::size_t rewind(const View& view, std::span<Pose> poses) const;
  const RemoteView& remote() const { return remote_; }
  LinkQuality link() const;
  const ClientStats& stats() const { return stats_; }

 private:
  /// If the link has just ended, ends the rest and tells the game.
  void finish_if_ended();

  ClientConfig config_;
  Status status_;
  Outbox outbox_;
  EventQueue<ClientEvent> events_{64};
  ClientStats stats_;
  Time now_{};
  Time last_advance_{};

  ClientWorld world_;
  ServerLink link_{config_, world_.history(), outbox_, events_, stats_};
  MoveClock clock_;
  RemoteView remote_{world_.history(), link_.timeline(), events_};
  Controls controls_{world_.history().rules()};
  std::unique_ptr<LocalPlayer> player_;  // null while we have no character
  MoveSender sender_{world_.history().rules(), config_.send_rate, link_, clock_, remote_};
  Inbox inbox_{config_,   link_,   world_,  clock_,  remote_,
               controls_, sender_, player_, events_, stats_};
};

}  // namespace surefoot::detail
