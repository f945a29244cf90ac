// The ready-made dedicated server, for a game's own rules. Link surefoot::dedicated, or else
// surefoot::dedicated_cooked, which plays only cooked levels and so needs no mesh importer.
#pragma once

#include "surefoot/game.hpp"

namespace surefoot {

/// Runs one match over ENet with all of `surefoot-server`'s options, logs, metrics and files, until
/// SIGTERM, SIGINT or `--duration`. Call it from `main` and return its result: 0 on success, 1 if a
/// report or trace could not be written or a callback threw, 2 for bad usage or input. It takes
/// over SIGTERM, SIGINT, SIGHUP, SIGPIPE and SIGXFSZ, and calls the game on this thread. An
/// exception from the game is logged and ends the match: clients are told, and files are finished.
int dedicated_main(int argc, const char* const* argv, Game game = {});

}  // namespace surefoot
