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
class WorldHistory {
 public:
  WorldHistory(const Rules& rules, Level level, const Tuning& tuning, int tick_rate);

  const Rules& rules() const { return rules_; }
  const Level& level() const { return level_; }
  int tick_rate() const { return tick_rate_; }
  World at(Tick tick) const {
    return {&rules_, &level_, &tuning_.at(tick).values, &world_.at(tick).values, tick_rate_};
  }
  template <Scope S>
  const Schedule<S>& schedule() const {
    if constexpr (S == Scope::tuning) {
      return tuning_;
    } else {
      return world_;
    }
  }
  /// The newest change that a state on this tick depends on.
  std::uint64_t serial_at(Tick tick) const;
  /// Where a moving body is. False for the fixed geometry, or a body that is not there.
  bool place(BodyId body, Tick tick, Placement& placement) const;

  void set_level(const Level& level) { level_ = level; }
  void set_tick_rate(int tick_rate) { tick_rate_ = tick_rate; }
  void add(const Schedule<Scope::tuning>::Entry& change) { tuning_.add(change); }
  void add(const Schedule<Scope::world>::Entry& change) { world_.add(change); }
  void forget_before(Tick tick);

 private:
  Rules rules_;
  Level level_;
  Schedule<Scope::tuning> tuning_;
  Schedule<Scope::world> world_;
  int tick_rate_;
};

/// Refuses a level that movement cannot run on.
Status check_level(const Level& level);

}  // namespace surefoot::detail
