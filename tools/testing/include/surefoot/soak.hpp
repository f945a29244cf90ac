// `surefoot soak`, for a game's own rules.
#pragma once

#include <functional>

#include "surefoot/game.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot {

/// Makes the pilot of one client. The same seed must give the same play.
using BotMaker = std::function<Pilot(std::uint64_t seed)>;

/// A whole `main`: it takes the options of `surefoot soak`, plays the game with bots over a bad
/// link, prints the verdict and returns the exit status. The default bots use only the built-in
/// buttons, so wrap `roaming_bot` to exercise the game's own.
int soak_main(int argc, const char* const* argv, Game game = {}, BotMaker bots = roaming_bot);

}  // namespace surefoot
