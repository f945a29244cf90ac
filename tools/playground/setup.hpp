// The game, and what the options name, loaded.
#pragma once

#include "surefoot/mesh_level.hpp"
#include "surefoot/playground.hpp"
#include "surefoot/token.hpp"
#include "tools/playground/options.hpp"

namespace surefoot::playground {

struct Setup {
  Options options;
  Rules rules;
  Level level;
  Tuning tuning;
  std::optional<Token> token;
  Game game = {};  // as it was given, for its name, settings and callbacks
  PlaygroundConfig config = {};
};

Result<Setup> load_setup(const Options& options, const Game& game = {},
                         PlaygroundConfig config = {});

/// The name of the button or request; empty if the rules have no such thing.
Name action_name(const Rules& rules, const KeyBinding& binding);

}  // namespace surefoot::playground
