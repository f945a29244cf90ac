#include "client/src/session/prediction.hpp"

#include <bit>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {
namespace {

/// Seconds of moves: one of silence, and up to three of round trip.
constexpr int saved_seconds = 4;

}  // namespace

Prediction::Prediction(const PredictionHost& host, CharacterId id, const State& state)
    : host_(host),
      id_(id),
      saved_(std::bit_ceil(static_cast<unsigned>(saved_seconds * host.history.tick_rate()))),
      contacts_(host.contact ? saved_.size() : 0),
      log_(host.events),
      self_check_(host.config.self_check ? std::make_unique<SelfCheck>() : nullptr) {
  slot(0) = {.sent = {resting_input(host.history.rules(), state)}, .state = state};
}

void Prediction::start(Tick first_tick) {
  started_ = true;
  first_tick_ = first_tick;
  newest_ = confirmed_ = first_tick - 1;
  slot(newest_) = saved(0);
  slot(newest_).sent.view.tick = newest_;
  notify(Change::Kind::spawned, newest_);
}

const RequestLog::Entry& Prediction::ask(const Request& request) {
  requests_.put({++requests_made_, newest_ + 1, request});
  ++host_.stats.requests_sent;
  return requests_[requests_made_];
}

void Prediction::make(const OwnedMove& move, const View& view) {
  SavedMove& saving = slot(++newest_);
  saving.sent = {move.input, view, wrap(static_cast<std::int64_t>(requests_made_), 8)};
  saving.filled_in_a_row = 0;
  if (host_.contact) contacts_[index_of(newest_)] = {move.contact_count, move.contacts};
  ++host_.stats.moves_made;
  run(newest_, Change::Kind::moved);
}

void Prediction::make_filler() {
  SavedMove& saving = slot(++newest_);
  saving.sent.view = {.client = host_.client, .tick = newest_};
  saving.filled_in_a_row = 1;
  run(newest_, Change::Kind::moved);
}

void Prediction::run(Tick tick, Change::Kind kind) {
  const SavedMove& before = saved(tick - 1);
  SavedMove& current = slot(tick);
  const World world = host_.history.at(tick);
  move_.tick = tick;
  move_.filled = current.filled_in_a_row > 0;
  move_.request_count = move_.contact_count = 0;
  current.requests_run = before.requests_run;
  if (move_.filled) {
    current.filled_in_a_row = before.filled_in_a_row + 1;
    current.sent.input = filler(before.sent.input, current.filled_in_a_row, world.tick_rate);
  } else {
    current.requests_run = requests_.hand_over(before.requests_run, world.tick_rate, move_);
    if (host_.contact) {
      move_.contact_count = contacts_[index_of(tick)].count;
      move_.contacts = contacts_[index_of(tick)].list;
    }
  }
  move_.input = current.sent.input;
  current.state = before.state;
  const Move move = move_.move();
  step(current.state, move, world, result_);

  notify(kind, tick, &move);
  for (const StepEvent& emitted : std::span(result_.events).first(result_.event_count)) {
    log_.show({tick, emitted}, {.character = id_,
                                .late = kind == Change::Kind::replayed,
                                .state = current.state,
                                .input = move.input,
                                .view = current.sent.view});
  }
  if (!self_check_) return;
  if (const auto failure = self_check_->add(before.state, move_, world, current.state)) {
    host_.events.push({.kind = ClientEvent::Kind::self_check,
                       .character = id_,
                       .tick = failure->tick,
                       .text = failure->text});
  }
}

void Prediction::notify(Change::Kind kind, Tick tick, const Move* move) const {
  if (host_.config.observer) {
    host_.config.observer({kind,
                           id_,
                           host_.client,
                           tick,
                           host_.history.at(tick),
                           &saved(tick).state,
                           move,
                           nullptr,
                           {},
                           move != nullptr ? &result_ : nullptr});
  }
}

void Prediction::confirm(Tick tick) {
  if (!started_ || tick <= confirmed_ || tick > newest_) return;
  confirmed_ = tick;
  log_.confirm(tick);
}

bool Prediction::can_wait(const wire::Authority& authority) const {
  const Tick tick = authority.tick();
  return started_ && tick >= confirmed_ && tick < newest_ &&
         authority.filled_in_a_row() > tick - confirmed_ &&
         tick - confirmed_ < host_.history.tick_rate() / 2;
}

void Prediction::changed_from(Tick tick) {
  if (started_ && tick <= newest_) mispredicted_until_ = newest_;
}

Causes Prediction::causes_of(const wire::Authority& authority) const {
  const Tick unconfirmed = authority.tick() - confirmed_;
  // An edit follows its tick, so it can upset even the confirmed one.
  return {.edit = authority.has_edit_age() && authority.edit_age() <= unconfirmed,
          .filled = authority.has_fill_age() && authority.fill_age() < unconfirmed,
          .late_request =
              authority.has_late_request_age() && authority.late_request_age() < unconfirmed,
          .late_change = mispredicted_until_ > confirmed_};
}

Prediction::Verdict Prediction::reconcile(const wire::Authority& authority) {
  const Rules& rules = host_.history.rules();
  const Tick tick = authority.tick();
  State state;
  if (!plausible(tick) || !plausible(authority.filled_in_a_row()) ||
      !plausible(authority.event_ticks()) || authority.requests_run() > requests_made_ ||
      !unpack(rules, authority.state(), state)) {
    return Verdict::malformed;
  }
  if (!started_ || tick < confirmed_) return Verdict::kept;

  const State predicted = saved(std::min(tick, newest_)).state;
  const bool differs = !same_state(rules, predicted, state);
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
  const Tick listed_after = std::max(confirmed_, tick - authority.event_ticks());
  log_.doubt(listed_after, differs ? max_tick : tick);
  show_events(authority, state, listed_after);
  adopt(authority, state);
  if (differs) {
    if (host_.config.observer) {
      host_.config.observer({Change::Kind::corrected, id_, host_.client, tick,
                             host_.history.at(tick), &state, nullptr, &predicted, causes});
    }
    for (Tick later = tick + 1; later <= newest_; ++later) run(later, Change::Kind::replayed);
    host_.stats.moves_replayed += static_cast<std::uint64_t>(newest_ - tick);
    mispredicted_until_ = -1;
  }
  log_.settle(id_);
  confirm(tick);
  return differs ? Verdict::corrected : Verdict::kept;
}

void Prediction::show_events(const wire::Authority& authority, const State& state, Tick after) {
  BitReader in(bytes_in(authority.events()));
  TimedEvent timed;
  for (std::size_t i = 0; i < max_authority_events && read_event(in, timed, authority.tick());
       ++i) {
    if (timed.tick > after) log_.show(timed, {.character = id_, .late = true, .state = state});
  }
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

void Prediction::adopt(const wire::Authority& authority, const State& state) {
  const Tick tick = authority.tick();
  const Tick filled = authority.filled_in_a_row();
  // Later fillers of ours follow from the last real move that the server ran, if we still have it.
  const SavedMove& last_real = saved(tick - filled);
  const Input input =
      (last_real.sent.view.tick == tick - filled ? last_real : saved(newest_)).sent.input;
  SavedMove& adopted = slot(tick);
  if (tick > newest_) {
    adopted.sent.view = {.client = host_.client, .tick = tick};
    slot(tick - 1).state = state;
    newest_ = tick;
  }
  if (filled > 0) adopted.sent.input = filler(input, filled, host_.history.tick_rate());
  adopted.filled_in_a_row = filled;
  adopted.requests_run = authority.requests_run();
  adopted.state = state;
}

}  // namespace surefoot::detail
