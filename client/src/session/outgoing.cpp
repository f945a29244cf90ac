// Making the moves that are due, and sending them.
#include "client/src/session/session.hpp"

namespace surefoot::detail {
namespace {

/// Of a datagram: the moves get this much, and copies of requests most of the rest.
constexpr std::size_t move_budget = 800;
constexpr std::size_t packet_budget = max_unreliable_size - 150;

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

void ClientSession::advance() {
  last_advance_ = now;
  if (phase == Phase::unstarted) {
    phase = Phase::joining;
    last_heard = now;
    greet();
  }
  if (phase != Phase::over) watch_link();
  if (!connected()) return;
  clock.steer(now, timeline);
  look_at_others();
  const bool moved = make_moves();
  inputs.end_frame();
  look_at_self();
  if (phase == Phase::playing && (moved || now >= keep_alive_at())) send_moves();
}

Tick ClientSession::tick() const {
  if (prediction && prediction->started()) return prediction->newest();
  return clock.set() ? std::max<Tick>(due_tick(), 0) : server_tick_;
}

Tick ClientSession::horizon() const {
  const Tick allowed = timeline.ticks_in(1s + clock.round_trip()) + timeline.snapshot_ticks();
  return prediction->confirmed() + std::min(allowed, prediction->capacity());
}

Time ClientSession::keep_alive_at() const {
  if (last_sent_ == Time::min()) return now;
  if (!clock.set()) return last_sent_ + timeline.period();
  // With a character, late enough that a packet of new moves normally comes first.
  if (prediction) return last_sent_ + timeline.period() * 3 / 2;
  return last_sent_ + std::min<Time>(timeline.time_of(timeline.snapshot_ticks()), 100ms);
}

Time ClientSession::next_tick() const {
  if (phase == Phase::unstarted) return Time{};
  if (phase != Phase::playing) return last_advance_ + timeline.period();
  if (!prediction || !prediction->started() || uplink_.last_tick ||
      prediction->newest() >= horizon()) {
    return keep_alive_at();
  }
  return std::min(keep_alive_at(), clock.when(timeline.time_of(prediction->newest() + 1)));
}

bool ClientSession::make_moves() {
  if (!prediction || !clock.set()) return false;
  const Tick due = due_tick();
  if (!plausible(due - 1)) return false;
  if (!prediction->started()) prediction->start(due);
  const Tick last = std::min(due, horizon());
  const Tick before = prediction->newest();
  while (prediction->newest() < last && !uplink_.last_tick) {
    const Tick tick = prediction->newest() + 1;
    if (tick < due - timeline.wait_ticks) {
      prediction->make_filler();
    } else {
      make_move(tick == last);
    }
  }
  return prediction->newest() != before;
}

void ClientSession::make_move(bool last_of_frame) {
  const Tick tick = prediction->newest() + 1;
  const World world = history.at(tick);
  Sight seen = sight;
  command_.request_count = 0;
  command_.last = false;
  if (pilot) {
    pilot(world, tick, prediction->state(), command_);
    for (const Request& request :
         std::span(command_.requests).first(std::min(command_.request_count, max_move_requests))) {
      if (may_request(request.kind, request.payload.bytes(), 0) && request_limit.take(now))
        send_request(request);
    }
    // Requests that the game makes beside its pilot get whatever room is left.
    Command direct{.request_count = std::min(command_.request_count, max_move_requests)};
    const std::size_t taken = direct.request_count;
    inputs.take(Time::max(), direct);
    for (std::size_t i = taken; i < direct.request_count; ++i) send_request(direct.requests[i]);
    command_.request_count = direct.request_count;
  } else {
    const Time until = last_of_frame ? Time::max() : clock.when(timeline.time_of(tick));
    seen = inputs.take(until, command_).value_or(sight);
    for (std::size_t i = 0; i < command_.request_count; ++i) send_request(command_.requests[i]);
  }
  move_.tick = tick;
  move_.input = quantized(history.rules, command_.input);
  if (uplink_.prone_timer.due(move_.input, world) && command_.request_count < max_move_requests &&
      may_request(request::prone, {}, inputs.waiting_requests()) && request_limit.take(now)) {
    send_request({request::prone});
  }

  View view = view_of(seen, tick);
  const SentMove& previous = prediction->saved(tick - 1).sent;
  if (command_.request_count == 0 && !may_act(move_.input, previous.input))
    keep_steady(view, previous.view);
  move_.contact_count = 0;
  if (Frame frame; contact_ && view.held != 0 && within_rewind(timeline, view)) {
    // Both ends must have the snapshot, or neither may use it.
    if (others.frame(view.snapshot, frame)) {
      find_contacts(history, frame, prediction->id(), move_);
    } else {
      view.held = 0;
    }
  }
  prediction->make(move_, view);
  if (command_.last) leave();
}

Status ClientSession::may_request(RequestId kind, Bytes payload, std::size_t waiting) const {
  if (!prediction || uplink_.last_tick) {
    return Status::error("there is no character to make a request for: wait for a `spawned` event");
  }
  if (Status checked = check_request(history.rules, kind, payload); !checked) return checked;
  if (prediction->open_requests() + waiting >= max_open_requests || !request_limit.allows(now)) {
    return Status::error(
        "too many requests: make fewer, or raise the server's ClientLimits::requests_per_second");
  }
  return {};
}

void ClientSession::write_request(const RequestLog::Entry& entry) {
  request_.set_character(static_cast<std::uint32_t>(prediction->id()));
  request_.set_id(entry.id);
  request_.set_tick(entry.tick);
  request_.set_kind(static_cast<std::int32_t>(entry.request.kind));
  assign(request_.mutable_payload(), entry.request.payload.bytes());
}

void ClientSession::send_request(const Request& request) {
  write_request(prediction->ask({request.kind, request.payload}));
  // If the stream is full, the copies in move packets still carry it.
  connection.send(outbox, wire::REQUEST, request_);
}

void ClientSession::leave() {
  leaving_ = true;
  if (phase == Phase::unstarted) connection.detach();
  if (!prediction || !prediction->started()) return finish("", true);
  if (!uplink_.last_tick) uplink_.last_tick = prediction->newest();
}

// Every move that the server has not reported and could still use, as far as they fit.
void ClientSession::pack_moves() {
  MoveHeader header{.number = wrap(packet_number_, move_number_bits), .snapshots = others.held()};
  if (prediction && prediction->started()) {
    header.newest = prediction->newest();
    header.checksum = checksum(history.rules, prediction->state());
    const Tick unusable = due_tick() - timeline.wait_ticks - timeline.ticks_in(clock.lead()) - 2;
    const Tick before = std::max({unusable, uplink_.received, prediction->confirmed()});
    while (header.newest - header.count > before && header.count < max_packet_moves &&
           prediction->saved(header.newest - header.count).filled_in_a_row == 0) {
      ++header.count;
    }
  }
  for (;; header.count -= (header.count + 3) / 4) {
    packed_.clear();
    MoveWriter writer(packed_, header, used_words(history.rules, Scope::input));
    for (Tick age = 0; age < header.count; ++age)
      writer.write(prediction->saved(header.newest - age).sent);
    if (packed_.bytes().size() <= move_budget) break;
  }
  assign(moves_.mutable_packed(), packed_.bytes());
}

void ClientSession::send_moves() {
  moves_.Clear();
  clock.sent(++packet_number_, now);
  last_sent_ = now;
  pack_moves();
  connection.write_acks(moves_);
  if (prediction && prediction->started()) {
    moves_.set_character(static_cast<std::uint32_t>(prediction->id()));
    if (!uplink_.started) moves_.set_first_tick(prediction->first_tick());
    if (uplink_.last_tick) {
      moves_.set_last_tick(*uplink_.last_tick);
      moves_.set_requests_made(prediction->requests_made());
    }
    const std::uint64_t made = prediction->requests_made();
    for (std::uint64_t next = std::max(uplink_.requests_received,
                                       made - std::min<std::uint64_t>(made, max_open_requests)) +
                              1;
         next <= made && moves_.ByteSizeLong() < packet_budget; ++next) {
      write_request(prediction->requests()[next]);
      request_.SerializeToString(moves_.add_requests());
    }
  }
  connection.send(outbox, wire::MOVES, moves_);
}

}  // namespace surefoot::detail
