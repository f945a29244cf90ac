// The sliders, switches and buttons.
#pragma once

#include "tools/playground/play.hpp"
#include "tools/playground/window/controls.hpp"

namespace surefoot::playground {

inline constexpr float panel_width = 290;
inline constexpr float screen_margin = 8;

/// Fails if a change to the tuning had to be undone.
Status show_panel(const Setup& setup, const Play& play, Settings& settings, Wishes& wishes);

}  // namespace surefoot::playground
