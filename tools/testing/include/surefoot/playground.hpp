// `surefoot-playground`, for a game's own rules and keys. Link surefoot::playground.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "surefoot/game.hpp"
#include "surefoot/pilot.hpp"
#include "surefoot/soak.hpp"

namespace surefoot {

/// A key of the game's own. The playground gives up any use that it had for that key.
struct KeyBinding {
  /// The key's place on a US keyboard, by SDL's name in any letter case, such as "E" or "Left
  /// Ctrl"; or "Mouse left", "Mouse right" or "Mouse middle".
  std::string key;
  /// A button that is held while the key is down, or a request that each press makes.
  std::variant<Flag, Request> action;
};

/// How the playground draws an entity or an event: as a ball, which may have a streak.
struct Look {
  Vec3 position;            ///< The ball's centre.
  float radius = 0.2F;      ///< Of the ball and the streak, m.
  Vec3 colour = {1, 1, 1};  ///< Red, green and blue, 0 to 1.
  Vec3 streak = {};         ///< From the centre to the far end of a tracer or a trail.
};

/// What a game adds to the playground, besides its rules.
struct PlaygroundConfig {
  std::vector<KeyBinding> keys = {};  ///< They are listed on the screen.
  /// Makes the pilot of one bot, which the server drives. By default it is `roaming_bot`.
  std::function<Pilot(std::uint64_t seed)> bots = {};
  /// In place of `bots`: makes bots that join as clients, as in a soak. They see what a player
  /// sees, and the game spawns them as it does any player.
  BotMaker client_bots = {};
  /// Starts with the camera at the eye and the ghost off.
  bool first_person = false;
  bool show_markers = true;  ///< Draws a flag on each of the level's markers.
  /// Called in each frame for each entity. By default one is a ball with its kind's colour.
  std::function<std::optional<Look>(const Entity&)> entity_look = {};
  /// Called for each `step`, `shown` and `entity` event. What it gives fades in under half a
  /// second. By default an entity's event is a flash.
  std::function<std::optional<Look>(const ClientEvent&)> event_look = {};
  /// A line about a character, such as its health. The player's own is at the foot of the window,
  /// and another's is over its head.
  std::function<std::string(const Pose&)> label = {};
};

/// A whole `main`: it takes the options of `surefoot-playground`, and hosts or joins the game in a
/// window until that is closed. Returns 0; 1 if there is no display or the connection was lost; or
/// 2 for bad usage or input, such as an unknown key or a level that is not from `make_level`.
int playground_main(int argc, const char* const* argv, const Game& game = {},
                    PlaygroundConfig config = {});

}  // namespace surefoot
