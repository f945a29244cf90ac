#include "client/src/session/local_player.hpp"

#include <algorithm>

#include "shared/src/protocol/request_codec.hpp"
#include "shared/src/protocol/word_codec.hpp"

namespace surefoot::detail {
namespace {

/// A press that has waited this long for a move is forgotten, as a request would expire.
constexpr Time stale_press = 1s;
/// More than a server can send without hearing from us.
constexpr std::uint64_t most_kept_effects = 16384;

/// True if the player is doing anything that a game could take for a shot.
bool may_act(const Input& input, const Input& previous) {
  constexpr std::uint32_t first_game_flag = 0x20;
  const auto& words = Words::of(input);
  const std::uint32_t buttons = words[field::buttons.slot];
  return buttons >= first_game_flag || buttons != Words::of(previous)[field::buttons.slot] ||
         std::any_of(words.begin() + builtin_input_words, words.end(),
                     [](std::uint32_t word) { return word != 0; });
}

// Frames fall at any moment between ticks, and saying exactly when would be a third of the upload.
void keep_steady(View& view, const View& previous) {
  if (std::abs(std::int64_t{view.drawn} - previous.drawn) < subticks) view.drawn = previous.drawn;
  if (std::abs(std::int64_t{view.platforms} - previous.platforms) < subticks)
    view.platforms = previous.platforms;
}

}  // namespace

LocalPlayer::LocalPlayer(const PredictionHost& host, ServerLink& link, Controls& controls,
                         const MoveClock& clock, const RemoteView& remote,
                         const NewCharacter& character)
    : history_(host.history),
      events_(host.events),
      link_(link),
      controls_(controls),
      clock_(clock),
      remote_(remote),
      stats_(host.stats),
      requests_(host.events, character.id),
      prediction_(host, character, requests_.log()),
      easing_(host.config.ease_time) {
  controls_.queue().forget_presses();
  events_.push(
      {.kind = ClientEvent::Kind::spawned, .character = character.id, .state = character.state});
}

float LocalPlayer::drawn_behind() const {
  const std::int64_t behind = prediction_.newest() * subticks - remote_.sight().bodies;
  return static_cast<float>(std::clamp<std::int64_t>(behind, 0, subticks)) / subticks;
}

Vec3 LocalPlayer::drawn_feet() const {
  const Tick tick = prediction_.newest();
  const State& newest = prediction_.state();
  const State before = prediction_.saved().state(tick - 1);
  const Vec3 feet = newest.get(field::position);
  if (tick < prediction_.first_tick() || !prediction_.started() ||
      before.get(field::teleports) != newest.get(field::teleports)) {
    return feet;
  }
  return feet + (before.get(field::position) - feet) * drawn_behind();
}

Pose LocalPlayer::pose(Time now) const {
  const Tick tick = prediction_.started() ? prediction_.newest() : remote_.body_time().tick;
  Pose drawn = pose_of(id(), prediction_.state(),
                       prediction_.saved()[prediction_.newest()].capsule.around(
                           prediction_.state(), *world(tick).tuning));
  drawn.capsule.feet = drawn_feet() + easing_.offset(now, prediction_.state());
  return drawn;
}

Eye LocalPlayer::eye(Time now) const {
  return eye_.eye(pose(now).capsule, prediction_.state(), drawn_behind());
}

std::size_t LocalPlayer::entities(std::span<Entity> entities) const {
  if (prediction_.entities() == nullptr) return 0;
  const std::span<const Entity> newest = prediction_.entities()->all();
  const std::span<const Entity> before = prediction_.saved().entities(prediction_.newest() - 1);
  const std::size_t count = std::min(newest.size(), entities.size());
  for (std::size_t i = 0; i < count; ++i) {
    Entity& drawn = entities[i] = newest[i];
    if (const auto earlier = std::ranges::find(before, drawn.id, &Entity::id);
        earlier != before.end())
      drawn.position += (earlier->position - drawn.position) * drawn_behind();
  }
  return count;
}

Status LocalPlayer::request(Time now, RequestId kind, Bytes payload) {
  if (stopping_)
    return Status::error(StatusCode::wrong_state,
                         "there is no character to make a request for: the client is leaving");
  if (Status checked = check_request(history_.rules(), kind, payload); !checked) return checked;
  InputQueue& queue = controls_.queue();
  const std::uint64_t open =
      requests_.made() - prediction_.saved()[prediction_.confirmed()].progress.requests_run;
  if (open + queue.waiting_requests() >= max_open_requests || !link_.request_limit().take(now)) {
    return Status::error(
        StatusCode::limit,
        "too many requests: make fewer, or raise the server's ClientLimits::requests_per_second");
  }
  ++stats_.requests_sent;
  queue.add(now, Request{kind, payload}, remote_.sight());
  return {};
}

void LocalPlayer::send_unchecked(Time now, const Request& request) {
  ++stats_.requests_sent;
  if (!check_request(history_.rules(), request.kind, request.payload.bytes())) {
    requests_.answer(prediction_.newest() + 1, request.kind, Outcome::refused);
  } else if (!link_.request_limit().take(now)) {
    requests_.answer(prediction_.newest() + 1, request.kind, Outcome::dropped);
  } else {
    send_request(request, {});
  }
}

void LocalPlayer::send_request(const Request& request, Time waited) {
  const auto ticks =
      static_cast<std::uint32_t>(link_.timeline().ticks_in(std::clamp<Time>(waited, 0s, 1h)));
  const std::uint64_t confirmed =
      prediction_.saved()[prediction_.confirmed()].progress.requests_run;
  write_request(id(), requests_.add(prediction_.newest() + 1, request, ticks, confirmed), request_);
  // If the stream is full, the copies in move packets still carry it.
  link_.connection().send(wire::REQUEST, request_);
}

std::size_t LocalPlayer::send_requests(Time now, const Command& command, const Input& input,
                                       const World& in_force) {
  InputQueue& queue = controls_.queue();
  const auto send_queued = [&](const Command& queued, std::size_t first) {
    for (std::size_t i = first; i < queued.request_count; ++i)
      send_request(queued.requests[i], now - queue.made_at(i));
    return queued.request_count;
  };
  std::size_t count = command.request_count;
  if (controls_.piloted()) {
    for (std::size_t i = 0; i < count; ++i) send_unchecked(now, command.requests[i]);
    // Requests that the game makes beside its pilot get whatever room is left.
    Command direct{.request_count = count};
    queue.take(Time::max(), direct);
    count = send_queued(direct, count);
  } else {
    send_queued(command, 0);
  }
  held_buttons_.update(input, in_force, [&](const Request& request) {
    if (count == max_move_requests) return;
    ++count;
    send_unchecked(now, request);
  });
  return count;
}

Tick LocalPlayer::longest_silence() const {
  const Timeline& timeline = link_.timeline();
  // A gap that the server waits through must not stop us making moves.
  const Time silence = std::max<Time>(1s, timeline.time_of(timeline.wait_ticks) + 500ms);
  return timeline.ticks_in(silence + clock_.round_trip()) + timeline.snapshot_ticks();
}

Tick LocalPlayer::horizon() const {
  return prediction_.confirmed() + std::min(longest_silence(), prediction_.saved().capacity());
}

std::optional<Time> LocalPlayer::next_move() const {
  if (!prediction_.started() || last_tick_ || doubts_clock_ || prediction_.newest() >= horizon())
    return std::nullopt;
  return clock_.when(link_.timeline().time_of(prediction_.newest() + 1));
}

bool LocalPlayer::make_moves(Time now) {
  if (!clock_.set()) return false;
  const Tick due = link_.timeline().ticks_in(clock_.read(now));
  if (!plausible(due - 1)) return false;
  if (!prediction_.started()) prediction_.start(due);
  const Tick last = std::min(due, horizon());
  const Tick before = prediction_.newest();
  const Tick oldest_in_time = due - link_.timeline().wait_ticks;
  // A server that has stalled goes on from where it stopped, so these ticks may not be late at all.
  // A predicted fill would end the resending of all the moves before it.
  doubts_clock_ =
      receipt_.started && before + 1 < oldest_in_time && due - receipt_.tick > longest_silence();
  if (doubts_clock_) return false;
  while (prediction_.newest() < last && !last_tick_) {
    const Tick tick = prediction_.newest() + 1;
    if (tick < oldest_in_time) {
      prediction_.make_filler();
    } else {
      make_move(now, tick == last);
    }
    eye_.follow(prediction_.world(tick), tick, prediction_.saved().state(tick - 1),
                prediction_.state(), pose(now).capsule);
  }
  return prediction_.newest() != before;
}

void LocalPlayer::make_move(Time now, bool last_of_frame) {
  const Timeline& timeline = link_.timeline();
  const Tick tick = prediction_.newest() + 1;
  const World in_force = prediction_.world(tick);
  Sight seen = remote_.sight();
  controls_.queue().forget_presses(now - stale_press);
  const Time until = last_of_frame ? Time::max() : clock_.when(timeline.time_of(tick));
  const Command& command = !controls_.piloted() ? controls_.take_frames(until, seen)
                           : stopping_          ? controls_.repeat()
                                       : controls_.ask_pilot(in_force, tick, prediction_.state());
  SentMove move{quantized(history_.rules(), command.input),
                remote_.view_of(seen, link_.id(), tick)};
  const std::size_t request_count = send_requests(now, command, move.input, in_force);
  move.requests_before = wrap(static_cast<std::int64_t>(requests_.made()), move_count_bits);
  const std::uint64_t room = prediction_.saved()[tick - 1].progress.effects_run + max_move_effects;
  move.effects_claimed = wrap(
      static_cast<std::int64_t>(std::min(prediction_.effects().count(), room)), move_count_bits);

  const SentMove& previous = prediction_.saved()[tick - 1].sent;
  if (request_count == 0 && !may_act(move.input, previous.input))
    keep_steady(move.view, previous.view);
  Frame near;
  bool touches =
      link_.player_contact() && move.view.held != 0 && within_rewind(timeline, move.view);
  if (touches && !remote_.snapshots().frame(move.view.snapshot, near)) {
    // Both ends must have the snapshot, or neither may use it.
    move.view.held = 0;
    touches = false;
  }
  prediction_.make(move, touches ? &near : nullptr);
  if (command.last || stopping_) stop();
}

void LocalPlayer::stop() {
  stopping_ = true;
  if (!last_tick_ && prediction_.started() && controls_.queue().waiting_requests() == 0)
    last_tick_ = prediction_.newest();
}

void LocalPlayer::take_receipt(Tick tick, const wire::Snapshot& snapshot, bool caught_up) {
  receipt_ = {true, tick, tick + snapshot.received_lead(),
              std::min(snapshot.requests_received(), requests_.made())};
  if (!snapshot.has_confirmed_age()) return;
  const Tick agreed = tick - snapshot.confirmed_age();
  prediction_.confirm(agreed);
  if (caught_up) prediction_.events().settle(agreed);
}

bool LocalPlayer::take_effect(const wire::Effect& message) {
  const EffectLog& effects = prediction_.effects();
  const EffectId kind{message.kind()};
  const bool retune = kind == effect::retune;
  const Bytes payload = retune ? Bytes() : bytes_in(message.payload());
  Overrides overrides;
  if (!plausible(message.earliest()) || !plausible(message.wait()) ||
      effects.count() - effects.forgotten() >= most_kept_effects ||
      !(retune ? read_class(history_.rules(), message.payload(), overrides)
               : check_effect(history_.rules(), kind, payload).ok())) {
    return false;
  }
  prediction_.add_effect({{kind, payload},
                          message.earliest(),
                          message.earliest() + message.wait(),
                          make_class(overrides)});
  return true;
}

bool LocalPlayer::take_past_events(const wire::PastEvents& past) {
  if (!plausible(past.until())) return false;
  EventLog& log = prediction_.events();
  log.settle(std::min(past.after(), past.until()));
  log.doubt(past.after(), past.until());
  log.show_listed(bytes_in(past.events()), past.until(), prediction_.state());
  log.cancel_doubted();
  log.settle(past.until());
  return true;
}

bool LocalPlayer::take_authority(Time now, const wire::Authority& authority, bool last) {
  if (authority.requests_run() > requests_.made()) return false;
  if (!last && prediction_.can_wait(authority)) return true;
  const Vec3 feet = drawn_feet() + easing_.offset(now, prediction_.state());
  const std::int32_t teleports = prediction_.state().get(field::teleports);
  const Prediction::Verdict verdict = prediction_.reconcile(authority);
  if (verdict == Prediction::Verdict::corrected) {
    const bool teleported = prediction_.state().get(field::teleports) != teleports;
    easing_.start(now, teleported ? Vec3{} : feet - drawn_feet(), prediction_.state());
  }
  return verdict != Prediction::Verdict::malformed;
}

void LocalPlayer::end(Ending ending) {
  if (ending != Ending::lost) {
    prediction_.events().doubt(-1, max_tick);
    prediction_.events().cancel_doubted();
  }
  while (requests_.answer_next(ending == Ending::lost ? Outcome::unknown : Outcome::dropped))
    continue;
  while (const auto kind = controls_.queue().drop_request())
    requests_.answer(prediction_.newest() + 1, *kind, Outcome::dropped);
  if (prediction_.started()) prediction_.notify(Change::Kind::removed, prediction_.newest());
  events_.push({.kind = ClientEvent::Kind::despawned,
                .character = id(),
                .tick = prediction_.newest(),
                .finished = ending == Ending::finished,
                .state = prediction_.state()});
}

}  // namespace surefoot::detail
