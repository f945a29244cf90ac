// arena-soak: bots fight over a bad link. It takes the options of `surefoot soak`.
#include "bot.hpp"

int main(int argc, char** argv) {
  arena::Arena parts;
  const auto game = parts.load();
  if (!game) return arena::fail(game.status());
  return surefoot::soak_main(argc, argv, *game, arena::bots(parts));
}
