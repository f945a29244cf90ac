// The whole game: its parts, in the order in which both ends add them to the rules.
#pragma once

#include <filesystem>
#include <surefoot/game.hpp>

#include "deathmatch.hpp"
#include "door.hpp"
#include "grenade.hpp"
#include "haste.hpp"
#include "pickup.hpp"
#include "rifle.hpp"
#include "rocket.hpp"
#include "walls.hpp"

namespace arena {

struct Arena {
  Arena() = default;
  // The rules point at the parts, so they must stay where they are.
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  /// Loads the level and the classes, for a server, a soak, a window or a test. This object must
  /// outlive the game, and serves one match at a time.
  Result<Game> load(const std::filesystem::path& folder = ARENA_ASSETS);

  Rules rules;
  Combat combat{rules};
  Rocket rocket{rules, combat};
  Grenade grenade{rules, combat};
  Rifle rifle{rules, combat};
  Walls walls{rules, combat};
  Door door{rules};
  Haste haste{rules};
  Deathmatch deathmatch{rules, combat};
  Pickup health_pickup{rules, "health", deathmatch.heal};
  Pickup speed_pickup{rules, "speed", haste.effect};
};

/// For `main`: says why the game did not load, and gives the exit status.
int fail(const Status& status);

}  // namespace arena
