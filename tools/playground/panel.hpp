// The sliders, switches and buttons.
#pragma once

#include "tools/playground/controls.hpp"
#include "tools/playground/play.hpp"

namespace playground {

inline constexpr float panel_width = 290;
inline constexpr float screen_margin = 8;

/// Fails if a change to the tuning had to be undone.
Status show_panel(const Setup& setup, const Play& play, Settings& settings, Wishes& wishes);

}  // namespace playground
