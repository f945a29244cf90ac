// A ray against the level alone, for shots and for hooks.
#pragma once

#include "surefoot/move.hpp"

namespace surefoot::detail {

/// False if it hits nothing, has no length, or has a number that is out of any level's range.
bool cast_level_ray(const World& world, Tick tick, Vec3 origin, Vec3 delta, Hit& hit);

}  // namespace surefoot::detail
