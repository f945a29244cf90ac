// The newest entries of a log that many readers share. Each reader keeps only its position.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace surefoot::detail {

template <class Entry>
class RingLog {
 public:
  /// Makes room for at least this many. Call it before `add`.
  void reserve(std::size_t count) {
    const std::size_t size = std::bit_ceil(count);
    if (size <= entries_.size()) return;
    std::vector<Entry> larger(size);
    for (std::uint64_t at = begin_; at < end_; ++at) larger[at % size] = (*this)[at];
    entries_ = std::move(larger);
  }
  /// Takes the place of the oldest, if the log is full.
  void add(const Entry& entry) {
    if (full()) ++begin_;
    entries_[index_of(end_++)] = entry;
  }

  /// Positions count every entry ever added. It holds those from `begin` up to `end`.
  std::uint64_t begin() const { return begin_; }
  std::uint64_t end() const { return end_; }
  std::size_t capacity() const { return entries_.size(); }
  bool full() const { return end_ - begin_ == entries_.size(); }
  const Entry& operator[](std::uint64_t position) const { return entries_[index_of(position)]; }

 private:
  std::size_t index_of(std::uint64_t position) const {
    return static_cast<std::size_t>(position) & (entries_.size() - 1);
  }

  std::vector<Entry> entries_;
  std::uint64_t begin_ = 0;
  std::uint64_t end_ = 0;
};

}  // namespace surefoot::detail
