// Bit streams, least significant bit first, with Exp-Golomb codes for numbers that are mostly
// small.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>

#include "surefoot/packet.hpp"

namespace surefoot::detail {

static_assert(std::endian::native == std::endian::little, "the wire format is little-endian");

/// The most bits in one read or write.
inline constexpr int max_bits = 56;

constexpr std::uint64_t low_bits(std::uint64_t value, int count) {
  return value & ((std::uint64_t{1} << count) - 1);
}

/// Flags and numbers, for a `Writer` that has `bits`.
template <class Writer>
class NumberWriter {
 public:
  /// Returns `value`, so that a flag can guard what follows it.
  bool flag(bool value) {
    writer().bits(value ? 1 : 0, 1);
    return value;
  }
  /// Values under 2^order take order + 1 bits, and each doubling takes two more.
  void number(std::uint32_t value, int order = 0) {
    const std::uint64_t biased = value + (std::uint64_t{1} << order);
    const int width = 63 - std::countl_zero(biased);
    const int zeros = width - order;
    const std::uint64_t marked = (biased ^ std::uint64_t{1} << width) << 1 | 1;
    if (zeros + 1 + width <= max_bits) [[likely]]
      return writer().bits(marked << zeros, zeros + 1 + width);
    writer().bits(0, zeros);
    writer().bits(marked, 1 + width);
  }
  /// Codes `value - from`. It wraps, so any two values will do.
  void delta(std::int32_t value, std::int32_t from, int order = 0) {
    const std::uint32_t gap = static_cast<std::uint32_t>(value) - static_cast<std::uint32_t>(from);
    number(gap << 1 ^ (0U - (gap >> 31)), order);
  }

 private:
  Writer& writer() { return static_cast<Writer&>(*this); }
};

/// Holds one datagram's worth. What is written past that is lost, and it stays full.
class BitWriter : public NumberWriter<BitWriter> {
 public:
  void clear() {
    size_ = 0;
    pending_ = 0;
    pending_count_ = 0;
  }
  /// `value` must fit in `count` bits.
  void bits(std::uint64_t value, int count) {
    const std::uint64_t pending = pending_ | value << pending_count_;
    const unsigned total = pending_count_ + static_cast<unsigned>(count);
    const std::size_t at = size_;
    std::memcpy(data_.data() + at, &pending, sizeof pending);

    size_ = std::min<std::size_t>(at + total / 8, max_unreliable_size);
    pending_ = pending >> (total & ~7U);
    pending_count_ = total & 7U;
  }
  /// A value and its count of bits in one word, for `pieces`.
  static constexpr std::uint64_t piece(std::uint64_t value, std::uint32_t count) {
    return value << 8 | count;
  }
  static constexpr std::uint64_t value_in(std::uint64_t piece) { return piece >> 8; }
  static constexpr std::uint32_t count_in(std::uint64_t piece) { return piece & 0xff; }
  /// As `bits` for each, but faster for many.
  void pieces(std::span<const std::uint64_t> all) {
    std::size_t size = size_;
    std::uint64_t pending = pending_;
    unsigned count = pending_count_;
    const auto put = [&](std::uint64_t one) {
      pending |= value_in(one) << count;
      count += count_in(one);
      std::memcpy(data_.data() + size, &pending, sizeof pending);
      size += count / 8;
      pending >>= count & ~7U;
      count &= 7U;
    };
    // Some processors hold a read until they know where each earlier write goes.
    for (; all.size() >= 4 && size + 4 * max_bits / 8 <= max_unreliable_size;
         all = all.subspan(4)) {
      const auto [a, b, c, d] = std::array{all[0], all[1], all[2], all[3]};
      put(a);
      put(b);
      put(c);
      put(d);
    }
    size_ = size;
    pending_ = pending;
    pending_count_ = count;
    for (const std::uint64_t one : all) bits(value_in(one), static_cast<int>(count_in(one)));
  }

  std::size_t bit_count() const { return size_ * 8 + pending_count_; }
  Bytes bytes() const { return {data_.data(), (bit_count() + 7) / 8}; }

 private:
  std::array<std::byte, max_unreliable_size + 8> data_;
  std::size_t size_ = 0;
  std::uint64_t pending_ = 0;
  unsigned pending_count_ = 0;
};

/// The most pieces that a `PieceWriter` makes of this many bits. It splits no value.
constexpr std::size_t most_pieces(std::size_t bit_count) { return 2 * bit_count / max_bits + 1; }

/// Writes a short code as pieces for a `BitWriter`, to be used many times.
template <std::size_t most_bits>
class PieceWriter : public NumberWriter<PieceWriter<most_bits>> {
 public:
  /// As for a `BitWriter`.
  void bits(std::uint64_t value, int count) {
    if (pending_count_ + static_cast<unsigned>(count) > max_bits) {
      pieces_[full_++] = BitWriter::piece(pending_, pending_count_);
      pending_ = pending_count_ = 0;
    }
    pending_ |= value << pending_count_;
    pending_count_ += static_cast<unsigned>(count);
  }
  /// All that has been written, in at least one piece.
  std::span<const std::uint64_t> pieces() {
    pieces_[full_] = BitWriter::piece(pending_, pending_count_);
    return std::span(pieces_).first(full_ + 1);
  }

 private:
  std::array<std::uint64_t, most_pieces(most_bits)> pieces_;
  std::uint64_t pending_ = 0;
  unsigned pending_count_ = 0;
  unsigned full_ = 0;
};

/// Past the end it reads zeros, and is no longer `ok`.
class BitReader {
 public:
  explicit BitReader(Bytes bytes) : bytes_(bytes) {
    if (bytes.size() >= sizeof last_word_) {
      std::memcpy(&last_word_, bytes.last(sizeof last_word_).data(), sizeof last_word_);
    } else {
      for (const std::byte byte : bytes)
        last_word_ = last_word_ >> 8 | std::to_integer<std::uint64_t>(byte) << 56;
    }
  }

  std::uint64_t bits(int count) {
    const std::uint64_t value = low_bits(peek(), count);
    position_ += static_cast<std::size_t>(count);
    return value;
  }
  bool flag() { return bits(1) != 0; }
  std::uint32_t number(int order = 0) {
    const int zeros = std::countr_zero(peek());
    if (zeros + order > 32) {
      fail();
      return 0;
    }
    bits(zeros + 1);
    const int width = zeros + order;
    return static_cast<std::uint32_t>((bits(width) | std::uint64_t{1} << width) -
                                      (std::uint64_t{1} << order));
  }
  std::int32_t delta(std::int32_t from, int order = 0) {
    const std::uint32_t code = number(order);
    return static_cast<std::int32_t>(static_cast<std::uint32_t>(from) +
                                     (code >> 1 ^ (0U - (code & 1))));
  }

  void fail() { position_ = bytes_.size() * 8 + 1; }
  bool ok() const { return position_ <= bytes_.size() * 8; }

 private:
  std::uint64_t peek() const {
    const std::size_t at = position_ / 8;
    std::uint64_t word = 0;
    if (at + sizeof word <= bytes_.size()) {
      std::memcpy(&word, bytes_.data() + at, sizeof word);
    } else if (at < bytes_.size()) {
      word = last_word_ >> 8 * (at + sizeof word - bytes_.size());
    }
    return word >> (position_ % 8);
  }

  Bytes bytes_;
  std::uint64_t last_word_ = 0;  // ends with the last byte
  std::size_t position_ = 0;
};

/// The number nearest to `near` whose low `count` bits are `low`.
constexpr std::int64_t unwrap(std::uint64_t low, int count, std::int64_t near) {
  const std::uint64_t half = std::uint64_t{1} << (count - 1);
  const std::uint64_t ahead = low_bits(low - static_cast<std::uint64_t>(near) + half, count);
  return near + static_cast<std::int64_t>(ahead) - static_cast<std::int64_t>(half);
}

/// The low `count` bits of a counter, for `unwrap`.
constexpr std::uint32_t wrap(std::int64_t value, int count) {
  return static_cast<std::uint32_t>(low_bits(static_cast<std::uint64_t>(value), count));
}

}  // namespace surefoot::detail
