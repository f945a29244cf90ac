#include "surefoot/rig.hpp"

#include "tools/testing/src/rig/virtual_network.hpp"

namespace surefoot {
namespace {

using detail::Seat;
using detail::VirtualSeat;

VirtualSeat& whole(Player* player) { return *static_cast<VirtualSeat*>(player); }
const VirtualSeat& whole(const Player* player) { return *static_cast<const VirtualSeat*>(player); }

}  // namespace

Client& Player::client() { return whole(this).session; }
const ClientStats& Player::stats() const { return whole(this).session.stats(); }
Path& Player::uplink() { return whole(this).up; }
Path& Player::downlink() { return whole(this).down; }
void Player::play(const Script& script) { client().set_pilot(script.play()); }
void Player::freeze(Time duration) {
  whole(this).next_frame = whole(this).network.now() + duration;
}
Status Player::reconnect() { return whole(this).network.reconnect(whole(this)); }
void Player::on_frame(std::function<void(Time)> call) {
  whole(this).before_advance = std::move(call);
}
void Player::on_event(std::function<bool(const ClientEvent&)> call) {
  whole(this).handle_event = std::move(call);
}
void Player::keep_traces(bool keep) { whole(this).tracing = keep; }
const Trace& Player::predicted_trace() const { return whole(this).predicted; }
const Trace& Player::server_trace() const { return whole(this).served; }

void Player::set_frame_rate(double frames_per_second) {
  const std::chrono::duration<double> seconds(frames_per_second > 0 ? 1 / frames_per_second : 0);
  whole(this).frame_time = std::chrono::round<Time>(seconds);
}

void Player::set_clock_rate(double rate) {
  VirtualSeat& seat = whole(this);
  seat.local_time_then = seat.local_time();
  seat.rate_set_at = seat.network.now();
  seat.clock_rate = rate > 0 ? rate : 1;
}

class Rig::Parts {
 public:
  Parts(Game game, const Link& link, std::uint64_t seed)
      : network(tracing(std::move(game)), link, seed) {}

  detail::VirtualNetwork network;

 private:
  Game tracing(Game game) {
    game.config.observer = [this, theirs = game.config.observer](const Change& change) {
      if (theirs) theirs(change);
      if (change.kind != Change::Kind::moved || change.owner == ClientId{}) return;
      for (const auto& seat : network.seats()) {
        if (seat->tracing && seat->session.id() == change.owner)
          seat->served.push_back(*change.state);
      }
    };
    return detail::with_level(std::move(game));
  }
};

Rig::Rig(Game game, const Link& link, std::uint64_t seed)
    : parts_(std::make_unique<Parts>(std::move(game), link, seed)) {}

Rig::~Rig() = default;

Player& Rig::join(ClientConfig config) {
  return join(*server().world().rules, *server().world().level, std::move(config));
}

Player& Rig::join(const Rules& rules, const Level& level, ClientConfig config) {
  const auto& seats = parts_->network.seats();
  config.observer = [&seats, index = seats.size(), theirs = config.observer](const Change& change) {
    if (theirs) theirs(change);
    if (change.kind != Change::Kind::moved || !seats[index]->tracing) return;
    seats[index]->predicted.push_back(*change.state);
  };
  return *static_cast<VirtualSeat*>(*parts_->network.join(rules, level, std::move(config)));
}

void Rig::run(Time duration) { parts_->network.run(duration); }

bool Rig::run_until(const std::function<bool()>& done, Time limit) {
  const Time end = now() + limit;
  while (!done()) {
    if (now() >= end) return false;
    run(Time(1));
  }
  return true;
}

Server& Rig::server() { return parts_->network.match.server(); }
Time Rig::now() const { return parts_->network.now(); }
Status Rig::shove(Player& player) {
  return parts_->network.match.shove(server().character(player.client().id()));
}
void Rig::freeze_server(Time duration) { parts_->network.freeze_server(duration); }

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
