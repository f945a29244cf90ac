// Changing modes, and sharing a tick's time among them.
#include <utility>

#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

// Enter hooks may choose another mode, but not for ever.
constexpr int max_nested_changes = 8;

}  // namespace

void Mover::emit(EventId id, Bytes payload) {
  if (world_.rules->name(id).empty()) return;
  if (result_.event_count < max_move_events) result_.events[result_.event_count++] = {id, payload};
}

void Mover::repair_mode() {
  if (static_cast<std::uint32_t>(state_.get(field::stance)) > static_cast<int>(Stance::prone)) {
    state_.set(field::stance, Stance::prone);
    result_.refused = true;
  }
  if (is_known(state_.get(field::mode))) return;
  state_.set(field::mode, mode::falling);
  result_.refused = true;
}

void Mover::set_mode(ModeId mode) {
  const ModeId old = state_.get(field::mode);
  if (mode == old || context_ == Context::exit) return;
  const RuleTables::Mode* next = rules_.find(mode);
  if (next == nullptr || nested_changes_ == max_nested_changes) {
    const bool disabled = next == nullptr && !world_.rules->name(mode).empty();
    if (!disabled) result_.refused = true;
    return;
  }
  state_.set(field::mode, mode);
  if (!is_grounded()) {
    leave_base();
    footing_.floor = {};
  }
  emit(event::mode_changed, bytes_of(ModeChange{old, mode}));
  ++nested_changes_;
  const ModeId outer = std::exchange(previous_mode_, old);
  if (const RuleTables::Mode* last = rules_.find(old)) {
    call(last->exit, Context::exit, &last->builtin.exit);
  }
  call(next->enter, Context::enter, &next->builtin.enter);
  if (--nested_changes_ > 0) previous_mode_ = outer;
}

void Mover::jump(float speed) {
  set_velocity(horizontal(velocity()) + up * speed);
  emit(event::jumped);
  set_mode(mode::falling);
}

// The built-in motions look for water themselves. This does it for a replacement that moves by
// hand.
void Mover::swim_if_deep() {
  const RuleTables::Mode* present = rules_.find(state_.get(field::mode));
  float surface = 0;
  if (context_ == Context::run && present != nullptr && present->replaced &&
      is_swimming_depth(body_.capsule.feet, surface)) {
    set_mode(mode::swimming);
  }
}

void Mover::teleport(const Spawn& to) {
  surefoot::teleport(state_, to);
  footing_ = {};
  frame_ = {};
  emit(event::teleported, bytes_of(to.yaw));
  unused_ = 0;
  motion_over_ = true;
}

void Mover::run_modes() {
  // The slack keeps a tick of exactly two substeps from becoming three by rounding.
  constexpr float slack = 0.999F;
  const float longest = bounded(tuned(field::max_substep), shortest_substep, 1);
  int substeps = std::max(static_cast<int>(tick_time_ / longest + slack), 1);
  const float whole =
      1 / static_cast<float>(std::int64_t{std::max(world_.tick_rate, 1)} * substeps);
  const int iterations = std::clamp(tuned(field::max_iterations), 1, most_iterations);

  // A hook may have teleported the character. The path goes on from where it arrived.
  if (has_places_ && state_.get(field::teleports) != path_.teleports) follow_path();

  float handed_over = 0;
  motion_over_ = false;
  for (int iteration = 1; iteration <= iterations && !motion_over_; ++iteration) {
    substep_ = handed_over;
    if (handed_over < least_time) {
      if (substeps == 0) break;
      substep_ = whole;
      --substeps;
    }
    if (iteration == iterations) substep_ += whole * static_cast<float>(substeps);
    unused_ = substep_;
    later_ = iteration == iterations ? 0 : whole * static_cast<float>(substeps);
    repair_mode();
    const ModeId mode = state_.get(field::mode);
    const RuleTables::Mode& entry = rules_.modes[static_cast<std::size_t>(mode)];
    call(entry.run, Context::run, &entry.builtin.run);
    stick_ = move_stick_;
    handed_over = state_.get(field::mode) != mode ? unused_ : 0;
    if (!has_places_) continue;
    follow_path();
    if (is_in_a_volume()) look_for_ladder();
  }
  unused_ = 0;
}

}  // namespace surefoot::detail
