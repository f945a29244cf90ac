// The newest events of the kinds that other players get, from every character. All clients share
// it; each keeps only the positions of those that it has yet to acknowledge.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "shared/src/protocol/shown_event_codec.hpp"

namespace surefoot::detail {

class ShownEventLog {
 public:
  struct Entry {
    ShownEvent event;
    std::uint32_t slot = 0;  // the character's
  };

  /// Makes room for the events of this many character slots. Call it before `add`.
  void reserve(std::size_t slots) {
    constexpr std::size_t per_character = 64;
    const std::size_t size =
        std::bit_ceil(std::max<std::size_t>(per_character * slots, 2 * shown_event_window));
    if (size <= entries_.size()) return;
    std::vector<Entry> larger(size);
    for (std::uint64_t at = begin_; at < end_; ++at) larger[at % size] = (*this)[at];
    entries_ = std::move(larger);
  }
  /// Takes the place of the oldest, if the log is full.
  void add(const Entry& entry) {
    if (end_ - begin_ == entries_.size()) ++begin_;
    entries_[index_of(end_++)] = entry;
  }

  /// Positions count every event ever added. It holds those from `begin` up to `end`.
  std::uint64_t begin() const { return begin_; }
  std::uint64_t end() const { return end_; }
  std::size_t capacity() const { return entries_.size(); }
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
