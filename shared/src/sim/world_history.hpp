// Tuning and world fields as functions of the tick: recent history, and changes still to come.
#pragma once

#include <algorithm>
#include <vector>

#include "surefoot/move.hpp"

namespace surefoot::detail {

template <Scope S>
class Schedule {
 public:
  struct Entry {
    Tick tick = 0;
    std::uint64_t serial = 0;
    Values<S> values;
  };

  explicit Schedule(const Values<S>& initial) : entries_{{0, 0, initial}} {}

  /// Of two entries for one tick, the later wins.
  void add(const Entry& entry) {
    const auto at = entries_.begin() + static_cast<std::ptrdiff_t>(index_at(entry.tick));
    if (at->tick >= entry.tick) {
      *at = entry;
    } else {
      entries_.insert(at + 1, entry);
    }
  }
  const Entry& at(Tick tick) const { return entries_[index_at(tick)]; }
  void forget_before(Tick tick) {
    entries_.erase(entries_.begin(),
                   entries_.begin() + static_cast<std::ptrdiff_t>(index_at(tick)));
  }
  std::size_t count_after(Tick tick) const { return entries_.size() - 1 - index_at(tick); }
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  // The first entry also stands for all earlier ticks.
  std::size_t index_at(Tick tick) const {
    const auto after = std::upper_bound(entries_.begin() + 1, entries_.end(), tick,
                                        [](Tick t, const Entry& entry) { return t < entry.tick; });
    return static_cast<std::size_t>(after - entries_.begin()) - 1;
  }

  std::vector<Entry> entries_;
};

/// All that a step needs besides its character, for any recent or coming tick.
struct WorldHistory {
  WorldHistory(const Rules& game_rules, Level first_level, const Tuning& first_tuning, int rate);

  World at(Tick tick) const {
    return {&rules, &level, &tuning.at(tick).values, &world.at(tick).values, tick_rate};
  }
  /// The newest change that a state on this tick depends on.
  std::uint64_t serial_at(Tick tick) const;
  void forget_before(Tick tick);
  /// Where a moving body is. False for the fixed geometry, or a body that is not there.
  bool place(BodyId body, Tick tick, Placement& placement) const;

  Rules rules;
  Level level;
  Schedule<Scope::tuning> tuning;
  Schedule<Scope::world> world;
  int tick_rate;
};

/// Refuses a level that movement cannot run on.
Status check_level(const Level& level);

}  // namespace surefoot::detail
