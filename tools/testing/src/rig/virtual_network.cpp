#include "tools/testing/src/rig/virtual_network.hpp"

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

constexpr Time time_step = 1ms;

}  // namespace

VirtualNetwork::VirtualNetwork(Game game, Link link, std::uint64_t seed)
    : Network(std::move(game), seed), link_(std::move(link)), seed_(seed) {}

Result<Seat*> VirtualNetwork::join(const Rules& rules, const Level& level, ClientConfig config) {
  config.peer = PeerId{++last_peer_};
  VirtualSeat& seat =
      *seats_.emplace_back(std::make_unique<VirtualSeat>(rules, level, config, link_, seed_, now_));
  seat_at_[seat.peer()] = &seat;
  return &seat;
}

void VirtualNetwork::remove(Seat& seat) {
  auto& leaving = static_cast<VirtualSeat&>(seat);
  removed_traffic_.up += leaving.up().bytes();
  removed_traffic_.down += leaving.down().bytes();
  // A real transport would also report the close, after its time-out.
  server().receive(now_, {leaving.peer(), PacketKind::close});
  seat_at_.erase(leaving.peer());
  std::erase_if(seats_, [&](const auto& other) { return other.get() == &leaving; });
}

Status VirtualNetwork::reconnect(VirtualSeat& seat) {
  const PeerId peer{++last_peer_};
  const PeerId old_peer = seat.peer();
  if (Status status = seat.reconnect(peer); !status) return status;
  seat_at_.erase(old_peer);
  seat_at_[peer] = &seat;
  return {};
}

void VirtualNetwork::run(Time duration) {
  for (const Time end = now_ + duration; now_ < end; now_ += time_step) step();
}

void VirtualNetwork::step() {
  // By index, since a callback may add a player.
  for (std::size_t i = 0; i < seats_.size(); ++i) {  // NOLINT(modernize-loop-convert)
    seats_[i]->step(server());
  }
  if (now_ < frozen_until_) return;
  serve(
      [this] {
        for (const auto& seat : seats_) {
          for (Packet packet; seat->up().receive(packet);) server().receive(now_, packet);
        }
      },
      [this] {
        for (Packet packet; server().poll(packet);) {
          if (const auto found = seat_at_.find(packet.peer); found != seat_at_.end())
            found->second->down().send(packet);
        }
      });
}

Network::Traffic VirtualNetwork::traffic() const {
  Traffic total = removed_traffic_;
  for (const auto& seat : seats_) {
    total.up += seat->up().bytes();
    total.down += seat->down().bytes();
  }
  return total;
}

}  // namespace surefoot::detail
