#include "surefoot/step.hpp"

#include "shared/src/core/words.hpp"
#include "shared/src/movement/entity_run.hpp"
#include "shared/src/movement/level_ray.hpp"
#include "shared/src/movement/mover.hpp"
#include "shared/src/movement/velocity.hpp"

namespace surefoot {

using detail::Mover;

namespace {

detail::Reach reach_of(const Move& move, const World& world) {
  return {world, move.tick, move.others, move.outputs};
}

}  // namespace

void step(State& state, const Move& move, const World& world, StepResult& result) {
  const detail::RuleTables& rules = detail::RuleTables::of(*world.rules);
  result.event_count = 0;
  result.granted = {};
  result.pushed = false;
  result.refused = !detail::is_sane(rules, state);
  if (result.refused) detail::make_sane(rules, state);
  if (move.outputs != nullptr) move.outputs->event_count = move.outputs->hit_count = 0;

  const detail::SavedState before(*world.rules, state);
  const detail::OutputMark outputs(move);
  Mover mover(state, move, world, result);
  mover.run();
  result.capsule = mover.last_capsule();
  if (!detail::is_sane(rules, state)) {
    // Stopping the character as well keeps the next move from failing in the same way.
    before.restore(state);
    outputs.go_back();
    state.set(field::velocity, {});
    state.set(field::last_buttons, move.input.get(field::buttons));
    result = {.refused = true, .capsule = mover.last_capsule()};
    result.capsule.feet = state.get(field::position);
  }
  if (move.entities != nullptr && !move.entities->all().empty())
    detail::run_entities(state, move, world, result);
}

State spawn_state(const World& world, const Spawn& spawn, Tick tick) {
  State state = world.rules->initial<Scope::state>();
  state.set(field::position, spawn.position);
  state.set(field::spawn_point, spawn.position);
  state.set(field::spawn_yaw, spawn.yaw);
  state.set(field::facing_yaw, spawn.yaw);
  detail::make_sane(detail::RuleTables::of(*world.rules), state);
  StepResult result;
  const Move move{.tick = tick};
  Mover(state, move, world, result).start_at_rest();
  return state;
}

void teleport(State& state, const Spawn& to) {
  state.set(field::position, to.position);
  state.set(field::velocity, {});
  state.set(field::base, {});
  state.set(detail::place_fields::surface, {});
  state.set(field::facing_yaw, to.yaw);
  const auto count = static_cast<std::uint32_t>(state.get(field::teleports));
  state.set(field::teleports, static_cast<std::int32_t>(count + 1));
  state.set(detail::floor_cache::key, 0);
}

Capsule capsule_of(const State& state, const Tuning& tuning) {
  const Stance stance = state.get(field::stance);
  const auto height = stance == Stance::prone    ? field::prone_height
                      : stance == Stance::crouch ? field::crouch_height
                                                 : field::stand_height;
  return {state.get(field::position), tuning.get(field::radius), tuning.get(height)};
}

State& Step::state() { return mover_.state_; }

Tuning& Step::tuning() {
  if (!mover_.own_tuning_) mover_.tuning_ = &mover_.own_tuning_.emplace(*mover_.tuning_);
  return *mover_.own_tuning_;
}

const Input& Step::input() const { return mover_.move_.input; }

const WorldState& Step::world() const { return *mover_.world_.state; }

Tick Step::tick() const { return mover_.move_.tick; }

int Step::tick_rate() const { return mover_.world_.tick_rate; }

float Step::dt() const {
  return mover_.context_ == Mover::Context::run ? mover_.substep_ : mover_.tick_time_;
}

bool Step::held(Flag button) const { return mover_.is_held(button); }

void Step::ignore(Flag button) {
  mover_.held_ &= ~static_cast<std::uint32_t>(button);
  mover_.pressed_ &= mover_.held_;
  mover_.ignored_ |= static_cast<std::uint32_t>(button);
}

bool Step::pressed(Flag button) const { return mover_.pressed(button); }

Vec3 Step::stick() const { return mover_.stick_; }

void Step::set_stick(Vec3 stick) {
  mover_.stick_ = detail::shortened(horizontal(stick), 1);
  if (mover_.context_ != Mover::Context::run) mover_.move_stick_ = mover_.stick_;
}

ModeId Step::mode() const { return mover_.state_.get(field::mode); }

ModeId Step::previous_mode() const { return mover_.previous_mode_; }

bool Step::grounded() const { return mover_.is_grounded(); }

void Step::set_mode(ModeId mode) { mover_.set_mode(mode); }

void Step::run_builtin() {
  if (mover_.builtin_ != nullptr) mover_.call(*mover_.builtin_, mover_.context_);
}

Bytes Step::payload() const { return mover_.payload_; }

void Step::refuse() { mover_.request_refused_ = true; }

void Step::move_on_ground(float speed, float friction, float braking) {
  mover_.move_on_ground(speed, friction, braking);
}

void Step::move_in_air() { mover_.move_in_air(); }

bool Step::move_by(Vec3 delta) {
  const bool clear = mover_.move_by(delta);
  mover_.swim_if_deep();
  return clear;
}

bool Step::move_by(Vec3 delta, Hit& hit) {
  // The motion begins with this very sweep.
  mover_.begin_motion();
  sweep({mover_.body_.capsule, delta}, hit);
  return move_by(delta);
}

void Step::jump(float speed) { mover_.jump(speed); }

void Step::teleport(const Spawn& to) { mover_.teleport(to); }

Capsule Step::capsule() const { return mover_.capsule(); }

Vec3 Step::floor_normal() { return mover_.floor_normal(); }

bool Step::sweep(const Sweep& sweep, Hit& hit) { return mover_.body_.sweep(sweep, hit); }

bool Step::raycast(Vec3 origin, Vec3 delta, Hit& hit) const {
  return detail::cast_level_ray(mover_.world_, tick(), origin, delta, hit);
}

bool Step::fits(const Capsule& capsule) { return mover_.body_.fits(capsule); }

void Step::emit(EventId id, Bytes payload) { mover_.emit(id, payload); }

std::span<const StepEvent> Step::events() const {
  return {mover_.result_.events.data(), mover_.result_.event_count};
}

EntityValues* Step::spawn(KindId kind, Vec3 position, Vec3 velocity) {
  return detail::spawn_owned(mover_.rules_, mover_.move_.entities, kind, position, velocity);
}

std::span<const Entity> Step::entities() const {
  return mover_.move_.entities != nullptr ? mover_.move_.entities->all()
                                          : std::span<const Entity>();
}

std::span<const Seen> Step::others_within(Vec3 point, float radius) {
  return reach_of(mover_.move_, mover_.world_).others_within(point, radius);
}

std::optional<Impact> Step::trace(const Cast& cast) {
  return reach_of(mover_.move_, mover_.world_).trace(cast);
}

void Step::apply(CharacterId victim, EffectId kind, Bytes payload) {
  const AppliedEffect hit{{}, {}, state().get(field::position), victim, {kind, payload}};
  if (!reach_of(mover_.move_, mover_.world_).apply(hit)) mover_.result_.refused = true;
}

}  // namespace surefoot
