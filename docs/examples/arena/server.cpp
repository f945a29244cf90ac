// arena-server: a dedicated server, with the options, logs and metrics of `surefoot-server`.
#include <surefoot/dedicated.hpp>

#include "arena.hpp"

int main(int argc, char** argv) {
  arena::Arena parts;
  const auto game = parts.load();
  if (!game) return arena::fail(game.status());
  return surefoot::dedicated_main(argc, argv, *game);
}
