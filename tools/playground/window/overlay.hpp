// Text over the view: the keys, the character's mode, and messages.
#pragma once

#include "tools/playground/play.hpp"

namespace surefoot::playground {

void show_keys(const Setup& setup, bool mouse_captured);
/// The mode, stance and speed, or why there is no character. `message` may be empty.
void show_status(const Play& play, const Cast& cast, const Settings& settings,
                 const std::string& message);

}  // namespace surefoot::playground
