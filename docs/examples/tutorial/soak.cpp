#include <surefoot/soak.hpp>

#include "dash.hpp"

using namespace surefoot;

int main(int argc, char** argv) {
  Game game{.name = "dash"};
  const Dash dash(game.rules);

  return soak_main(argc, argv, game, [&](std::uint64_t seed, Client&) -> Pilot {
    return [&dash, roam = roaming_bot(seed)](const World& world, Tick tick, const State& state,
                                             Command& command) {
      roam(world, tick, state, command);
      if (tick % 45 == 0) command.request(dash.request);
    };
  });
}
