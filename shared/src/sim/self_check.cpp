#include "shared/src/sim/self_check.hpp"

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

void SelfCheck::begin(const State& state, const Entities* entities) {
  Saved& saved = saved_[count_ % saved_.size()];
  saved.before = state;
  if (entities != nullptr) saved.entities.assign(2, *entities);
}

std::optional<SelfCheck::Failure> SelfCheck::end(const OwnedMove& move, const Answers& answers,
                                                 const World& world, const State& state,
                                                 const Entities* entities) {
  if (failed_) return std::nullopt;
  Saved& saved = saved_[count_ % saved_.size()];
  saved.after = state;
  if (entities != nullptr) saved.entities.back() = *entities;
  saved.answers = answers;
  saved.move = move;
  saved.tuning = *world.tuning;
  saved.world = *world.state;
  if (++count_ < saved_.size()) return std::nullopt;
  std::optional<Failure> failure = rerun(saved_[count_ % saved_.size()], world, others_);
  failed_ = failure.has_value();
  return failure;
}

std::optional<SelfCheck::Failure> SelfCheck::rerun(Saved& saved, World world,
                                                   RepeatedOthers& others) {
  world.tuning = &saved.tuning;
  world.state = &saved.world;
  others.repeat(saved.answers);
  Move move = saved.move.move();
  move.entities = saved.entities.empty() ? nullptr : &saved.entities.front();
  move.others = &others;
  StepResult result;
  step(saved.before, move, world, result);

  std::string fields;
  if (!same_state(*world.rules, saved.after, saved.before)) {
    fields = differences(*world.rules, saved.after, saved.before);
  } else if (move.entities != nullptr && saved.entities.back() != *move.entities) {
    fields = differences(*world.rules, saved.entities.back(), *move.entities);
  } else {
    return std::nullopt;
  }
  return Failure{move.tick, "tick " + std::to_string(move.tick) + " gave two results (" + fields +
                                "): a hook reads something that is not a declared field"};
}

}  // namespace surefoot::detail
