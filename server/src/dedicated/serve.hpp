// The dedicated server from start to end.
#pragma once

#include "surefoot/assets.hpp"
#include "surefoot/game.hpp"

namespace surefoot::cli {

/// `dedicated_main`, reading mesh files with `load_mesh`.
int serve_main(int argc, const char* const* argv, Game game, MeshLoader load_mesh);

}  // namespace surefoot::cli
