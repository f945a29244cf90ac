// The parts that a build of the library may lack.
#pragma once

#include "tools/bindings/c/errors.hpp"

namespace surefoot::c {

/// The `SF_FEATURE_` bits, from the build.
inline constexpr int features = SUREFOOT_C_FEATURES;

template <int Feature>
inline constexpr bool has = (features & Feature) != 0;

[[noreturn]] void fail_for_lack_of(int feature);

/// As `guarded`, if the build has the feature. If not, `body` is compiled but never linked.
template <int Feature, class Body>
sf_result guarded_with([[maybe_unused]] const Body& body,
                       const char* function = __builtin_FUNCTION()) noexcept {
  if constexpr (has<Feature>) {
    return guarded(body, function);
  } else {
    return guarded([] { fail_for_lack_of(Feature); }, function);
  }
}

}  // namespace surefoot::c
