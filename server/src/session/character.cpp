#include "server/src/session/character.hpp"

#include <bit>

#include "shared/src/sim/values.hpp"

namespace surefoot::detail {

Character::Character(CharacterHandle handle, ClientHandle owner, const State& first_state,
                     const WorldHistory& history, Tick world_tick, bool self_check)
    : handle_(handle),
      owner_(owner),
      state_(first_state),
      tick_(world_tick),
      received_(world_tick),
      last_input_(resting_input(history.rules(), first_state)),
      started_(!owner),
      self_check_(self_check ? std::make_unique<SelfCheck>() : nullptr) {
  static_assert(2 * max_tick_rate + 8 <= longest_queue);
  // Room for the wait limit behind the world tick, and as much ahead of it after a stall.
  if (owner_) queue_.resize(std::bit_ceil(static_cast<unsigned>(2 * history.tick_rate() + 8)));
}

void Character::start(Tick first_tick, Tick world_tick, const Timeline& timeline) {
  if (started_ || first_tick > world_tick + timeline.tick_rate) return;
  started_ = true;
  // A first move that is past waiting for is filled like any other.
  const Tick filled = world_tick - timeline.wait_ticks;
  tick_ = std::max(first_tick, filled) - 1;
  received_ = std::max(tick_, filled);
  agreement_.start(tick_);
}

void Character::queue(const SentMove& move, std::optional<std::uint32_t> checksum) {
  const Tick tick = move.view.tick;
  if (tick <= received_ || tick > tick_ + static_cast<Tick>(queue_.size())) return;
  Queued& queued = queue_[index_of(tick)];
  if (!in_hand(tick)) queued = {move, std::nullopt};
  if (checksum) queued.checksum = checksum;
  in_hand_[index_of(tick)] = true;
  count_received();
}

void Character::count_received() {
  received_ = std::max(received_, tick_);
  const Tick last = tick_ + static_cast<Tick>(queue_.size());
  while (received_ < last && in_hand(received_ + 1)) ++received_;
}

bool Character::queue(const RequestLog::Entry& request) {
  if (request.id <= requests_received_ || request.id > requests_run_ + max_open_requests ||
      requests_.has(request.id)) {
    return false;
  }
  requests_.put(request);
  while (requests_.has(requests_received_ + 1)) ++requests_received_;
  return true;
}

void Character::end_after(Tick last_tick, std::uint64_t requests_made) {
  last_tick_ = last_tick;
  requests_made_ = requests_made;
}

bool Character::ask(const Request& request) {
  return queue(RequestLog::Entry{requests_received_ + 1, tick_ + 1, request});
}

bool Character::choose_input(bool overdue, int tick_rate, RanMove& ran) {
  const Tick tick = ran.move.tick;
  if (!in_hand(tick)) {
    if (!overdue) return false;
    last_input_ = filler(last_input_, ++filled_in_a_row_, tick_rate);
    ran.move.filled = true;
    agreement_.filled(tick);
    return true;
  }
  const Queued& queued = queue_[index_of(tick)];
  const auto received = static_cast<std::int64_t>(requests_received_);
  if (unwrap(queued.move.requests_before, 8, received) > received) {
    if (!overdue) return false;
    agreement_.request_was_late(tick);
  }
  in_hand_[index_of(tick)] = false;
  last_input_ = queued.move.input;
  filled_in_a_row_ = 0;
  ran.view = queued.move.view;
  ran.view.client = owner_.id;
  ran.checksum = queued.checksum;
  return true;
}

bool Character::prepare(Tick world_tick, const Timeline& timeline, const WorldHistory& history,
                        RanMove& ran) {
  const Tick tick = tick_ + 1;
  if (!started_ || tick > world_tick || finished()) return false;
  OwnedMove& move = ran.move;
  move.tick = tick;
  move.filled = false;
  move.request_count = move.contact_count = 0;
  ran.view = {.client = owner_.id, .tick = tick};
  ran.checksum.reset();
  ran.first_request = requests_run_ + 1;
  if (!owner_) {
    held_buttons_.update(last_input_, history.at(tick),
                         [&](const Request& request) { ask(request); });
  } else if (!choose_input(world_tick - tick >= timeline.wait_ticks, timeline.tick_rate, ran)) {
    return false;
  }
  move.input = last_input_;
  // A leaving client has no next move for its late requests to wait for.
  if (requests_run_ < requests_received_ && (!move.filled || (last_tick_ && tick > *last_tick_))) {
    requests_run_ = requests_.hand_over(requests_run_, timeline.tick_rate, move);
    if (move.request_count > 0 && requests_[ran.first_request].tick < tick)
      agreement_.request_was_late(tick);
  }
  return true;
}

void Character::run(const WorldHistory& history, RanMove& ran) {
  tick_ = ran.move.tick;
  has_moved_ = true;
  const World world = history.at(tick_);
  if (self_check_) ran.state = state_;
  step(state_, ran.move.move(), world, ran.result);
  ran.failure = self_check_ ? self_check_->add(ran.state, ran.move, world, state_) : std::nullopt;

  if (const BodyId base = state_.get(field::base);
      base != BodyId{} || state_.get(field::mode) != mode::falling) {
    last_base_ = base;
    last_base_tick_ = tick_;
  }
  if (!owner_) return;
  count_received();
  for (std::size_t i = 0; i < ran.result.event_count; ++i)
    agreement_.log({tick_, ran.result.events[i]});
  if (ran.checksum) agreement_.compared(tick_, *ran.checksum == checksum(history.rules(), state_));
}

void Character::edit(const State& edited) {
  const bool teleported = edited.get(field::teleports) != state_.get(field::teleports);
  agreement_.edited(tick_,
                    teleported ? std::optional(edited.get(field::facing_yaw)) : std::nullopt);
  if (teleported) last_base_ = {};
  state_ = edited;
}

// Others draw platforms at their own present but characters in the past. A rider who hops stays
// tied to the deck for a moment, or would seem to jerk backwards on take-off.
BodyId Character::drawn_base(const WorldHistory& history) const {
  if (!has_moved_) return state_.get(field::base);
  return tick_ - last_base_tick_ <= history.tick_rate() ? last_base_ : BodyId{};
}

}  // namespace surefoot::detail
