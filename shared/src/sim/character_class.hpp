// A character's class, laid over the match's tuning.
#pragma once

#include <memory>

#include "shared/src/sim/world_history.hpp"

namespace surefoot::detail {

/// Null for none.
using CharacterClass = std::shared_ptr<const Overrides>;

inline CharacterClass make_class(const Overrides& overrides) {
  return overrides.empty() ? nullptr : std::make_shared<const Overrides>(overrides);
}

/// Keeps the last merged tuning, which seldom changes. It costs nothing without a class.
class ClassTuning {
 public:
  /// The world's tuning lasts until the next call.
  World at(const WorldHistory& history, Tick tick, const CharacterClass& overrides) {
    World world = history.at(tick);
    if (!overrides) return world;
    if (!merged_) merged_ = std::make_unique<Merged>();
    const std::uint64_t version = history.schedule<Scope::tuning>().at(tick).version;
    if (merged_->overrides != overrides || merged_->version != version) {
      *merged_ = {overrides, version, *world.tuning};
      overrides->apply_to(merged_->tuning);
    }
    world.tuning = &merged_->tuning;
    return world;
  }

 private:
  struct Merged {
    CharacterClass overrides;
    std::uint64_t version = 0;
    Tuning tuning;
  };
  std::unique_ptr<Merged> merged_;
};

}  // namespace surefoot::detail
