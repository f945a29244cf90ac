// Seeded choices. Compilers order a call's arguments differently, so draw once in each statement.
#pragma once

#include <chrono>
#include <initializer_list>

#include "shared/src/core/random.hpp"
#include "surefoot/types.hpp"

namespace surefoot::random_match {

using namespace std::chrono_literals;

class Dice : public detail::Random {
 public:
  using Random::Random;

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }
  /// Whole milliseconds, from `low` to `high`.
  Time time(Time low, Time high) {
    return low + 1ms * below(static_cast<int>((high - low) / 1ms) + 1);
  }
};

}  // namespace surefoot::random_match
