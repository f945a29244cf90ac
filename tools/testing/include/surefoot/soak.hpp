// `surefoot soak`, for a game's own rules.
#pragma once

#include <functional>

#include "surefoot/client.hpp"
#include "surefoot/game.hpp"

namespace surefoot {

/// Makes the pilot of one client, which it may keep, to see others or send messages. The same seed
/// must give the same play.
using BotMaker = std::function<Pilot(std::uint64_t seed, Client& client)>;

/// A whole `main`: it takes the options of `surefoot soak`, plays the game with bots over a bad
/// link, prints the verdict and returns the exit status. Without `bots` it uses `roaming_bot`,
/// which knows only the built-in buttons, so wrap that to exercise the game's own.
int soak_main(int argc, const char* const* argv, Game game = {}, BotMaker bots = {});

}  // namespace surefoot
