// When the door and the walls change.
#pragma once

#include <cmath>
#include <surefoot/server.hpp>

namespace arena {

using namespace surefoot;

/// Players predict ticks that the server has yet to run, so a change to the level is announced this
/// many seconds ahead: a round trip, and time to repeat what is lost.
inline constexpr float notice = 0.75F;

/// The tick that is this many seconds away.
inline Tick after(const Server& server, float seconds) {
  return server.tick() + std::lround(seconds * static_cast<float>(server.world().tick_rate));
}

}  // namespace arena
