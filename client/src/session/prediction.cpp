#include "client/src/session/prediction.hpp"

#include <algorithm>

#include "shared/src/sim/filler.hpp"

namespace surefoot::detail {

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
      self_check_(host.config.self_check ? std::make_unique<SelfCheck>() : nullptr) {}

void Prediction::start(Tick first_tick) {
  started_ = true;
  first_tick_ = first_tick;
  newest_ = confirmed_ = first_tick - 1;
  if (anchor_) anchor_->place(host_.history, newest_, state_);
  saved_[newest_].sent = {resting_input(host_.history.rules(), state_), {.tick = newest_}};
  saved_.save_state(newest_, state_);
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

World Prediction::simulate(Tick tick, State& state) {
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
  step(state, move_.move(), in_force, result_);
  add_events(current.progress, tick, result_);
  current.capsule = {result_.capsule, state};
  saved_.save_state(tick, state);
  return in_force;
}

void Prediction::run(Tick tick, Change::Kind kind) {
  const World in_force = simulate(tick, state_);
  const Move move = move_.move();
  notify(kind, tick, &move);
  for (const StepEvent& emitted : std::span(result_.events).first(result_.event_count)) {
    log_.show({tick, emitted}, kind == Change::Kind::replayed, state_, move.input,
              saved_[tick].sent.view);
  }
  if (!self_check_) return;
  if (const auto failure = self_check_->add(saved_.state(tick - 1), move_, in_force, state_)) {
    host_.events.push({.kind = ClientEvent::Kind::self_check,
                       .character = id_,
                       .tick = failure->tick,
                       .text = failure->text});
  }
}

void Prediction::notify(Change::Kind kind, Tick tick, const Move* move) const {
  if (!host_.config.observer) return;
  host_.config.observer({.kind = kind,
                         .character = id_,
                         .owner = host_.client,
                         .tick = tick,
                         .world = world(tick),
                         .state = &state_,
                         .move = move,
                         .result = move != nullptr ? &result_ : nullptr});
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
  State state;
  Input filled_with;
  if (!plausible(tick) || !plausible(authority.filled_in_a_row()) ||
      !plausible(authority.event_ticks()) || !unpack(rules, authority.state(), state) ||
      (authority.filled_in_a_row() > 0 && !unpack(rules, authority.filler(), filled_with))) {
    return Verdict::malformed;
  }
  // An effect that is still on its way may be a change of class, which the replay needs.
  if (!started_ || tick < confirmed_ || authority.effects_run() > effects_.count())
    return Verdict::kept;
  if (authority.effects_run() < effects_.forgotten()) return Verdict::malformed;

  const State predicted = saved_.state(std::min(tick, newest_));
  const Progress& progress = saved_[std::min(tick, newest_)].progress;
  const bool differs = !same_state(rules, predicted, state) ||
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
  adopt(authority, state, filled_with);
  if (differs) correct(tick, predicted, state, causes);
  log_.cancel_doubted();
  confirm(tick);
  return differs ? Verdict::corrected : Verdict::kept;
}

void Prediction::adopt(const wire::Authority& authority, const State& state, const Input& filler) {
  const Tick tick = authority.tick();
  if (tick > newest_) {
    const SavedMove last = saved_[newest_];
    saved_[tick] = last;
    saved_[tick].sent.view = {.client = host_.client, .tick = tick};
    saved_.save_state(tick - 1, state);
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
  adopted.filled_in_a_row = authority.filled_in_a_row();
  if (adopted.filled_in_a_row > 0) adopted.sent.input = filler;
  saved_.save_state(tick, state);
}

void Prediction::correct(Tick tick, const State& predicted, const State& state,
                         const Causes& causes) {
  if (host_.config.observer) {
    // The observer hears of a correction before its replay, so measuring it takes a silent one.
    State present = state;
    for (Tick later = tick + 1; later <= newest_; ++later) simulate(later, present);
    host_.config.observer(
        {.kind = Change::Kind::corrected,
         .character = id_,
         .owner = host_.client,
         .tick = tick,
         .world = world(tick),
         .state = &state,
         .before = &predicted,
         .causes = causes,
         .distance = length(present.get(field::position) - state_.get(field::position))});
  }
  state_ = state;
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
