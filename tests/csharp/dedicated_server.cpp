// `surefoot-server` with the C++ dash, for the C# starter to play on.
#include "dash.hpp"
#include "surefoot/dedicated.hpp"

int main(int argc, char** argv) {
  surefoot::Game game{.name = "dash-server"};
  const Dash dash(game.rules);
  return surefoot::dedicated_main(argc, argv, game);
}
