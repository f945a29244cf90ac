#include <algorithm>

#include "shared/src/sim/prone_timer.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot {

State simulate(const World& world, State state, const Pilot& pilot, Tick max_ticks,
               const Observer& observer) {
  Command command{.input = world.rules->initial<Scope::input>()};
  detail::ProneTimer prone_timer;
  StepResult result;
  for (Tick tick = 1; tick <= max_ticks && !command.last; ++tick) {
    command.request_count = 0;
    if (pilot) pilot(world, tick, state, command);
    command.request_count = std::min(command.request_count, max_move_requests);

    Move move{.tick = tick, .input = quantized(*world.rules, command.input)};
    if (prone_timer.due(move.input, world)) command.request(request::prone);
    move.requests = {command.requests.data(), command.request_count};
    step(state, move, world, result);
    if (observer) {
      observer({.kind = Change::Kind::moved,
                .character = CharacterId{1},
                .tick = tick,
                .world = world,
                .state = &state,
                .move = &move,
                .result = &result});
    }
  }
  return state;
}

}  // namespace surefoot
