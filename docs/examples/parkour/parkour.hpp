// A game with all four abilities, a yard to use them in, and a bot that does.
#pragma once

#include <surefoot/game.hpp>
#include <surefoot/pilot.hpp>

#include "dash.hpp"
#include "mantle.hpp"
#include "stamina.hpp"
#include "wall_run.hpp"

struct Parkour {
  surefoot::Rules rules;
  Stamina stamina{rules};
  Dash dash{rules};
  WallRun wall_run{rules};
  Mantle mantle{rules};

  /// For a server, a rig or a soak. This object must outlive it.
  surefoot::Game game() const;
  /// Sprints about, and jumps and dashes at whatever is there.
  surefoot::Pilot bot(std::uint64_t seed) const;
};
