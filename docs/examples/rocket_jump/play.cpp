#include <surefoot/playground.hpp>

#include "launcher.hpp"

int main(int argc, char** argv) {
  Game game{.name = "rocket"};
  const Launcher launcher(game.rules);
  return playground_main(argc, argv, game,
                         {.keys = {{"Mouse left", launcher.fire}}, .first_person = true});
}
