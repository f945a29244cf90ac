// Tuning or world fields as a function of the tick: recent history, and changes still to come.
#pragma once

#include <algorithm>
#include <bitset>
#include <vector>

#include "shared/src/core/words.hpp"

namespace surefoot::detail {

template <Scope S>
class Schedule {
 public:
  using Mask = std::bitset<block_words(S)>;
  struct Entry {
    Tick tick = 0;
    std::uint64_t serial = 0;
    Values<S> values;
    Mask set = ~Mask();         // the words that are set on this tick; the others carry over
    std::uint64_t version = 0;  // is new whenever `values` is
  };

  explicit Schedule(const Values<S>& initial) : entries_{{0, 0, initial}} {}

  /// Sets the change's words from its tick until they are next set. On one tick, the later wins.
  void add(const Entry& change) {
    auto entry = entries_.begin() + static_cast<std::ptrdiff_t>(index_at(change.tick));
    if (entry->tick < change.tick)
      entry = entries_.insert(entry + 1, {change.tick, 0, entry->values, Mask()});
    entry->serial = std::max(entry->serial, change.serial);
    newest_serial_ = std::max(newest_serial_, change.serial);
    entry->set |= change.set;
    for (Mask words = change.set; words.any(); words &= ~entry->set) {
      for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i]) Words::of(entry->values)[i] = Words::of(change.values)[i];
      }
      entry->version = ++last_version_;
      if (++entry == entries_.end()) break;
    }
  }
  const Entry& at(Tick tick) const { return entries_[index_at(tick)]; }
  void forget_before(Tick tick) {
    const auto kept = entries_.begin() + static_cast<std::ptrdiff_t>(index_at(tick));
    // It now stands for the forgotten ones too.
    kept->set.set();
    kept->serial = std::ranges::max_element(entries_.begin(), kept + 1, {}, &Entry::serial)->serial;
    entries_.erase(entries_.begin(), kept);
  }
  std::size_t count_after(Tick tick) const { return entries_.size() - 1 - index_at(tick); }
  std::uint64_t newest_serial() const { return newest_serial_; }
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  // The first entry also stands for all earlier ticks.
  std::size_t index_at(Tick tick) const {
    const auto after = std::upper_bound(entries_.begin() + 1, entries_.end(), tick,
                                        [](Tick t, const Entry& entry) { return t < entry.tick; });
    return static_cast<std::size_t>(after - entries_.begin()) - 1;
  }

  std::vector<Entry> entries_;
  std::uint64_t newest_serial_ = 0;
  std::uint64_t last_version_ = 0;
};

}  // namespace surefoot::detail
