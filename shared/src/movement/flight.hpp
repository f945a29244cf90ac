// One displacement through the air: walls, steps and landing.
#pragma once

#include "shared/src/movement/floor.hpp"

namespace surefoot::detail {

/// A substep of free flight. The velocities are relative to `frame`.
struct Arc {
  Vec3 before;
  Vec3 after;
  float time = 0;
  float gravity = 0;
  Vec3 frame;  // the velocity of the base that was left, or zero
};

struct Flight {
  Vec3 velocity;
  float unused = 1;  // the share of the substep
  bool clear = true;
  bool left_frame = false;  // it stopped at a surface that does not move with the frame
  Floor floor;              // found if it landed
};

/// True if a surface stands still as seen from `frame`, but for sliding along itself.
bool moves_with(const Body& body, const Hit& hit, Vec3 frame);

Flight fly(Body& body, const Arc& arc);

}  // namespace surefoot::detail
