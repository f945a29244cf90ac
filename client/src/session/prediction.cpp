#include "client/src/session/prediction.hpp"

#include <algorithm>

#include "shared/src/sim/filler.hpp"

namespace surefoot::detail {
namespace {

Gaze gaze_of(const wire::Authority& authority) {
  return {authority.gaze_drawn(), authority.gaze_snapshot(), authority.gaze_held()};
}

}  // namespace

Prediction::Prediction(const PredictionHost& host, const NewCharacter& character,
                       const RequestLog& requests)
    : host_(host),
      requests_(requests),
      id_(character.id),
      state_(character.state),
      anchor_(character.anchor),
      saved_(host.history.rules(), host.history.tick_rate(), host.contact),
      effects_(make_class(character.overrides)),
      log_(host.events, character.id),
      others_(host.history, host.snapshots),
      self_check_(host.config.self_check ? std::make_unique<SelfCheck>() : nullptr) {
  if (self_check_ || host.config.observer) others_.log_to(&answers_);
  const bool with_entities = has_entities(host.history.rules());
  if (with_entities || host.config.observer) outputs_ = std::make_unique<StepOutputs>();
  if (!with_entities) return;
  entities_ = std::make_unique<Entities>(id_);
  compared_.assign(3, *entities_);
}

void Prediction::start(Tick first_tick) {
  started_ = true;
  first_tick_ = first_tick;
  newest_ = confirmed_ = first_tick - 1;
  if (anchor_) anchor_->place(host_.history, newest_, state_);
  saved_[newest_].sent = {resting_input(host_.history.rules(), state_), {.tick = newest_}};
  saved_.save_state(newest_, state_, entities());
  notify(Change::Kind::spawned, newest_);
}

void Prediction::make(const SentMove& move, const Frame* near) {
  saved_[++newest_] = {move};
  if (Neighbours* const neighbours = saved_.neighbours(newest_)) {
    neighbours->clear();
    if (near != nullptr) neighbours->copy_from(*near);
  }
  ++host_.stats.moves_made;
  run(newest_, Change::Kind::moved);
}

void Prediction::make_filler() {
  ++newest_;
  saved_[newest_] = {.sent = {.view = {.client = host_.client, .tick = newest_}},
                     .filled_in_a_row = 1};
  run(newest_, Change::Kind::moved);
}

World Prediction::simulate(Tick tick, State& state, Entities* entities) {
  const SavedMove& before = saved_[tick - 1];
  SavedMove& current = saved_[tick];
  current.progress = before.progress;
  move_.tick = tick;
  move_.filled = current.filled_in_a_row > 0;
  move_.request_count = move_.contact_count = 0;
  const std::uint64_t claimed =
      move_.filled ? 0 : unwrap_count(current.sent.effects_claimed, effects_.count());
  current.progress.effects_run = effects_.hand_over(before.progress.effects_run, claimed, move_);
  const World in_force = world(tick);
  if (move_.filled) {
    current.filled_in_a_row = before.filled_in_a_row + 1;
    current.sent.input = filler(before.sent.input, current.filled_in_a_row, in_force);
  } else {
    current.progress.requests_run =
        requests_.hand_over(before.progress.requests_run, in_force.tick_rate, move_);
    if (const Neighbours* const neighbours = saved_.neighbours(tick))
      neighbours->find_contacts(host_.history, id_, move_);
  }
  move_.input = current.sent.input;
  answers_.clear();
  others_.begin(host_.timeline, current.sent.view, current.progress.gaze);
  Move move = move_.move();
  move.entities = entities;
  move.outputs = outputs_.get();
  // Whom the server's filled move will see, we cannot know.
  move.others = move_.filled ? nullptr : &others_;
  step(state, move, in_force, result_);
  add_events(current.progress, tick, result_);
  if (outputs_) add_events(current.progress, tick, events_of(*outputs_));
  current.capsule = {result_.capsule, state};
  saved_.save_state(tick, state, entities);
  return in_force;
}

void Prediction::run(Tick tick, Change::Kind kind) {
  if (self_check_) self_check_->begin(state_, entities());
  const World in_force = simulate(tick, state_, entities_.get());
  const Move move = move_.move();
  notify(kind, tick, &move);
  for (const StepEvent& emitted : std::span(result_.events).first(result_.event_count)) {
    log_.show({tick, emitted}, kind == Change::Kind::replayed, state_, move.input,
              saved_[tick].sent.view);
  }
  for (const EntityEvent& emitted : entity_events()) {
    log_.show(timed(tick, emitted), kind == Change::Kind::replayed, state_, move.input,
              saved_[tick].sent.view);
  }
  if (!self_check_) return;
  if (const auto failure = self_check_->end(move_, answers_, in_force, state_, entities())) {
    host_.events.push({.kind = ClientEvent::Kind::self_check,
                       .character = id_,
                       .tick = failure->tick,
                       .text = failure->text});
  }
}

void Prediction::notify(Change::Kind kind, Tick tick, const Move* move) const {
  if (!host_.config.observer) return;
  host_.config.observer(
      {.kind = kind,
       .character = id_,
       .owner = host_.client,
       .tick = tick,
       .world = world(tick),
       .state = &state_,
       .move = move,
       .result = move != nullptr ? &result_ : nullptr,
       .entities = entities(),
       .entity_events = move != nullptr ? entity_events() : std::span<const EntityEvent>(),
       .hits = move != nullptr && outputs_ ? hits_of(*outputs_) : std::span<const AppliedEffect>(),
       .answers = move != nullptr && answers_.size() > 0 ? &answers_ : nullptr});
}

void Prediction::confirm(Tick tick) {
  if (!started_ || tick < confirmed_ || tick > newest_) return;
  confirmed_ = tick;
  ever_confirmed_ = true;
  effects_.forget(saved_[tick].progress.effects_run);
}

bool Prediction::can_wait(const wire::Authority& authority) const {
  const Tick tick = authority.tick();
  return started_ && tick >= confirmed_ && tick < newest_ &&
         authority.filled_in_a_row() > tick - confirmed_ &&
         tick - confirmed_ < host_.history.tick_rate() / 2;
}

void Prediction::changed_from(Tick tick) {
  if (!started_ || tick > newest_) return;
  mispredicted_until_ = newest_;
  if (self_check_) self_check_->restart();
}

Causes Prediction::causes_of(const wire::Authority& authority) const {
  // The server may have started the character without us, before our first tick.
  const Tick unconfirmed = ever_confirmed_ ? authority.tick() - confirmed_ : max_tick;
  // An edit follows its tick, so it can change even the confirmed one.
  return {.edit = authority.has_edit_age() && authority.edit_age() <= unconfirmed,
          .filled = authority.has_fill_age() && authority.fill_age() < unconfirmed,
          .late_request =
              authority.has_late_request_age() && authority.late_request_age() < unconfirmed,
          .late_change = mispredicted_until_ > confirmed_,
          .effect = authority.has_effect_age() && authority.effect_age() < unconfirmed};
}

Prediction::Verdict Prediction::reconcile(const wire::Authority& authority) {
  const Rules& rules = host_.history.rules();
  const Tick tick = authority.tick();
  Version server{.entities = entities_ ? &compared_[1] : nullptr};
  const State& state = server.state;
  Input filled_with;
  if (!plausible(tick) || !plausible(authority.filled_in_a_row()) ||
      !plausible(authority.event_ticks()) || !unpack(rules, authority.state(), server.state) ||
      !plausible(authority.gaze_drawn() / subticks) || !plausible(authority.gaze_snapshot()) ||
      (entities_ &&
       !unpack(rules, authority.entities(), authority.entities_spawned(), *server.entities)) ||
      (authority.filled_in_a_row() > 0 && !unpack(rules, authority.filler(), filled_with))) {
    return Verdict::malformed;
  }
  // An effect that is still on its way may be a change of class, which the replay needs.
  if (!started_ || tick < confirmed_ || authority.effects_run() > effects_.count())
    return Verdict::kept;
  if (authority.effects_run() < effects_.forgotten()) return Verdict::malformed;

  const Tick saved_tick = std::min(tick, newest_);
  const Version predicted{saved_.state(saved_tick), entities_ ? compared_.data() : nullptr};
  if (entities_) saved_.load_entities(saved_tick, *predicted.entities);
  const Progress& progress = saved_[saved_tick].progress;
  const bool differs = !same_state(rules, predicted.state, state) ||
                       (entities_ && *predicted.entities != *server.entities) ||
                       progress.gaze != gaze_of(authority) ||
                       progress.requests_run != authority.requests_run() ||
                       progress.effects_run != authority.effects_run();
  const Causes causes = causes_of(authority);
  if (differs) {
    ++host_.stats.corrections;
    if (!causes.explained()) ++host_.stats.unexplained;
    host_.events.push({.kind = ClientEvent::Kind::corrected,
                       .character = id_,
                       .tick = tick,
                       .causes = causes,
                       .state = state});
  }
  log_.doubt(tick - authority.event_ticks(), differs ? max_tick : tick);
  log_.show_listed(bytes_in(authority.events()), tick, state);
  show_teleport(authority, state);
  adopt(authority, server, filled_with);
  if (differs) correct(tick, predicted, server, causes);
  log_.cancel_doubted();
  confirm(tick);
  return differs ? Verdict::corrected : Verdict::kept;
}

void Prediction::adopt(const wire::Authority& authority, const Version& server,
                       const Input& filler) {
  const State& state = server.state;
  const Tick tick = authority.tick();
  if (tick > newest_) {
    const SavedMove last = saved_[newest_];
    saved_[tick] = last;
    saved_[tick].sent.view = {.client = host_.client, .tick = tick};
    saved_.save_state(tick - 1, state, server.entities);
    newest_ = tick;
  }
  SavedMove& adopted = saved_[tick];
  // Events that left no mark on the state need no replay, only their digest put right.
  const std::uint32_t digest_error = authority.event_digest() - adopted.progress.event_digest;
  for (Tick later = tick; later <= newest_; ++later)
    saved_[later].progress.event_digest += digest_error;
  adopted.progress.requests_run = authority.requests_run();
  adopted.capsule = {{{}, authority.radius(), authority.height()}, state};
  adopted.progress.effects_run = authority.effects_run();
  adopted.progress.gaze = gaze_of(authority);
  adopted.filled_in_a_row = authority.filled_in_a_row();
  if (adopted.filled_in_a_row > 0) adopted.sent.input = filler;
  saved_.save_state(tick, state, server.entities);
}

void Prediction::correct(Tick tick, const Version& predicted, const Version& server,
                         const Causes& causes) {
  if (host_.config.observer) {
    // The observer hears of a correction before its replay, so measuring it takes a silent one.
    State present = server.state;
    Entities* const entities = entities_ ? &(compared_[2] = *server.entities) : nullptr;
    for (Tick later = tick + 1; later <= newest_; ++later) simulate(later, present, entities);
    host_.config.observer(
        {.kind = Change::Kind::corrected,
         .character = id_,
         .owner = host_.client,
         .tick = tick,
         .world = world(tick),
         .state = &server.state,
         .before = &predicted.state,
         .causes = causes,
         .distance = length(present.get(field::position) - state_.get(field::position)),
         .entities = server.entities,
         .entities_before = predicted.entities});
  }
  state_ = server.state;
  if (entities_) *entities_ = *server.entities;
  for (Tick later = tick + 1; later <= newest_; ++later) run(later, Change::Kind::replayed);
  host_.stats.moves_replayed += static_cast<std::uint64_t>(newest_ - tick);
  mispredicted_until_ = -1;
}

void Prediction::show_teleport(const wire::Authority& authority, const State& state) {
  if (teleport_edits_ == authority.teleport_edits()) return;
  teleport_edits_ = authority.teleport_edits();
  const float yaw = authority.teleport_yaw();
  host_.events.push({.kind = ClientEvent::Kind::step,
                     .character = id_,
                     .tick = authority.tick(),
                     .id = event::teleported,
                     .late = true,
                     .bytes = bytes_of(yaw),
                     .state = state});
}

}  // namespace surefoot::detail
