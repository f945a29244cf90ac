#include "shared/src/sim/self_check.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

std::optional<SelfCheck::Failure> SelfCheck::add(const State& before, const OwnedMove& move,
                                                 const World& world, const State& after) {
  if (failed_) return std::nullopt;
  Saved& saved = saved_[count_ % saved_.size()];
  if (count_++ >= saved_.size()) {
    StepResult result;
    step(saved.before, saved.move.move(),
         {world.rules, world.level, &saved.tuning, &saved.world, world.tick_rate, world.bodies},
         result);
    failed_ = !same_state(*world.rules, saved.after, saved.before);
    if (failed_) {
      return Failure{saved.move.tick, "tick " + std::to_string(saved.move.tick) +
                                          " gave two results (" +
                                          differences(*world.rules, saved.after, saved.before) +
                                          "): a hook reads something that is not a declared field"};
    }
  }
  saved = {before, after, move, *world.tuning, *world.state};
  return std::nullopt;
}

}  // namespace surefoot::detail
