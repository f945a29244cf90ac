// The rules, the level, and the tuning, world fields and added bodies of each tick.
#pragma once

#include "shared/src/sim/body_history.hpp"
#include "shared/src/sim/schedule.hpp"
#include "surefoot/move.hpp"

namespace surefoot::detail {

/// All that a step needs besides its character, for any recent or coming tick.
class WorldHistory {
 public:
  WorldHistory(const Rules& rules, Level level, const Tuning& tuning, int tick_rate);

  const Rules& rules() const { return rules_; }
  const Level& level() const { return level_; }
  int tick_rate() const { return tick_rate_; }
  World at(Tick tick) const {
    return {&rules_,    &level_,          &tuning_.at(tick).values, &world_.at(tick).values,
            tick_rate_, &bodies_.bodies()};
  }
  template <Scope S>
  const Schedule<S>& schedule() const {
    if constexpr (S == Scope::tuning) {
      return tuning_;
    } else {
      return world_;
    }
  }
  const BodyHistory& bodies() const { return bodies_; }
  /// The newest change that a state on this tick depends on.
  std::uint64_t serial_at(Tick tick) const;
  /// Names the world changes that are known, as `View::changes` does.
  std::uint32_t changes() const { return static_cast<std::uint16_t>(world_.newest_serial()); }
  /// Where a moving body is. False for what is fixed, as an added body is, or is not there.
  bool place(BodyId body, Tick tick, Placement& placement) const;

  BodyHistory& bodies() { return bodies_; }
  void set_level(const Level& level) { level_ = level; }
  void replace(const Schedule<Scope::world>& world) { world_ = world; }
  void set_tick_rate(int tick_rate) { tick_rate_ = tick_rate; }
  void add(const Schedule<Scope::tuning>::Entry& change) { tuning_.add(change); }
  void add(const Schedule<Scope::world>::Entry& change) { world_.add(change); }
  void forget_before(Tick tick);

 private:
  Rules rules_;
  Level level_;
  Schedule<Scope::tuning> tuning_;
  Schedule<Scope::world> world_;
  BodyHistory bodies_;
  int tick_rate_;
};

/// Refuses a level that movement cannot run on.
Status check_level(const Level& level);

}  // namespace surefoot::detail
