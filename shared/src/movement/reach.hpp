// What a character's or an entity's hook does beyond itself: it looks, traces and applies effects.
#pragma once

#include <optional>

#include "surefoot/entity.hpp"

namespace surefoot::detail {

class Reach {
 public:
  /// `others` and `outputs` may be null.
  Reach(const World& world, Tick tick, Others* others, StepOutputs* outputs)
      : world_(world), tick_(tick), others_(others), outputs_(outputs) {}

  std::span<const Seen> others_within(Vec3 point, float radius) const;
  std::optional<Impact> trace(const Cast& cast) const {
    Vec3 end;
    return move(cast, end);
  }
  /// A trace that also says where the ball can safely stop.
  std::optional<Impact> move(Cast cast, Vec3& end) const;
  /// False if there is no such effect, or the payload has another size.
  bool apply(const AppliedEffect& hit) const;
  void emit(const EntityEvent& event) const;

 private:
  std::optional<Impact> trace_level(const Cast& cast, Vec3& end) const;

  const World& world_;
  Tick tick_;
  Others* others_;
  StepOutputs* outputs_;
};

}  // namespace surefoot::detail
