#include "server/src/session/move_queue.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "shared/src/core/words.hpp"

namespace surefoot::detail {

// Room for the wait limit behind the world tick, and as much ahead of it after a stall.
MoveQueue::Memory MoveQueue::memory_for(const Rules& rules, int tick_rate) {
  static_assert(2 * max_tick_rate + 8 <= longest);
  return {std::bit_ceil(static_cast<unsigned>(2 * tick_rate + 8)),
          sizeof(Queued) + sizeof(std::uint32_t) * used_words(rules, Scope::input)};
}

MoveQueue::MoveQueue(Memory& memory)
    : moves_(memory.take()),
      size_(static_cast<std::uint32_t>(memory.rows())),
      input_size_(static_cast<std::uint32_t>(memory.width() - sizeof(Queued))) {}

void MoveQueue::add(const SentMove& move, std::optional<std::uint32_t> checksum) {
  static_assert(move_count_bits <= 16);
  const Tick tick = move.view.tick;
  if (tick <= received_ || tick > last_tick()) return;
  std::byte* const place = place_of(tick);
  Queued queued{.snapshot = move.view.snapshot,
                .held = move.view.held,
                .drawn = move.view.drawn,
                .platforms = move.view.platforms,
                .changes = static_cast<std::uint16_t>(move.view.changes),
                .requests_before = static_cast<std::uint16_t>(move.requests_before),
                .effects_claimed = static_cast<std::uint16_t>(move.effects_claimed)};
  if (in_hand_[index_of(tick)]) {
    std::memcpy(&queued, place, sizeof queued);
  } else {
    std::memcpy(place + sizeof queued, Words::of(move.input).data(), input_size_);
  }
  if (checksum) {
    queued.checksum = *checksum;
    queued.has_checksum = true;
  }
  std::memcpy(place, &queued, sizeof queued);
  in_hand_[index_of(tick)] = true;
  newest_ = std::max(newest_, tick);
  count_received();
}

void MoveQueue::read_next(Input& input) const {
  std::memcpy(Words::of(input).data(), place_of(ran_ + 1) + sizeof(Queued), input_size_);
}

void MoveQueue::count_received() {
  received_ = std::max(received_, ran_);
  while (received_ < last_tick() && in_hand_[index_of(received_ + 1)]) ++received_;
}

}  // namespace surefoot::detail
