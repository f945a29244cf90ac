// `surefoot-playground`, for a game's own rules and keys. Link surefoot::playground.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot {

/// A key of the game's own. The playground gives up any use that it had for that key.
struct KeyBinding {
  /// The key's place on a US keyboard, by SDL's name in any letter case, such as "E" or "Left
  /// Ctrl"; or "Mouse left", "Mouse right" or "Mouse middle".
  std::string key;
  /// A button that is held while the key is down, or a request that each press makes.
  std::variant<Flag, Request> action;
};

/// What a game adds to the playground, besides its rules.
struct PlaygroundConfig {
  std::vector<KeyBinding> keys = {};  ///< They are listed on the screen.
  /// Makes the pilot of one bot, which the server drives. By default it is `roaming_bot`.
  std::function<Pilot(std::uint64_t seed)> bots = {};
};

/// A whole `main`: it takes the options of `surefoot-playground`, and hosts or joins the game in a
/// window until that is closed. Returns 0; 1 if there is no display or the connection was lost; or
/// 2 for bad usage or input, such as an unknown key or a level that is not from `make_level`.
int playground_main(int argc, const char* const* argv, const Game& game = {},
                    PlaygroundConfig config = {});

}  // namespace surefoot
