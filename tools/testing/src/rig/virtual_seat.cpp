#include "tools/testing/src/rig/virtual_seat.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

Time scaled(Time time, double factor) {
  return Time(std::llround(static_cast<double>(time.count()) * factor));
}

std::uint64_t number_of(PeerId peer) { return static_cast<std::uint64_t>(peer); }

}  // namespace

VirtualSeat::VirtualSeat(const Rules& rules, const Level& level, const ClientConfig& config,
                         const Link& link, std::uint64_t seed, const Time& now)
    : Seat(rules, level, config),
      now_(now),
      peer_(config.peer),
      up_(link, Random(seed, 2 * number_of(peer_)), now),
      down_(link, Random(seed, 2 * number_of(peer_) + 1), now),
      local_time_then_(std::chrono::hours(number_of(peer_))) {}

Time VirtualSeat::local_time() const {
  return local_time_then_ + scaled(now_ - rate_set_at_, clock_rate_);
}

void VirtualSeat::set_clock_rate(double rate) {
  local_time_then_ = local_time();
  rate_set_at_ = now_;
  clock_rate_ = rate;
}

void VirtualSeat::step(const Server& server) {
  up_.resend();
  down_.resend();
  if (now_ < next_frame_) return;
  const Time local = local_time();
  for (Packet packet; down_.receive(packet);) client().receive(local, packet);
  next_frame_ = frame_time_ > Time{} ? std::max(next_frame_ + frame_time_, now_) : Time{};
  frame(local, server);
  for (Packet packet; client().poll(packet);) {
    if (packet.peer == peer_) up_.send(packet);
  }
  if (frame_time_ == Time{}) {
    next_frame_ =
        std::max(next_frame_, now_ + scaled(client().next_tick() - local, 1 / clock_rate_));
  }
}

Status VirtualSeat::reconnect(PeerId peer) {
  if (Status status = client().reconnect(local_time(), peer); !status) return status;
  peer_ = peer;
  up_.clear();
  down_.clear();
  return {};
}

}  // namespace surefoot::detail
