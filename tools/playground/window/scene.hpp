// What a frame shows: the level, its platforms, bodies and water, the characters, and entities.
#pragma once

#include "tools/playground/play.hpp"
#include "tools/playground/window/painter.hpp"

namespace surefoot::playground {

Colour colour_of(ModeId mode);

/// Call it after `Painter::begin`.
void draw_scene(Painter& painter, const World& world, const Cast& cast, const Camera& camera);

}  // namespace surefoot::playground
