// Soaks the shooter with bots that roam with the trigger down.
#include <cstdio>
#include <surefoot/soak.hpp>

#include "deathmatch.hpp"

using namespace surefoot;

int main(int argc, char** argv) {
  const Result<Ability> rifle = load_ability(RIFLE_ASSET);
  if (!rifle) {
    std::fprintf(stderr, "%s\n", rifle.status().message().c_str());
    return 2;
  }
  Deathmatch match(*rifle);
  const int status = soak_main(argc, argv, match.game(), [&](std::uint64_t seed) -> Pilot {
    return [&match, roam = roaming_bot(seed)](const World& world, Tick tick, const State& state,
                                              Command& command) {
      roam(world, tick, state, command);
      hold(command.input, match.combat.fire);
    };
  });
  if (match.hits > 0) std::printf("%d hits, %d kills\n", match.hits, match.kills);
  return status;
}
