#include "client/src/session/local_player.hpp"

#include <algorithm>

#include "shared/src/protocol/request_codec.hpp"

namespace surefoot::detail {
namespace {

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
                         const MoveClock& clock, const RemoteView& remote, CharacterId id,
                         const State& state)
    : history_(host.history),
      events_(host.events),
      link_(link),
      controls_(controls),
      clock_(clock),
      remote_(remote),
      prediction_(host, id, state),
      easing_(host.config.ease_time) {
  controls_.queue().clear();
  events_.push({.kind = ClientEvent::Kind::spawned, .character = id, .state = state});
}

Vec3 LocalPlayer::drawn_feet() const {
  const Tick tick = prediction_.newest();
  const State& newest = prediction_.state();
  const State& before = prediction_.saved(tick - 1).state;
  const Vec3 feet = newest.get(field::position);
  if (tick < prediction_.first_tick() || !prediction_.started() ||
      before.get(field::teleports) != newest.get(field::teleports)) {
    return feet;
  }
  const auto left = std::clamp<std::int64_t>(tick * subticks - remote_.sight().bodies, 0, subticks);
  return feet + (before.get(field::position) - feet) * (static_cast<float>(left) / subticks);
}

Pose LocalPlayer::pose(Time now) const {
  const Tick tick = prediction_.started() ? prediction_.newest() : remote_.body_time().tick;
  Pose drawn = pose_of(id(), prediction_.state(), *history_.at(tick).tuning);
  drawn.capsule.feet = drawn_feet() + easing_.offset(now, prediction_.state());
  return drawn;
}

Status LocalPlayer::check_request(Time now, RequestId kind, Bytes payload,
                                  std::size_t waiting) const {
  if (last_tick_)
    return Status::error("there is no character to make a request for: the client is leaving");
  if (Status checked = detail::check_request(history_.rules(), kind, payload); !checked)
    return checked;
  if (prediction_.open_requests() + waiting >= max_open_requests ||
      !link_.request_limit().allows(now)) {
    return Status::error(
        "too many requests: make fewer, or raise the server's ClientLimits::requests_per_second");
  }
  return {};
}

Status LocalPlayer::request(Time now, RequestId kind, Bytes payload) {
  InputQueue& queue = controls_.queue();
  if (Status status = check_request(now, kind, payload, queue.waiting_requests()); !status)
    return status;
  link_.request_limit().take(now);
  queue.add(Request{kind, payload}, remote_.sight());
  return {};
}

void LocalPlayer::send_request(const Request& request) {
  write_request(id(), prediction_.ask({request.kind, request.payload}), request_);
  // If the stream is full, the copies in move packets still carry it.
  link_.connection().send(wire::REQUEST, request_);
}

Tick LocalPlayer::horizon() const {
  const Timeline& timeline = link_.timeline();
  const Tick allowed = timeline.ticks_in(1s + clock_.round_trip()) + timeline.snapshot_ticks();
  return prediction_.confirmed() + std::min(allowed, prediction_.capacity());
}

std::optional<Time> LocalPlayer::next_move() const {
  if (!prediction_.started() || last_tick_ || prediction_.newest() >= horizon())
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
  while (prediction_.newest() < last && !last_tick_) {
    const Tick tick = prediction_.newest() + 1;
    if (tick < due - link_.timeline().wait_ticks) {
      prediction_.make_filler();
    } else {
      make_move(now, tick == last);
    }
  }
  return prediction_.newest() != before;
}

void LocalPlayer::make_move(Time now, bool last_of_frame) {
  const Timeline& timeline = link_.timeline();
  const Tick tick = prediction_.newest() + 1;
  const World world = history_.at(tick);
  const auto try_request = [&](const Request& request, std::size_t waiting) {
    if (check_request(now, request.kind, request.payload.bytes(), waiting) &&
        link_.request_limit().take(now))
      send_request(request);
  };
  Sight seen = remote_.sight();
  const bool piloted = controls_.piloted();
  const Command& command =
      piloted ? controls_.ask_pilot(world, tick, prediction_.state())
              : controls_.take_frames(
                    last_of_frame ? Time::max() : clock_.when(timeline.time_of(tick)), seen);
  std::size_t request_count = command.request_count;
  if (piloted) {
    for (std::size_t i = 0; i < request_count; ++i) try_request(command.requests[i], 0);
    // Requests that the game makes beside its pilot get whatever room is left.
    Command direct{.request_count = request_count};
    controls_.queue().take(Time::max(), direct);
    for (; request_count < direct.request_count; ++request_count)
      send_request(direct.requests[request_count]);
  } else {
    for (std::size_t i = 0; i < request_count; ++i) send_request(command.requests[i]);
  }
  move_.tick = tick;
  move_.input = quantized(history_.rules(), command.input);
  held_buttons_.update(move_.input, world, [&](const Request& request) {
    if (request_count < max_move_requests)
      try_request(request, controls_.queue().waiting_requests());
  });

  View view = remote_.view_of(seen, link_.id(), tick);
  const SentMove& previous = prediction_.saved(tick - 1).sent;
  if (request_count == 0 && !may_act(move_.input, previous.input)) keep_steady(view, previous.view);
  move_.contact_count = 0;
  if (Frame frame; link_.player_contact() && view.held != 0 && within_rewind(timeline, view)) {
    // Both ends must have the snapshot, or neither may use it.
    if (remote_.snapshots().frame(view.snapshot, frame)) {
      find_contacts(history_, frame, id(), move_);
    } else {
      view.held = 0;
    }
  }
  prediction_.make(move_, view);
  if (command.last) stop();
}

void LocalPlayer::stop() {
  if (!last_tick_) last_tick_ = prediction_.newest();
}

void LocalPlayer::take_receipt(Tick tick, const wire::Snapshot& snapshot) {
  receipt_ = {true, tick + snapshot.received_lead(),
              std::min(snapshot.requests_received(), prediction_.requests_made())};
  if (snapshot.has_confirmed_age()) prediction_.confirm(tick - snapshot.confirmed_age());
}

bool LocalPlayer::take_authority(Time now, const wire::Authority& authority, bool last) {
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

void LocalPlayer::end(bool finished) {
  if (prediction_.started()) prediction_.notify(Change::Kind::removed, prediction_.newest());
  events_.push({.kind = ClientEvent::Kind::despawned,
                .character = id(),
                .tick = prediction_.newest(),
                .finished = finished,
                .state = prediction_.state()});
}

}  // namespace surefoot::detail
