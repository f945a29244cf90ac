#include "server/src/session/entity_runner.hpp"

namespace surefoot::detail {

void EntityRunner::report(const Character& character, const RanMove& ran) {
  pass_on(ran.entity_events, ran.hits, character.id(), character.owner().id, ran.move.tick);
}

void EntityRunner::pass_on(std::span<const EntityEvent> events, std::span<const AppliedEffect> hits,
                           CharacterId maker, ClientId predictor, Tick tick) {
  for (const EntityEvent& what : events) {
    const EntityTable::Event event{tick, maker, predictor, what};
    entities_.add_event(event);
    reporter_.report_entity_event(event);
  }
  for (const AppliedEffect& hit : hits)
    reporter_.report_hit(hit, maker, predictor, tick, clock_.tick());
}

std::size_t EntityRunner::run(ServerStats& stats) {
  entities_.run_own([&](EntityTable::Own& own, Nursery& nursery) {
    result_.refused = false;
    const bool live = run_one(own, nursery);
    if (result_.refused) ++stats.moves_refused;
    return live;
  });
  return others_.take_count();
}

bool EntityRunner::run_one(EntityTable::Own& own, Nursery& nursery) {
  const ClientLink* const link =
      own.last_owner != ClientId{} ? clients_.find(own.last_owner) : nullptr;
  others_.begin(own.entity.maker, link != nullptr ? &views_.viewer(link->handle()) : nullptr);
  outputs_.event_count = outputs_.hit_count = 0;
  move_.tick = own.tick;
  const World world = history_.at(own.tick);
  const bool live = EntityRun(move_, world, result_, nullptr, &nursery).run(own.entity);
  pass_on(events_of(outputs_), std::span(outputs_.hits).first(outputs_.hit_count), own.entity.maker,
          {}, own.tick);
  return live;
}

}  // namespace surefoot::detail
