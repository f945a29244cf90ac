// Reading packed changes from bytes that may be malformed.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "shared/src/recording/packing.hpp"

namespace surefoot::detail {

/// Reading past the end, or a number out of range, gives zeros from then on and clears `ok`.
class ByteReader {
 public:
  explicit ByteReader(Name bytes) : rest_(bytes) {}

  bool ok() const { return ok_; }
  bool at_end() const { return rest_.empty(); }

  void fail() {
    ok_ = false;
    rest_ = {};
  }

  /// The next `size` bytes, or none on failure.
  Name take(std::size_t size) {
    if (size > rest_.size()) fail();
    const Name taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  template <class T>
  T value() {
    T result{};
    const Name taken = take(sizeof result);
    if (!taken.empty()) std::memcpy(static_cast<void*>(&result), taken.data(), sizeof result);
    return result;
  }

  unsigned byte() { return value<unsigned char>(); }

  std::uint64_t number(std::uint64_t max = UINT64_MAX) {
    std::uint64_t result = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const unsigned next = byte();
      result |= std::uint64_t{next & 0x7F} << shift;
      if (next < 0x80 && result <= max) return result;
      if (next < 0x80) break;
    }
    fail();
    return 0;
  }

  std::uint32_t id() { return static_cast<std::uint32_t>(number(UINT32_MAX)); }

  /// Reads a mask of `count` bits, and calls `visit` with the number of each bit that is set.
  template <class Visit>
  void for_each_bit(std::size_t count, const Visit& visit) {
    const Name mask = take((count + 7) / 8);
    for (std::size_t i = 0; ok_ && i < count; ++i) {
      if ((static_cast<unsigned char>(mask[i / 8]) >> i % 8 & 1) != 0) visit(i);
    }
  }

  /// Reads a delta of a block of `words`, and calls `store(index, word)` for each that differs.
  template <class Store>
  void delta(std::size_t words, const Store& store) {
    for_each_bit((words + group_words - 1) / group_words, [&](std::size_t group) {
      const std::size_t first = group * group_words;
      for_each_bit(std::min(group_words, words - first),
                   [&](std::size_t i) { store(first + i, value<std::uint32_t>()); });
    });
  }

 private:
  Name rest_;
  bool ok_ = true;
};

}  // namespace surefoot::detail
