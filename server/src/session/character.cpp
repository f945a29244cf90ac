#include "server/src/session/character.hpp"

#include <algorithm>

#include "shared/src/sim/filler.hpp"
#include "shared/src/sim/scene.hpp"

namespace surefoot::detail {
namespace {

/// How long a new character waits for its owner's first move before its ticks are filled.
constexpr int first_move_seconds = 3;
// These bound the memory for one client's requests. It sends the later ones again.
constexpr std::uint64_t most_queued_requests = 4096;
constexpr std::uint64_t farthest_out_of_order = 256;

}  // namespace

Character::Character(CharacterHandle handle, ClientHandle owner, const State& first_state,
                     const Overrides& overrides, const WorldHistory& history, Tick world_tick,
                     bool self_check, MoveQueue::Memory& queues)
    : handle_(handle),
      owner_(owner),
      tick_(world_tick),
      started_(!owner),
      placed_(!owner),
      effects_(make_class(overrides)),
      moves_(owner ? MoveQueue(queues) : MoveQueue()),
      agreement_(static_cast<bool>(owner)),
      last_input_(resting_input(history.rules(), first_state)),
      self_check_(self_check ? std::make_unique<SelfCheck>() : nullptr),
      entities_(has_entities(history.rules()) ? std::make_unique<Entities>(handle.id) : nullptr),
      state_(first_state),
      anchor_(Anchor::of(first_state, history, world_tick)) {}

void Character::start(Tick first_tick, Tick world_tick, const Timeline& timeline) {
  if (started_ || first_tick > world_tick + timeline.tick_rate) return;
  started_ = true;
  // A first move that is past waiting for is filled like any other.
  const Tick filled = world_tick - timeline.wait_ticks;
  tick_ = std::max(first_tick, filled) - 1;
  moves_.start(tick_, std::max(tick_, filled));
  agreement_.start(tick_);
}

bool Character::await_first_move(Tick world_tick, const Timeline& timeline,
                                 const WorldHistory& history) {
  if (!started_ && world_tick - tick_ >= first_move_seconds * timeline.tick_rate)
    start(0, world_tick, timeline);
  // Only now is every change that bears on its first tick sure to have been scheduled.
  placed_ = started_ && tick_ < world_tick;
  if (!anchor_) return false;
  anchor_->place(history, placed_ ? tick_ : world_tick, state_);
  return placed_;
}

bool Character::queue(SentMove move, std::optional<std::uint32_t> checksum) {
  const auto sent = static_cast<std::int64_t>(effects_.count());
  const bool honest = unwrap(move.effects_claimed, move_count_bits, sent) <= sent;
  if (!honest) move.effects_claimed = wrap(sent, move_count_bits);
  moves_.add(move, checksum);
  return honest;
}

bool Character::queue(const RequestLog::Entry& request) {
  if (request.id <= requests_received_ || request.id > requests_received_ + farthest_out_of_order ||
      request.id > progress_.requests_run + most_queued_requests || requests_.has(request.id)) {
    return false;
  }
  requests_.put(request, progress_.requests_run);
  while (requests_.has(requests_received_ + 1)) ++requests_received_;
  return true;
}

void Character::end_after(Tick last_tick, std::uint64_t requests_made) {
  last_tick_ = last_tick;
  requests_made_ = requests_made;
}

bool Character::ask(const Request& request) {
  return requests_received_ - progress_.requests_run < max_open_requests &&
         queue(RequestLog::Entry{requests_received_ + 1, tick_ + 1, request});
}

bool Character::take_move(bool overdue, const WorldHistory& history, RanMove& ran) {
  const Tick tick = ran.move.tick;
  if (const std::optional<MoveQueue::Queued> queued = moves_.next()) {
    const auto received = static_cast<std::int64_t>(requests_received_);
    if (unwrap(queued->requests_before, move_count_bits, received) > received) {
      if (!overdue) return false;
      agreement_.request_was_late(tick);
    }
    moves_.read_next(last_input_);
    filled_in_a_row_ = 0;
    ran.view = {.client = owner_.id,
                .tick = tick,
                .snapshot = queued->held != 0 ? queued->snapshot : no_snapshot,
                .held = queued->held,
                .drawn = queued->drawn,
                .platforms = queued->platforms,
                .changes = queued->changes};
    if (queued->has_checksum) ran.checksum = queued->checksum;
    ran.effects_claimed = unwrap_count(queued->effects_claimed, effects_.count());
  } else {
    if (!overdue) return false;
    last_input_ = filler(last_input_, ++filled_in_a_row_, history.at(tick));
    ran.move.filled = true;
    agreement_.filled(tick);
  }
  moves_.pop();
  return true;
}

bool Character::prepare(Tick world_tick, const Timeline& timeline, const WorldHistory& history,
                        RanMove& ran) {
  const Tick tick = tick_ + 1;
  if (!placed_ || tick > world_tick || finished()) return false;
  OwnedMove& move = ran.move;
  move.tick = tick;
  move.filled = false;
  move.request_count = move.contact_count = move.effect_count = 0;
  ran.effects_claimed = owner_ ? 0 : effects_.count();
  ran.view = {.client = owner_.id, .tick = tick};
  ran.checksum.reset();
  ran.first_request = progress_.requests_run + 1;
  if (!owner_) {
    held_buttons_.update(last_input_, world(history, tick, progress_.effects_run),
                         [&](const Request& request) { ask(request); });
  } else if (!take_move(world_tick - tick >= timeline.wait_ticks, history, ran)) {
    return false;
  }
  move.input = last_input_;
  if (progress_.effects_run < effects_.count()) {
    progress_.effects_run = effects_.hand_over(progress_.effects_run, ran.effects_claimed, move);
    if (move.effect_count > 0 && progress_.effects_run > ran.effects_claimed)
      agreement_.effect_was_forced(tick);
  }
  ran.effects_run = progress_.effects_run;
  // A leaving client has no next move for its late requests to wait for.
  if (progress_.requests_run < requests_received_ &&
      (!move.filled || (last_tick_ && tick > *last_tick_))) {
    progress_.requests_run = requests_.hand_over(progress_.requests_run, timeline.tick_rate, move);
    if (move.request_count > 0 && requests_[ran.first_request].tick < tick)
      agreement_.request_was_late(tick);
  }
  return true;
}

void Character::run(const WorldHistory& history, RanMove& ran, Others& others,
                    StepOutputs& outputs) {
  tick_ = ran.move.tick;
  has_moved_ = true;
  const World in_force = world(history);
  if (self_check_) self_check_->begin(state_, entities());
  Move move = ran.move.move();
  move.entities = entities_.get();
  move.outputs = &outputs;
  move.others = &others;
  step(state_, move, in_force, ran.result);
  ran.failure = self_check_ ? self_check_->end(ran.move, ran.answers, in_force, state_, entities())
                            : std::nullopt;

  capsule_ = {ran.result.capsule, state_};
  if (const BodyId base = state_.get(field::base);
      base != BodyId{} || state_.get(field::mode) != mode::falling) {
    last_base_ = base;
    last_base_tick_ = tick_;
  }
  if (!owner_) return;
  if (ran.result.event_count > 0) {
    add_events(progress_, tick_, ran.result);
    agreement_.log(tick_, std::span(ran.result.events).first(ran.result.event_count));
  }
  if (outputs.event_count > 0) {
    add_events(progress_, tick_, events_of(outputs));
    agreement_.log(tick_, events_of(outputs));
  }
  if (!ran.checksum) return;
  const std::uint32_t sum =
      checksum(history.rules(), state_) + (entities_ ? checksum(history.rules(), *entities_) : 0);
  agreement_.compared(tick_, *ran.checksum == checksum(sum, progress_));
}

void Character::edit_entity(const Entity& live, const Entity* edited) {
  agreement_.edited(tick_, std::nullopt);
  const auto index = static_cast<std::size_t>(&live - entities_->all().data());
  if (edited != nullptr) {
    EntityList::live(*entities_)[index] = *edited;
  } else {
    EntityList::remove(*entities_, 1U << index);
  }
}

void Character::edit(const State& edited, const WorldHistory& history, Tick world_tick) {
  const bool teleported = edited.get(field::teleports) != state_.get(field::teleports);
  agreement_.edited(tick_,
                    teleported ? std::optional(edited.get(field::facing_yaw)) : std::nullopt);
  if (teleported) {
    last_base_ = {};
    teleported_on_ = world_tick;
    progress_.effects_run = effects_.count();
  }
  state_ = edited;
  if (!placed_) anchor_ = Anchor::of(state_, history, world_tick);
}

// Others draw platforms at their own present but characters in the past. A rider who hops stays
// tied to the deck for a moment, or would seem to jerk backwards on take-off.
BodyId Character::drawn_base(const WorldHistory& history) const {
  if (!has_moved_) return state_.get(field::base);
  return tick_ - last_base_tick_ <= history.tick_rate() ? last_base_ : BodyId{};
}

}  // namespace surefoot::detail
