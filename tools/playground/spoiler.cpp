#include "tools/playground/spoiler.hpp"

#include <algorithm>

namespace surefoot::playground {

void Spoiler::send(Time now, const Link& link, const Packet& packet) {
  std::uniform_int_distribution<Time::rep> stray(-link.jitter.count(), link.jitter.count());
  Time due = now + std::max(link.rtt / 2 + Time(stray(random_)), Time{});
  if (packet.kind != PacketKind::unreliable) {
    due = last_reliable_ = std::max(due, last_reliable_);
  } else if (std::bernoulli_distribution(link.loss)(random_)) {
    return;
  }
  waiting_.emplace(due, Held{packet.peer, packet.kind, {packet.bytes.begin(), packet.bytes.end()}});
}

bool Spoiler::poll(Time now, Packet& packet) {
  if (waiting_.empty() || waiting_.begin()->first > now) return false;
  given_ = std::move(waiting_.extract(waiting_.begin()).mapped());
  packet = {given_.peer, given_.kind, given_.bytes};
  return true;
}

}  // namespace surefoot::playground
