#include "shared/src/pilot/offline_run.hpp"

#include <algorithm>

#include "shared/src/sim/timed_event.hpp"

namespace surefoot::detail {

void OfflineRun::run_move(const Pilot& pilot, const World& world, Tick tick,
                          const Observer& observer, std::span<const Effect> effects) {
  command_.request_count = 0;
  if (pilot) pilot(world, tick, state_, command_);
  command_.request_count = std::min(command_.request_count, max_move_requests);

  Move move{.tick = tick, .input = quantized(*world.rules, command_.input), .effects = effects};
  held_buttons_.update(move.input, world, [this](const Request& request) {
    if (command_.request_count < max_move_requests)
      command_.requests[command_.request_count++] = request;
  });
  move.requests = {command_.requests.data(), command_.request_count};
  Move with_entities = move;
  with_entities.entities = outputs_ ? &entities_ : nullptr;
  with_entities.outputs = outputs_.get();
  step(state_, with_entities, world, result_);
  if (!observer) return;
  observer({.kind = Change::Kind::moved,
            .character = CharacterId{1},
            .tick = tick,
            .world = world,
            .state = &state_,
            .move = &move,
            .result = &result_,
            .entities = with_entities.entities,
            .entity_events = outputs_ ? events_of(*outputs_) : std::span<const EntityEvent>(),
            .hits = outputs_ ? hits_of(*outputs_) : std::span<const AppliedEffect>()});
}

}  // namespace surefoot::detail
