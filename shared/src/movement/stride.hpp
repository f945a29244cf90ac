// One displacement along the ground: slopes, walls, steps and ledges.
#pragma once

#include "shared/src/movement/floor.hpp"

namespace surefoot::detail {

struct Stride {
  Vec3 travelled;        // horizontal, and without the small moves that keep gaps
  bool blocked = false;  // something stopped or turned it
  Floor floor;           // where it ended; not found if the capsule must fall
  Vec3 contact;          // the normal of what is under the capsule there, if anything is
};

/// Walks the horizontal `delta` from a place on `floor`. A guarded stride stops at ledges.
Stride stride(Body& body, const Floor& floor, Vec3 delta, bool guarded);

}  // namespace surefoot::detail
