#include "tools/testing/src/link/wire.hpp"

#include <algorithm>

#include "tools/testing/src/link/trace.hpp"

namespace surefoot::detail {
namespace {

constexpr std::size_t slot_bytes = 1500;
constexpr std::int64_t max_queued_slots = 128;

}  // namespace

Wire::Wire(Link link, Random random, Time start)
    : link_(std::move(link)), random_(random), start_(start) {}

void Wire::set_link(Link link) {
  if (link.trace != link_.trace) slot_ = -1;
  link_ = std::move(link);
}

Wire::Fate Wire::send(Time now, std::size_t size) {
  const Time elapsed = std::max(now - start_, Time{});
  const LinkTrace::Row row = link_.trace ? link_.trace->row_at(elapsed) : LinkTrace::Row{};

  // Every datagram draws the same five numbers, so that one setting never shifts another's luck.
  const bool lost = next_is_lost();
  const bool lost_by_trace = random_.chance(row.loss);
  const bool doubled = random_.chance(link_.duplicate);
  const std::array<double, 2> stray{2 * random_.unit() - 1, 2 * random_.unit() - 1};
  if (lost || lost_by_trace) return {};

  Time departure = now;
  if (link_.trace && !link_.trace->slots.empty()) {
    const std::optional<Time> slot = wait_for_slot(elapsed, size);
    if (!slot) return {};
    departure = start_ + *slot;
  }
  Fate fate{.copies = doubled ? 2 : 1};
  for (std::size_t copy = 0; copy < stray.size(); ++copy) {
    const Time jitter = std::chrono::duration_cast<Time>(link_.jitter * stray[copy]);
    fate.arrival[copy] = departure + std::max((link_.rtt + row.rtt) / 2 + jitter, Time{});
  }
  return fate;
}

// Two states, all lost and none lost. Runs last `burst` datagrams on average, and start just often
// enough to lose the share `loss`. Where even that is too little, the runs grow.
bool Wire::next_is_lost() {
  const double loss = link_.loss;
  double chance = loss;
  if (link_.burst > 1 && loss > 0 && loss < 1) {
    const double run = std::max(link_.burst, loss / (1 - loss));
    chance = in_burst_ ? 1 - 1 / run : loss / (run * (1 - loss));
  }
  in_burst_ = random_.chance(chance);
  return in_burst_;
}

// As in Mahimahi, datagrams that are waiting share a slot or span several, and an unused one is
// lost.
std::optional<Time> Wire::wait_for_slot(Time elapsed, std::size_t size) {
  const std::int64_t first = link_.trace->first_slot_from(elapsed);
  if (slot_ < first) {
    slot_ = first;
    slot_room_ = slot_bytes;
  }
  if (slot_ - first >= max_queued_slots) return {};
  if (size > slot_room_) {
    const std::size_t more = (size - slot_room_ + slot_bytes - 1) / slot_bytes;
    slot_ += static_cast<std::int64_t>(more);
    slot_room_ += more * slot_bytes;
  }
  slot_room_ -= size;
  return link_.trace->slot_time(slot_);
}

}  // namespace surefoot::detail
