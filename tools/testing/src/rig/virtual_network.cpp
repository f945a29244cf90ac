#include "tools/testing/src/rig/virtual_network.hpp"

#include <cmath>

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

constexpr Time time_step = 1ms;

Time scaled(Time time, double factor) {
  return Time(std::llround(static_cast<double>(time.count()) * factor));
}

}  // namespace

VirtualSeat::VirtualSeat(const Rules& rules, const Level& level, const ClientConfig& config,
                         VirtualNetwork& owner)
    : Seat(rules, level, config),
      network(owner),
      peer(config.peer),
      up(owner.link_, Random(owner.seed_, 2 * owner.last_peer_), owner.now_),
      down(owner.link_, Random(owner.seed_, 2 * owner.last_peer_ + 1), owner.now_),
      local_time_then(1h * owner.last_peer_) {}

Time VirtualSeat::local_time() const {
  return local_time_then + scaled(network.now() - rate_set_at, clock_rate);
}

void VirtualSeat::run_frame() {
  const Time local = local_time();
  for (Packet packet; down.receive(packet);) session.receive(local, packet);
  next_frame = frame_time > Time{} ? std::max(next_frame + frame_time, network.now()) : Time{};
  frame(local, network.match.server());
  for (Packet packet; session.poll(packet);) {
    if (packet.peer == peer) up.send(packet);
  }
  if (frame_time == Time{}) {
    next_frame =
        std::max(next_frame, network.now() + scaled(session.next_tick() - local, 1 / clock_rate));
  }
}

VirtualNetwork::VirtualNetwork(Game game, Link link, std::uint64_t seed)
    : Network(std::move(game), seed), link_(std::move(link)), seed_(seed) {}

Result<Seat*> VirtualNetwork::join(const Rules& rules, const Level& level, ClientConfig config) {
  config.peer = PeerId{++last_peer_};
  VirtualSeat& seat =
      *seats_.emplace_back(std::make_unique<VirtualSeat>(rules, level, config, *this));
  seat_at_[seat.peer] = &seat;
  return &seat;
}

void VirtualNetwork::remove(Seat& seat) {
  auto& leaving = static_cast<VirtualSeat&>(seat);
  of_removed_.up += leaving.up.bytes();
  of_removed_.down += leaving.down.bytes();
  // As a transport would, in the end.
  match.server().receive(now_, {leaving.peer, PacketKind::close});
  seat_at_.erase(leaving.peer);
  std::erase_if(seats_, [&](const auto& other) { return other.get() == &leaving; });
}

Status VirtualNetwork::reconnect(VirtualSeat& seat) {
  const PeerId peer{++last_peer_};
  if (Status status = seat.session.reconnect(seat.local_time(), peer); !status) return status;
  seat_at_.erase(seat.peer);
  seat_at_[seat.peer = peer] = &seat;
  seat.up.clear();
  seat.down.clear();
  return {};
}

void VirtualNetwork::run(Time duration) {
  for (const Time end = now_ + duration; now_ < end; now_ += time_step) step();
}

void VirtualNetwork::step() {
  // By index, since a callback may add a player.
  for (std::size_t i = 0; i < seats_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    VirtualSeat& seat = *seats_[i];
    seat.up.resend();
    seat.down.resend();
    if (now_ >= seat.next_frame) seat.run_frame();
  }
  if (now_ < frozen_until_) return;
  serve(
      [this] {
        for (const auto& seat : seats_) {
          for (Packet packet; seat->up.receive(packet);) match.server().receive(now_, packet);
        }
      },
      [this] {
        for (Packet packet; match.server().poll(packet);) {
          if (const auto found = seat_at_.find(packet.peer); found != seat_at_.end())
            found->second->down.send(packet);
        }
      });
}

Network::Traffic VirtualNetwork::traffic() const {
  Traffic total = of_removed_;
  for (const auto& seat : seats_) {
    total.up += seat->up.bytes();
    total.down += seat->down.bytes();
  }
  return total;
}

}  // namespace surefoot::detail
