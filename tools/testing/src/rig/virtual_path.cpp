#include "tools/testing/src/rig/virtual_path.hpp"

#include <algorithm>

namespace surefoot {
namespace detail {
namespace {

using namespace std::chrono_literals;

constexpr Time least_resend_time = 100ms;
constexpr Time longest_resend_time = 500ms;

}  // namespace

Wire::Fate VirtualPath::transmit(std::size_t size) {
  bytes_ += size + datagram_overhead;
  return now_ < cut_until_ ? Wire::Fate{} : wire_.send(now_, size + datagram_overhead);
}

void VirtualPath::attempt(Reliable& reliable) {
  const Wire::Fate fate = transmit(reliable.packet.bytes.size());
  const Time first_wait = std::max(wire_.link().rtt + 4 * wire_.link().jitter, least_resend_time);
  reliable.delivered = fate.copies > 0;
  reliable.when = reliable.delivered ? fate.arrival[0]
                                     : now_ + std::min(first_wait * ++reliable.tries,
                                                       std::max(first_wait, longest_resend_time));
  if (!reliable.delivered) ++lost_;
}

void VirtualPath::send(const Packet& packet) {
  Stored stored{packet.peer, packet.kind, {packet.bytes.begin(), packet.bytes.end()}};
  if (pass_ && !pass_(packet)) return;
  if (packet.kind != PacketKind::unreliable) {
    attempt(streams_[packet.kind == PacketKind::message ? 1 : 0].emplace_back(
        Reliable{std::move(stored)}));
    return;
  }
  const Wire::Fate fate = transmit(packet.bytes.size());
  if (fate.copies == 2) unreliable_.emplace(fate.arrival[1], stored);
  if (fate.copies > 0) unreliable_.emplace(fate.arrival[0], std::move(stored));
}

void VirtualPath::resend() {
  if (lost_ == 0) return;
  for (auto& stream : streams_) {
    for (Reliable& reliable : stream) {
      if (reliable.delivered || reliable.when > now_) continue;
      --lost_;
      attempt(reliable);
    }
  }
}

bool VirtualPath::receive(Packet& packet) {
  if (now_ < held_until_) return false;
  std::deque<Reliable>* first = nullptr;
  Time earliest = unreliable_.empty() ? Time::max() : unreliable_.begin()->first;
  for (auto& stream : streams_) {
    if (stream.empty() || !stream.front().delivered || stream.front().when > earliest) continue;
    if (stream.front().packet.kind == PacketKind::close && !streams_[1].empty()) continue;
    first = &stream;
    earliest = stream.front().when;
  }
  if (earliest > now_) return false;
  if (first != nullptr) {
    received_ = std::move(first->front().packet);
    first->pop_front();
  } else {
    received_ = std::move(unreliable_.extract(unreliable_.begin()).mapped());
  }
  packet = {received_.peer, received_.kind, received_.bytes};
  return true;
}

void VirtualPath::clear() {
  unreliable_.clear();
  streams_ = {};
  lost_ = 0;
}

}  // namespace detail

namespace {

detail::VirtualPath& impl(Path* path) { return *static_cast<detail::VirtualPath*>(path); }

}  // namespace

void Path::set(const Link& link) { impl(this).wire_.set_link(link); }
void Path::cut(Time duration) { impl(this).cut_until_ = impl(this).now_ + duration; }
void Path::hold(Time duration) { impl(this).held_until_ = impl(this).now_ + duration; }
void Path::filter(std::function<bool(const Packet&)> pass) { impl(this).pass_ = std::move(pass); }

void Path::inject(const Packet& packet, Time delay) {
  impl(this).unreliable_.emplace(
      impl(this).now_ + delay,
      detail::VirtualPath::Stored{
          packet.peer, packet.kind, {packet.bytes.begin(), packet.bytes.end()}});
}

std::uint64_t Path::bytes() const { return static_cast<const detail::VirtualPath*>(this)->bytes_; }

}  // namespace surefoot
