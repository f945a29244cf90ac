// The moves that a client has sent and the server has yet to run.
#pragma once

#include <bitset>
#include <optional>

#include "server/src/session/prefetch.hpp"
#include "server/src/session/ring_pool.hpp"
#include "shared/src/protocol/move_codec.hpp"

namespace surefoot::detail {

class MoveQueue {
 public:
  using Memory = RingPool<std::byte>;
  /// All of a move but its input.
  struct Queued {
    std::int64_t snapshot = 0;
    std::uint32_t held = 0;
    std::int32_t drawn = 0;
    std::int32_t platforms = 0;
    std::uint32_t checksum = 0;
    std::uint16_t changes = 0;
    std::uint16_t requests_before = 0;
    std::uint16_t effects_claimed = 0;
    bool has_checksum = false;
  };

  /// For all of a match's queues.
  static Memory memory_for(const Rules& rules, int tick_rate);

  /// Holds nothing, for a character that the server drives.
  MoveQueue() = default;
  explicit MoveQueue(Memory& memory);

  /// The first tick to run follows `tick`, and no move up to `received` is wanted.
  void start(Tick tick, Tick received) {
    ran_ = tick;
    newest_ = received_ = received;
  }
  /// Takes a move, unless its tick is out of reach.
  void add(const SentMove& move, std::optional<std::uint32_t> checksum);
  /// The move for the next tick to run, if it has come.
  std::optional<Queued> next() const {
    if (!in_hand_[index_of(ran_ + 1)]) return std::nullopt;
    return from_bytes<Queued>({place_of(ran_ + 1), sizeof(Queued)});
  }
  std::optional<std::int64_t> next_snapshot() const {
    const std::optional<Queued> queued = next();
    return queued ? std::optional(queued->snapshot) : std::nullopt;
  }
  /// Writes that move's declared fields.
  void read_next(Input& input) const;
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

  std::size_t index_of(Tick tick) const { return static_cast<std::size_t>(tick) & (size_ - 1); }
  std::byte* place_of(Tick tick) const { return moves_.row(index_of(tick)); }
  void prefetch_place(Tick tick) const {
    if (moves_) prefetch(place_of(tick), sizeof(Queued) + input_size_);
  }
  Tick last_tick() const { return ran_ + static_cast<Tick>(size_); }
  void count_received();

  Memory::Ring moves_;  // each a `Queued`, and then its input's declared words
  std::uint32_t size_ = 0;
  std::uint32_t input_size_ = 0;
  Tick ran_ = 0;
  Tick received_ = 0;
  Tick newest_ = 0;
  std::bitset<longest> in_hand_;
};

}  // namespace surefoot::detail
