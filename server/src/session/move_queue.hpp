// The moves that a client has sent and the server has yet to run.
#pragma once

#include <algorithm>
#include <bit>
#include <bitset>
#include <optional>
#include <vector>

#include "server/src/session/prefetch.hpp"
#include "shared/src/protocol/move_codec.hpp"

namespace surefoot::detail {

class MoveQueue {
 public:
  struct Queued {
    SentMove move;
    std::optional<std::uint32_t> checksum;
  };

  /// Holds nothing, for a character that the server drives.
  MoveQueue() = default;
  /// Room for the wait limit behind the world tick, and as much ahead of it after a stall.
  explicit MoveQueue(int tick_rate)
      : moves_(std::bit_ceil(static_cast<unsigned>(2 * tick_rate + 8))) {
    static_assert(2 * max_tick_rate + 8 <= longest);
  }

  /// The first tick to run follows `tick`, and no move up to `received` is wanted.
  void start(Tick tick, Tick received) {
    ran_ = tick;
    newest_ = received_ = received;
  }
  /// Takes a move, unless its tick is out of reach.
  void add(const SentMove& move, std::optional<std::uint32_t> checksum) {
    const Tick tick = move.view.tick;
    if (tick <= received_ || tick > last_tick()) return;
    Queued& queued = moves_[index_of(tick)];
    if (!in_hand_[index_of(tick)]) queued = {move, std::nullopt};
    if (checksum) queued.checksum = checksum;
    in_hand_[index_of(tick)] = true;
    newest_ = std::max(newest_, tick);
    count_received();
  }
  /// The move for the next tick to run; null if it has not come.
  const Queued* next() const {
    return in_hand_[index_of(ran_ + 1)] ? &moves_[index_of(ran_ + 1)] : nullptr;
  }
  /// That tick has run, with its move or without.
  void pop() {
    in_hand_[index_of(++ran_)] = false;
    count_received();
  }

  /// Every move up to this tick has been run or is in hand.
  Tick received() const { return received_; }
  Tick newest() const { return newest_; }
  void prefetch_next() const { prefetch_place(ran_ + 1); }
  /// Fetches where the next new move is likely to go.
  void prefetch_end() const { prefetch_place(newest_ + 1); }

 private:
  static constexpr std::size_t longest = 512;

  std::size_t index_of(Tick tick) const {
    return static_cast<std::size_t>(tick) & (moves_.size() - 1);
  }
  void prefetch_place(Tick tick) const {
    if (!moves_.empty()) prefetch(&moves_[index_of(tick)], sizeof(Queued));
  }
  Tick last_tick() const { return ran_ + static_cast<Tick>(moves_.size()); }
  void count_received() {
    received_ = std::max(received_, ran_);
    while (received_ < last_tick() && in_hand_[index_of(received_ + 1)]) ++received_;
  }

  std::vector<Queued> moves_;
  std::bitset<longest> in_hand_;
  Tick ran_ = 0;
  Tick received_ = 0;
  Tick newest_ = 0;
};

}  // namespace surefoot::detail
