// The world fields as they were scheduled before each recent change. A player who had not heard of
// a change drew the platforms, and so their riders, without it.
#pragma once

#include <deque>
#include <optional>

#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

class PastWorlds {
 public:
  /// Call it before a change that is made after tick `now`.
  void keep(const WorldHistory& history, Tick now) {
    if (history.level().collision.place == nullptr) return;
    if (kept_.size() == most_kept) kept_.pop_front();
    kept_.push_back({history.changes(), now, history.schedule<Scope::world>()});
  }
  void forget_before(Tick tick) {
    while (!kept_.empty() && kept_.front().replaced_after < tick) kept_.pop_front();
  }

  /// The history as a view names it, until the next call. A client cannot claim to lack a change
  /// that was made before its newest snapshot.
  const WorldHistory& as_seen(const WorldHistory& present, std::uint32_t changes,
                              Tick snapshot_tick) const {
    for (const Kept& kept : kept_) {
      if (kept.changes != changes || kept.replaced_after < snapshot_tick) continue;
      if (!seen_) seen_ = present;
      seen_->set_level(present.level());
      seen_->replace(kept.world);
      return *seen_;
    }
    return present;
  }

 private:
  static constexpr std::size_t most_kept = 256;
  struct Kept {
    std::uint32_t changes;
    Tick replaced_after;
    Schedule<Scope::world> world;
  };
  std::deque<Kept> kept_;
  mutable std::optional<WorldHistory> seen_;
};

}  // namespace surefoot::detail
