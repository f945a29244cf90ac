// Getting over a low obstacle: up, forward and down.
#pragma once

#include "shared/src/movement/stride.hpp"

namespace surefoot::detail {

/// Tries to make `delta` over what `obstacle` met, onto a contact at most `highest` above the feet.
/// On failure the capsule has not moved.
bool step_up(Body& body, float highest, const Hit& obstacle, Vec3 delta, Stride& result);

}  // namespace surefoot::detail
