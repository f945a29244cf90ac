// A game, described once for the ready-made dedicated server and for the test rig.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "surefoot/server.hpp"

namespace surefoot {

/// Rules and match logic. With the defaults, everyone is admitted and gets a character at the
/// level's next spawn point.
struct Game {
  std::string name = "surefoot";    ///< For help and reports.
  Rules rules = {};                 ///< What both ends run.
  std::optional<Level> level = {};  ///< Played unless `--level` is given; else the built-in course.
  ServerConfig config = {};         ///< The settings, before any command-line option.
  /// Sees each event first. It returns true to take the place of the default admitting or spawning.
  std::function<bool(Server&, const ServerEvent&)> on_event = {};
  /// Runs after each tick and its events.
  std::function<void(Server&)> on_tick = {};
  /// Runs once for each match, before anything else. A soak's sweep plays several.
  std::function<void(Server&)> on_start = {};
};

}  // namespace surefoot
