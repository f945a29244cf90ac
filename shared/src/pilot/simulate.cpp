#include "shared/src/pilot/offline_run.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot {

State simulate(const World& world, State state, const Pilot& pilot, Tick max_ticks,
               const Observer& observer) {
  detail::OfflineRun run(*world.rules, state);
  for (Tick tick = 1; tick <= max_ticks && !run.finished(); ++tick)
    run.run_move(pilot, world, tick, observer);
  return run.state();
}

}  // namespace surefoot
