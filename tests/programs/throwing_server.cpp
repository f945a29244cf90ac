// A game's server that prints, and throws from the callback that THROW_FROM names.
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "surefoot/dedicated.hpp"

int main(int argc, char** argv) {
  using namespace surefoot;
  const char* const chosen = std::getenv("THROW_FROM");
  const auto throw_if = [chosen](Name callback, bool due) {
    if (due && chosen != nullptr && callback == chosen) throw std::runtime_error("out of ammo");
  };
  int moves = 0;
  Game game{.name = "throwing"};
  game.on_start = [&](Server&) {
    std::puts("the game's own text");
    throw_if("on_start", true);
  };
  game.on_tick = [&](Server&) { throw_if("on_tick", moves >= 5); };
  game.on_event = [&](Server&, const ServerEvent& event) {
    throw_if("on_event", event.kind == ServerEvent::Kind::ready);
    return false;
  };
  game.config.observer = [&](const Change& change) {
    if (change.kind == Change::Kind::moved) ++moves;
    throw_if("observer", moves >= 5);
  };
  return dedicated_main(argc, argv, game);
}
