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
      has_places_(world.level->collision.surface != nullptr ||
                  world.level->collision.crossings != nullptr),
      body_(world.level->collision, {move.tick, world.tick_rate, world.state}, world.bodies) {}

void Mover::run() {
  repair_mode();
  load_floor_cache();
  const float start_height = body_.capsule.feet.y;
  // An edit that launches a character cannot run hooks, so it leaves its base here.
  if (!is_grounded()) leave_base();
  read_input();
  if (has_places_) begin_among_places();
  if (!move_.effects.empty()) run_effects();
  run_hooks(Phase::before_buttons);
  crouch_and_jump();
  follow_base();
  if (has_places_) ride_belt();
  run_hooks(Phase::before_requests);
  if (!move_.requests.empty()) run_requests();
  run_hooks(Phase::after_requests);
  fit_stance();
  run_hooks(Phase::before_mode);
  if (!move_.contacts.empty()) yield_to_contacts();
  run_modes();
  const float kill_height = world_.level->kill_height;
  if (state_.get(field::position).y < kill_height || body_.crushed) {
    const bool respawn = tuned(field::respawn_out_of_world);
    if (respawn || edited_ || start_height >= kill_height) emit(event::out_of_world);
    if (respawn) leave_world();
  }
  run_hooks(Phase::after_mode);
  if (has_places_ && path_end() != path_) follow_path();
  repair_mode();
  state_.set(field::last_buttons, move_.input.get(field::buttons));
  store_floor_cache();
}

bool Mover::is_grounded() const {
  const RuleTables::Mode* mode = rules_.find(state_.get(field::mode));
  return mode != nullptr && mode->grounded;
}

void Mover::call(const Hook& hook, Context context, const Hook* builtin) {
  if (hook.call == nullptr) return;
  const Context outer = std::exchange(context_, context);
  const Hook* outer_builtin = std::exchange(builtin_, builtin);
  hook.call(step_, hook.user);
  builtin_ = outer_builtin;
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
  // A button that is down both before and after an outage has not been pressed again.
  const std::int32_t down = input.get(field::buttons);
  const std::int32_t last = state_.get(field::last_buttons);
  const std::int32_t let_go = state_.get(let_go_buttons);
  state_.set(let_go_buttons, move_.filled ? let_go | (last & ~down) : 0);
  state_.set(field::last_buttons, last | (let_go & down));
  pressed_ = held_ & ~static_cast<std::uint32_t>(state_.get(field::last_buttons));
}

void Mover::crouch_and_jump() {
  if (pressed(flag::crouch)) state_.set(field::crouch_wish, !state_.get(field::crouch_wish));
  if (!pressed(flag::jump)) return;
  if (state_.get(field::mode) == mode::swimming) return push_off_bottom();
  if (can_jump()) jump(tuned(field::jump_speed));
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
    if (stance >= static_cast<int>(present) || (body_.fits(capsule()) && !would_wedge(capsule())))
      break;
  }
  body_.capsule = capsule();
}

bool Mover::stand_on_floor() {
  begin_motion();
  footing_.floor = {};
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
  load_floor_cache();
  if (!stand_on_floor()) return state_.set(field::mode, mode::falling);
  // As an idle move would find it, so that such a move changes nothing.
  const Vec3 feet = body_.capsule.feet;
  footing_.resting = stand_on_floor() && body_.capsule.feet == feet;
  // Without the cache, the first move looks round and enters the volumes that it starts in.
  if (!touches_a_volume()) store_floor_cache();
}

}  // namespace surefoot::detail
