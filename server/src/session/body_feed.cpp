#include "server/src/session/body_feed.hpp"

#include <algorithm>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

// A message fits in one datagram, so that it can be repeated unreliably.
constexpr std::size_t bodies_in_message = 16;
// Bodies wait while this much is unacknowledged, which leaves the rest to other control messages.
constexpr std::size_t window = max_stream_bytes / 4;

}  // namespace

void BodyFeed::log(const BodyHistory& history, BodyId id) {
  const AddedBody& body = *history.bodies().find(id);
  serial_ = history.serial();
  changes_.emplace(serial_, body);
  if (const auto [addition, is_new] = additions_.try_emplace(id, serial_); !is_new) {
    removals_.emplace(body.until, Removal{addition->second, serial_});
    additions_.erase(addition);
  }
}

bool BodyFeed::send(ClientLink& link) {
  while (link.bodies_sent() < serial_) {
    if (link.connection().control_backlog() >= window) return false;
    message_.clear_bodies();
    Tick soonest = max_tick;
    auto next = changes_.upper_bound(link.bodies_sent());
    for (std::size_t i = 0; i < bodies_in_message && next != changes_.end(); ++i, ++next) {
      const AddedBody& body = next->second;
      message_.mutable_bodies()->append(text_in(bytes_of(body)));
      const bool removal = body.until <= max_tick;
      soonest = std::min(soonest, removal ? body.until : body.from);
    }
    message_.set_serial(next == changes_.end() ? serial_ : next->first - 1);
    message_.set_oldest_tick(oldest_);
    link.send_bodies(soonest, message_);
  }
  return true;
}

void BodyFeed::forget_before(Tick tick, ClientTable& clients) {
  oldest_ = tick;
  if (removals_.empty() || removals_.begin()->first >= tick) return;
  std::uint64_t sent_to_all = serial_;
  for (const auto& link : clients.links()) {
    if (link->admitted()) sent_to_all = std::min(sent_to_all, link->bodies_sent());
  }
  for (auto removal = removals_.begin(); removal != removals_.end() && removal->first < tick;) {
    if (removal->second.removed > sent_to_all) {
      ++removal;
      continue;
    }
    changes_.erase(removal->second.added);
    changes_.erase(removal->second.removed);
    removal = removals_.erase(removal);
  }
}

void BodyFeed::clear() {
  changes_.clear();
  additions_.clear();
  removals_.clear();
}

}  // namespace surefoot::detail
