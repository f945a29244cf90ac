// Changing modes, and sharing a tick's time among them.
#include <utility>

#include "shared/src/movement/mover.hpp"

namespace surefoot::detail {
namespace {

// Enter hooks may choose another mode, but not for ever.
constexpr int max_nested_changes = 8;

}  // namespace

void Mover::emit(EventId id, Bytes payload) {
  if (static_cast<std::size_t>(id) >= rules_.events.size()) return;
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
  if (!is_known(mode) || nested_changes_ == max_nested_changes) {
    result_.refused = true;
    return;
  }
  state_.set(field::mode, mode);
  if (!is_grounded()) {
    leave_base();
    known_.floor = {};
  }
  emit(event::mode_changed, bytes_of(ModeChange{old, mode}));
  ++nested_changes_;
  const ModeId outer = std::exchange(previous_mode_, old);
  if (is_known(old)) call(rules_.modes[static_cast<std::size_t>(old)].exit, Context::exit);
  call(rules_.modes[static_cast<std::size_t>(mode)].enter, Context::enter);
  if (--nested_changes_ > 0) previous_mode_ = outer;
}

void Mover::teleport(const Spawn& to) {
  surefoot::teleport(state_, to);
  known_ = {};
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
    repair_mode();
    const ModeId mode = state_.get(field::mode);
    call(rules_.modes[static_cast<std::size_t>(mode)].run, Context::run);
    stick_ = move_stick_;
    handed_over = state_.get(field::mode) != mode ? unused_ : 0;
  }
  unused_ = 0;
}

}  // namespace surefoot::detail
