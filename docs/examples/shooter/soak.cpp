// Soaks the shooter with bots that roam, and fire at the first player that they are shown.
#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <surefoot/soak.hpp>

#include "deathmatch.hpp"

using namespace surefoot;

namespace {

// Input is quantised before any step sees it, so a bot may use std::atan2 though a hook may not.
void aim(const Client& client, Input& input) {
  std::array<Pose, 2> poses;  // ours, then the target
  if (client.poses(poses) < poses.size()) return;
  const Vec3 to = poses[1].capsule.feet - poses[0].capsule.feet;
  input.set(field::yaw, std::atan2(-to.x, -to.z) * 180 / std::numbers::pi_v<float>);
  input.set(field::pitch, 0);
}

}  // namespace

int main(int argc, char** argv) {
  const Result<Ability> rifle = load_ability(RIFLE_ASSET);
  if (!rifle) {
    std::fprintf(stderr, "%s\n", rifle.status().message().c_str());
    return 2;
  }
  Deathmatch match(*rifle);
  const auto bot = [&](std::uint64_t seed, Client& client) -> Pilot {
    return [&match, &client, roam = roaming_bot(seed)](const World& world, Tick tick,
                                                       const State& state, Command& command) {
      roam(world, tick, state, command);
      const bool firing = tick % world.tick_rate == 0;
      if (firing) aim(client, command.input);
      hold(command.input, match.combat.fire, firing);
    };
  };
  const int status = soak_main(argc, argv, match.game(), bot);
  if (match.hits > 0) std::printf("%d hits, %d kills\n", match.hits, match.kills);
  return status;
}
