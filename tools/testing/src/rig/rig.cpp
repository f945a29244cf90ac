#include "surefoot/rig.hpp"

#include <deque>

#include "tools/testing/src/rig/virtual_network.hpp"

namespace surefoot {
namespace detail {

/// What lies behind a `Player`: its seat on the network, and its traces.
class RigPlayer : public Player {
 public:
  RigPlayer(detail::VirtualNetwork& network, const Rules& rules, const Level& level,
            ClientConfig config)
      : network_(network) {
    config.observer = [this, games = config.observer](const Change& change) {
      if (games) games(change);
      if (change.kind == Change::Kind::moved && tracing_) predicted_.push_back(*change.state);
    };
    seat_ = static_cast<VirtualSeat*>(*network.join(rules, level, std::move(config)));
  }

  VirtualSeat& seat() const { return *seat_; }
  Status resume() { return network_.reconnect(*seat_); }
  void set_tracing(bool tracing) { tracing_ = tracing; }
  void note_server_move(const Change& change) {
    if (tracing_ && seat_->client().id() == change.owner) served_.push_back(*change.state);
  }
  const Trace& predicted() const { return predicted_; }
  const Trace& served() const { return served_; }

 private:
  detail::VirtualNetwork& network_;
  VirtualSeat* seat_ = nullptr;
  bool tracing_ = true;
  Trace predicted_, served_;
};

}  // namespace detail

namespace {

using detail::RigPlayer;
using detail::VirtualSeat;

RigPlayer& impl(Player* player) { return *static_cast<RigPlayer*>(player); }
const RigPlayer& impl(const Player* player) { return *static_cast<const RigPlayer*>(player); }

}  // namespace

Client& Player::client() { return impl(this).seat().client(); }
const ClientStats& Player::stats() const { return impl(this).seat().client().stats(); }
Path& Player::uplink() { return impl(this).seat().up(); }
Path& Player::downlink() { return impl(this).seat().down(); }
void Player::play(const Script& script) { client().set_pilot(script.play()); }
void Player::freeze(Time duration) { impl(this).seat().freeze(duration); }
Status Player::reconnect() { return impl(this).resume(); }
void Player::on_frame(std::function<void(Time)> call) {
  impl(this).seat().before_advance(std::move(call));
}
void Player::on_event(std::function<bool(const ClientEvent&)> call) {
  impl(this).seat().handle_events(std::move(call));
}
void Player::keep_traces(bool keep) { impl(this).set_tracing(keep); }
const Trace& Player::predicted_trace() const { return impl(this).predicted(); }
const Trace& Player::server_trace() const { return impl(this).served(); }

void Player::set_frame_rate(double frames_per_second) {
  const std::chrono::duration<double> seconds(frames_per_second > 0 ? 1 / frames_per_second : 0);
  impl(this).seat().set_frame_time(std::chrono::round<Time>(seconds));
}

void Player::set_clock_rate(double rate) { impl(this).seat().set_clock_rate(rate > 0 ? rate : 1); }

class Rig::Parts {
 public:
  Parts(Game game, const Link& link, std::uint64_t seed)
      : network_(with_tracing(std::move(game)), link, seed) {}

  detail::VirtualNetwork& network() { return network_; }
  Player& join(const Rules& rules, const Level& level, ClientConfig config) {
    return players_.emplace_back(network_, rules, level, std::move(config));
  }

 private:
  Game with_tracing(Game game) {
    game.config.observer = [this, games = game.config.observer](const Change& change) {
      if (games) games(change);
      if (change.kind != Change::Kind::moved || change.owner == ClientId{}) return;
      for (RigPlayer& player : players_) player.note_server_move(change);
    };
    return detail::with_level(std::move(game));
  }

  std::deque<RigPlayer> players_;
  detail::VirtualNetwork network_;
};

Rig::Rig(Game game, const Link& link, std::uint64_t seed)
    : parts_(std::make_unique<Parts>(std::move(game), link, seed)) {}

Rig::~Rig() = default;

Player& Rig::join(ClientConfig config) {
  return join(*server().world().rules, *server().world().level, std::move(config));
}

Player& Rig::join(const Rules& rules, const Level& level, ClientConfig config) {
  return parts_->join(rules, level, std::move(config));
}

void Rig::run(Time duration) { parts_->network().run(duration); }

bool Rig::run_until(const std::function<bool()>& done, Time limit) {
  const Time end = now() + limit;
  while (!done()) {
    if (now() >= end) return false;
    run(Time(1));
  }
  return true;
}

Server& Rig::server() { return parts_->network().server(); }
Time Rig::now() const { return parts_->network().now(); }
Status Rig::shove(Player& player) {
  return parts_->network().match().shove(server().character(player.client().id()));
}
void Rig::freeze_server(Time duration) { parts_->network().freeze_server(duration); }

Trace offline_trace(const Game& game, const Script& script, Tick max_ticks) {
  const Level level = detail::with_level(game).level.value_or(Level{});
  const Tuning tuning = game.config.tuning.value_or(game.rules.initial<Scope::tuning>());
  const WorldState state = game.rules.initial<Scope::world>();
  const World world{&game.rules, &level, &tuning, &state, game.config.tick_rate};
  Trace trace;
  simulate(world, spawn_state(world, level.spawns.empty() ? Spawn{} : level.spawns[0]),
           script.play(), max_ticks, [&](const Change& change) {
             if (change.kind == Change::Kind::moved) trace.push_back(*change.state);
           });
  return trace;
}

}  // namespace surefoot
