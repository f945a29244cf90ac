#include <surefoot/soak.hpp>

#include "launcher.hpp"

int main(int argc, char** argv) {
  Game game{.name = "rocket"};
  const Launcher launcher(game.rules);

  return soak_main(argc, argv, game, [&](std::uint64_t seed, Client&) -> Pilot {
    return [&launcher, roam = roaming_bot(seed)](const World& world, Tick tick, const State& state,
                                                 Command& command) {
      roam(world, tick, state, command);
      command.input.set(field::pitch, -30);
      hold(command.input, launcher.fire, tick % 90 == 0);
    };
  });
}
