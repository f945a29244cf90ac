// Text over the view: the keys, the character's mode, the game's labels, and messages.
#pragma once

#include "tools/playground/play.hpp"
#include "tools/playground/window/painter.hpp"

namespace surefoot::playground {

void show_keys(const Setup& setup, bool mouse_captured);
/// The mode, stance and speed, or why there is no character. `message` may be empty.
void show_status(const Play& play, const Cast& cast, const Settings& settings,
                 const std::string& message);
/// The game's label for the player and for each character in sight, and a crosshair in first
/// person.
void show_labels(const Setup& setup, const World& world, const Cast& cast, const Camera& camera,
                 const Painter& painter);

}  // namespace surefoot::playground
