// The order of things within a move.
#include "shared/src/movement/mover.hpp"

#include <utility>

#include "shared/src/core/rotation.hpp"
#include "shared/src/movement/velocity.hpp"

namespace surefoot::detail {

Mover::Mover(State& state, const Move& move, const World& world, StepResult& result)
    : state_(state),
      move_(move),
      world_(world),
      result_(result),
      rules_(RuleTables::of(*world.rules)),
      tuning_(world.tuning),
      tick_time_(1 / static_cast<float>(std::max(world.tick_rate, 1))),
      body_(world.level->collision, {move.tick, world.tick_rate, world.state}) {}

void Mover::run() {
  repair_mode();
  recall();
  const float start_height = body_.capsule.feet.y;
  // An edit that launches a character cannot run hooks, so it leaves its base here.
  if (!is_grounded()) leave_base();
  read_input();
  run_hooks(Phase::before_buttons);
  crouch_and_jump();
  follow_base();
  start_or_end_slide(step_);
  run_requests();
  end_prone_if_wished(step_);
  fit_stance();
  run_hooks(Phase::before_mode);
  if (!move_.contacts.empty()) yield_to_contacts();
  run_modes();
  const float kill_height = world_.level->kill_height;
  if (state_.get(field::position).y < kill_height) {
    const bool respawn = tuned(field::respawn_out_of_world);
    if (respawn || edited_ || start_height >= kill_height) emit(event::out_of_world);
    if (respawn) leave_world();
  }
  run_hooks(Phase::after_mode);
  repair_mode();
  state_.set(field::last_buttons, move_.input.get(field::buttons));
  remember();
}

bool Mover::is_grounded() const {
  const ModeId mode = state_.get(field::mode);
  return is_known(mode) && rules_.modes[static_cast<std::size_t>(mode)].grounded;
}

void Mover::call(const Hook& hook, Context context) {
  if (hook.call == nullptr) return;
  const Context outer = std::exchange(context_, context);
  hook.call(step_, hook.user);
  context_ = outer;
}

void Mover::read_input() {
  const Input& input = move_.input;
  state_.set(field::facing_yaw, input.get(field::yaw));
  state_.set(field::facing_pitch, input.get(field::pitch));
  const Vec3 stick{input.get(field::right), 0, -input.get(field::forward)};
  if (stick != Vec3{}) {
    stick_ = move_stick_ = rotation(input.get(field::yaw)).apply(shortened(stick, 1));
  }
  held_ = static_cast<std::uint32_t>(input.get(field::buttons));
  pressed_ = held_ & ~static_cast<std::uint32_t>(state_.get(field::last_buttons));
}

void Mover::crouch_and_jump() {
  if (pressed(flag::crouch)) state_.set(field::crouch_wish, !state_.get(field::crouch_wish));
  if (pressed(flag::jump) && is_grounded() && state_.get(field::stance) == Stance::stand &&
      !state_.get(field::crouch_wish)) {
    set_velocity(horizontal(velocity()) + up * tuned(field::jump_speed));
    emit(event::jumped);
    set_mode(mode::falling);
  }
}

void Mover::run_requests() {
  const std::size_t count = std::min(move_.requests.size(), max_move_requests);
  for (std::size_t i = 0; i < count; ++i) result_.granted[i] = run_request(move_.requests[i]);
}

bool Mover::run_request(const Request& request) {
  const auto kind = static_cast<std::size_t>(request.kind);
  if (request.expired || kind >= rules_.requests.size() ||
      request.payload.bytes().size() != rules_.requests[kind].payload_size) {
    return false;
  }
  const State state = state_;
  const Tuning tuning = *tuning_;
  const std::size_t event_count = result_.event_count;
  const Vec3 stick = stick_;
  const std::pair buttons{held_, pressed_};
  const Capsule capsule = body_.capsule;
  const Knowledge known = known_;

  payload_ = request.payload.bytes();
  request_refused_ = false;
  call(rules_.requests[kind].hook, Context::request);
  payload_ = {};
  if (!request_refused_ && is_sane(rules_, state_) && within(stick_, 2)) return true;

  state_ = state;
  if (own_tuning_) *own_tuning_ = tuning;
  read_limits();
  result_.event_count = event_count;
  stick_ = move_stick_ = stick;
  held_ = buttons.first;
  pressed_ = buttons.second;
  body_.capsule = capsule;
  known_ = known;
  return false;
}

void Mover::run_hooks(Phase phase) {
  for (const Hook& hook : rules_.hooks[static_cast<std::size_t>(phase)]) call(hook, Context::move);
}

void Mover::fit_stance() {
  const bool low = is_grounded() && state_.get(field::crouch_wish);
  const Stance wanted = state_.get(field::mode) == mode::prone ? Stance::prone
                        : low                                  ? Stance::crouch
                                                               : Stance::stand;
  const Stance present = state_.get(field::stance);
  if (present == wanted) return;
  track_capsule();
  // From the wanted stance down to the present one, which needs no room.
  for (auto stance = static_cast<int>(wanted); stance <= static_cast<int>(Stance::prone);
       ++stance) {
    state_.set(field::stance, static_cast<Stance>(stance));
    if (stance >= static_cast<int>(present) || body_.fits(capsule())) break;
  }
  body_.capsule = capsule();
}

bool Mover::stand_on_floor() {
  begin_motion();
  known_.floor = {};
  const bool found = find_floor();
  end_motion();
  return found;
}

void Mover::leave_world() {
  teleport({state_.get(field::spawn_point), state_.get(field::spawn_yaw)});
  state_.set(field::stance, Stance::stand);
  set_mode(stand_on_floor() ? mode::walking : mode::falling);
  state_.set(field::crouch_wish, false);
  set_velocity({});
}

void Mover::start_at_rest() {
  recall();
  if (!stand_on_floor()) return state_.set(field::mode, mode::falling);
  // As an idle move would find it, so that such a move changes nothing.
  const Vec3 feet = body_.capsule.feet;
  known_.resting = stand_on_floor() && body_.capsule.feet == feet;
  remember();
}

}  // namespace surefoot::detail
