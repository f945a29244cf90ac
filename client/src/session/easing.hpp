// Hides a correction from the eye: the drawn position keeps an offset that fades.
#pragma once

#include <algorithm>

#include "surefoot/fields.hpp"

namespace surefoot::detail {

class Easing {
 public:
  explicit Easing(Time duration) : duration_(duration) {}

  void start(Time now, Vec3 offset, const State& state) {
    offset_ = offset;
    began_ = now;
    teleports_ = state.get(field::teleports);
  }
  /// What is left of it. A teleport ends it.
  Vec3 offset(Time now, const State& state) const {
    const Time elapsed = std::max(now - began_, Time{});
    if (elapsed >= duration_ || state.get(field::teleports) != teleports_) return {};
    return offset_ *
           (1 - static_cast<float>(elapsed.count()) / static_cast<float>(duration_.count()));
  }

 private:
  Time duration_;
  Vec3 offset_;
  Time began_{};
  std::int32_t teleports_ = 0;
};

}  // namespace surefoot::detail
