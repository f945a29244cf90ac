// The game's observers and pilots, as sessions take them.
#pragma once

#include "surefoot/script.hpp"
#include "tools/bindings/c/permit.hpp"
#include "tools/bindings/c/rule_set.hpp"

namespace surefoot::c {

void observe(const RuleSet& rules, sf_observer_fn observer, void* user, std::uint32_t source,
             const Change& change);

/// Empty if `observer` is null.
Observer make_observer(SharedRules rules, sf_observer_fn observer, void* user);

/// What a pilot's definition says, with its script parsed.
class PilotPlan {
 public:
  PilotPlan(SharedRules rules, const sf_pilot_def* def);

  /// While its callback runs, `permit` allows reading. That must outlive the pilot.
  Pilot make(Permit& permit, sf_client client = {}) const { return make(permit, client, seed_); }
  Pilot make(Permit& permit, sf_client client, std::uint64_t seed) const;

 private:
  SharedRules rules_;
  std::optional<Script> script_;
  bool roam_;
  std::uint64_t seed_;
  sf_steer_fn steer_;
  void* user_;
};

}  // namespace surefoot::c
