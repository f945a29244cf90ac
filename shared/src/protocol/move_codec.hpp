// The bit-packed part of a move packet. Moves go newest first, each as a change from the one after
// it, so the server can stop reading at the first that it already has.
#pragma once

#include "shared/src/protocol/bits.hpp"
#include "shared/src/sim/timeline.hpp"
#include "surefoot/pose.hpp"

namespace surefoot::detail {

inline constexpr int move_number_bits = 16;
inline constexpr int move_count_bits = 16;
/// A second at the highest tick rate, and a margin.
inline constexpr std::uint32_t max_packet_moves = 300;

/// The count nearest to `near` that wraps to this, and at least zero.
inline std::uint64_t unwrap_count(std::uint32_t wrapped, std::uint64_t near) {
  return static_cast<std::uint64_t>(
      std::max<std::int64_t>(unwrap(wrapped, move_count_bits, static_cast<std::int64_t>(near)), 0));
}

/// What the wire carries for one tick.
struct SentMove {
  Input input;
  View view;
  std::uint32_t requests_before = 0;  // the count of requests up to this tick, wrapped
  std::uint32_t effects_claimed = 0;  // the count of effects that have run after it, wrapped
};

struct MoveHeader {
  std::uint32_t number = 0;  // the packet's, wrapped to move_number_bits
  Arrivals snapshots;        // what the client holds now
  std::uint32_t count = 0;
  Tick newest = 0;
  std::uint32_t checksum = 0;  // of the prediction after the newest move
};

/// The values that both coder and decoder predict the next move from.
struct MoveContext {
  std::array<std::int32_t, 2> stick{};
  std::int16_t yaw = 0, yaw_step = 0, pitch = 0, pitch_step = 0;
  bool first = true;
  SentMove move;
};

class MoveWriter {
 public:
  MoveWriter(BitWriter& out, const MoveHeader& header, std::size_t input_words);
  /// The input must be quantised.
  void write(const SentMove& move);

 private:
  BitWriter& out_;
  std::size_t input_words_;
  MoveContext last_;
};

class MoveReader {
 public:
  /// Wrapped numbers are taken to be the ones nearest to the server's tick and snapshot.
  MoveReader(Bytes bytes, std::size_t input_words, Tick tick, std::int64_t snapshot);
  const MoveHeader& header() const { return header_; }
  /// The next older move. The game's own input fields are as the client sent them, unchecked.
  const SentMove& read();
  bool ok() const { return in_.ok(); }

 private:
  BitReader in_;
  std::size_t input_words_;
  MoveHeader header_;
  MoveContext last_;
};

}  // namespace surefoot::detail
