#include "server/src/session/reporter.hpp"

namespace surefoot::detail {

void Reporter::report_move(Character& character, const RanMove& ran) {
  const Tick tick = ran.move.tick;
  if (observer_) {
    const Move move = ran.move.move();
    observe(character, {.kind = Change::Kind::moved,
                        .character = character.id(),
                        .owner = character.owner().id,
                        .tick = tick,
                        .world = character.world(history_, tick, ran.effects_run),
                        .state = &ran.state,
                        .move = &move,
                        .result = &ran.result,
                        .entities = ran.entities.empty() ? nullptr : &ran.entities.front(),
                        .entity_events = ran.entity_events,
                        .hits = ran.hits,
                        .answers = ran.answers.size() > 0 ? &ran.answers : nullptr});
  }
  if (ran.move.effect_count > 0) report_effects(character, ran);
  for (std::size_t i = 0; i < ran.move.request_count; ++i) report_request(character, ran, i);
  for (const StepEvent& emitted : std::span(ran.result.events).first(ran.result.event_count)) {
    events_.push({.kind = ServerEvent::Kind::step,
                  .client = character.owner().id,
                  .character = character.id(),
                  .tick = tick,
                  .id = emitted.id,
                  .bytes = emitted.payload.bytes(),
                  .state = ran.state,
                  .input = ran.move.input,
                  .view = ran.view});
  }
  if (ran.failure) {
    events_.push({.kind = ServerEvent::Kind::self_check,
                  .client = character.owner().id,
                  .character = character.id(),
                  .tick = ran.failure->tick,
                  .text = ran.failure->text});
  }
  if (character.agreement().owes_events()) send_events(character);
}

void Reporter::report_entity_event(const EntityTable::Event& event) {
  events_.push({.kind = ServerEvent::Kind::entity,
                .client = event.predictor,
                .character = event.maker,
                .tick = event.tick,
                .id = event.what.event.id,
                .bytes = event.what.event.payload.bytes(),
                .entity = event.what.entity,
                .entity_kind = event.what.kind,
                .position = event.what.position});
}

void Reporter::report_hit(const AppliedEffect& hit, CharacterId maker, ClientId client, Tick tick,
                          Tick now) {
  events_.push({.kind = ServerEvent::Kind::hit,
                .client = client,
                .character = maker,
                .tick = tick,
                .bytes = hit.effect.payload.bytes(),
                .effect = hit.effect.kind,
                .applied_on = now,
                .entity = hit.entity,
                .entity_kind = hit.kind,
                .position = hit.position,
                .victim = hit.victim});
}

void Reporter::report_lost_hit(CharacterId id, const Character* victim, const Effect& effect,
                               Tick made_on) {
  ++stats_.effects_sent;
  ++stats_.effects_dropped;
  events_.push({.kind = ServerEvent::Kind::effect,
                .client = victim != nullptr ? victim->owner().id : ClientId{},
                .character = id,
                .tick = victim != nullptr ? victim->tick() : made_on,
                .outcome = Outcome::dropped,
                .bytes = effect.payload.bytes(),
                .effect = effect.kind,
                .applied_on = made_on});
}

void Reporter::send_events(Character& character) {
  past_events_.set_character(static_cast<std::uint32_t>(character.id()));
  character.agreement().take_events(character.tick(), past_events_);
  clients_.find(character.owner())->send(wire::PAST_EVENTS, past_events_);
}

void Reporter::report_effect(const Character& character, std::uint64_t number, Tick tick,
                             Outcome outcome) {
  const EffectLog::Entry& entry = character.effects()[number];
  ++(outcome == Outcome::dropped ? stats_.effects_dropped : stats_.effects_run);
  if (outcome == Outcome::late) ++stats_.effects_forced;
  events_.push({.kind = ServerEvent::Kind::effect,
                .client = character.owner().id,
                .character = character.id(),
                .tick = tick,
                .outcome = outcome,
                .bytes = entry.effect.payload.bytes(),
                .effect = entry.effect.kind,
                .applied_on = entry.applied_on});
}

void Reporter::report_effects(Character& character, const RanMove& ran) {
  const Tick tick = ran.move.tick;
  const std::uint64_t first = ran.effects_run - ran.move.effect_count + 1;
  for (std::uint64_t number = first; number <= ran.effects_run; ++number) {
    report_effect(character, number, tick,
                  number <= ran.effects_claimed ? Outcome::applied : Outcome::late);
  }
  // An outage, or an effect that could not wait, says nothing about the client's honesty.
  const EffectLog::Entry& oldest = character.effects()[first];
  ClientLink* const owner = clients_.find(character.owner());
  if (owner != nullptr && !ran.move.filled && oldest.deadline > oldest.earliest) {
    const Tick margin = Timeline{history_.tick_rate()}.ticks_in(effect_limit_) / 2;
    if (owner->effect_delay().add(tick + margin >= oldest.deadline)) {
      events_.push({.kind = ServerEvent::Kind::delaying,
                    .client = owner->id(),
                    .character = character.id(),
                    .tick = tick});
    }
  }
  character.forget_effects(ran.effects_run);
}

void Reporter::report_edit(Character& character) {
  const EffectLog& effects = character.effects();
  for (std::uint64_t number = effects.forgotten() + 1; number <= character.progress().effects_run;
       ++number) {
    const bool kept = effects[number].effect.kind == effect::retune;
    report_effect(character, number, character.tick(), kept ? Outcome::late : Outcome::dropped);
  }
  character.forget_effects(character.progress().effects_run);
  report_change(Change::Kind::edited, character);
}

void Reporter::report_end(Character& character) {
  report_change(Change::Kind::removed, character);
  for (std::uint64_t number = character.progress().effects_run + 1;
       number <= character.effects().count(); ++number) {
    report_effect(character, number, character.tick(), Outcome::dropped);
  }
  // A client answers its own open requests, since some may not have reached us.
  if (character.owner()) return send_events(character);
  for (std::uint64_t id = character.progress().requests_run + 1;
       id <= character.requests_received(); ++id) {
    const RequestLog::Entry& entry = character.requests()[id];
    events_.push({.kind = ServerEvent::Kind::request,
                  .character = character.id(),
                  .tick = entry.tick,
                  .request = entry.request.kind,
                  .outcome = Outcome::dropped});
  }
}

void Reporter::observe(const Character& character, Change change) const {
  if (!fields_.declared()) return observer_(change);
  ServerValues values;
  fields_.get(character.handle().slot, values);
  change.values = &values;
  observer_(change);
}

void Reporter::report_request(const Character& character, const RanMove& ran, std::size_t index) {
  const Request& request = ran.move.requests[index];
  const Tick made = character.requests()[ran.first_request + index].tick;
  const bool late = made < ran.move.tick;
  const bool granted = ran.result.granted[index];
  ++stats_.requests_run;
  if (late) ++stats_.requests_late;
  if (!granted) ++stats_.requests_refused;
  Outcome outcome = late ? Outcome::late : Outcome::applied;
  if (!granted) outcome = request.expired ? Outcome::expired : Outcome::refused;
  events_.push({.kind = ServerEvent::Kind::request,
                .client = character.owner().id,
                .character = character.id(),
                .tick = ran.move.tick,
                .request = request.kind,
                .outcome = outcome});
  ClientLink* const owner = clients_.find(character.owner());
  if (owner == nullptr) return;
  outcome_.set_character(static_cast<std::uint32_t>(character.id()));
  outcome_.set_outcome(static_cast<std::int32_t>(outcome));
  owner->send(wire::OUTCOME, outcome_);
}

void Reporter::report_change(Change::Kind kind, const Character& character) const {
  if (!observer_) return;
  observe(character, {.kind = kind,
                      .character = character.id(),
                      .owner = character.owner().id,
                      .tick = character.tick(),
                      .world = character.world(history_),
                      .state = &character.state(),
                      .entities = character.entities()});
}

}  // namespace surefoot::detail
