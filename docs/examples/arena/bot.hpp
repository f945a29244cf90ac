// A bot is a client like any other: it sees what a player sees, and presses the same buttons. It
// runs once for each move and never in a replay, so unlike a hook it may keep any state.
#pragma once

#include <surefoot/soak.hpp>

#include "arena.hpp"

namespace arena {

/// Makes bots that run the level's routes, and fight whoever they meet. For a soak or a window.
BotMaker bots(const Arena& arena);

}  // namespace arena
