#include <algorithm>

#include "shared/src/sim/held_buttons.hpp"
#include "surefoot/pilot.hpp"

namespace surefoot {

State simulate(const World& world, State state, const Pilot& pilot, Tick max_ticks,
               const Observer& observer) {
  Command command{.input = world.rules->initial<Scope::input>()};
  detail::HeldButtons held_buttons;
  StepResult result;
  for (Tick tick = 1; tick <= max_ticks && !command.last; ++tick) {
    command.request_count = 0;
    if (pilot) pilot(world, tick, state, command);
    command.request_count = std::min(command.request_count, max_move_requests);

    Move move{.tick = tick, .input = quantized(*world.rules, command.input)};
    held_buttons.update(move.input, world, [&](const Request& request) {
      if (command.request_count < max_move_requests)
        command.requests[command.request_count++] = request;
    });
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
