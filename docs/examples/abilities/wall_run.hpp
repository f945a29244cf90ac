// A wall run: sprint and jump beside a wall to run along it, and jump again to kick off.
#pragma once

#include <surefoot/step.hpp>

class WallRun {
 public:
  explicit WallRun(surefoot::Rules& rules) {
    using namespace surefoot;
    duration = rules.add<float, Scope::tuning>({.name = "wall_run_time", .min = 0}, 1.5F);
    spent_ = rules.add<float, Scope::state>({.name = "wall_run_spent"});
    // Shown, so that other players can lean the character the right way.
    wall = rules.add<Vec3, Scope::state>({.name = "wall_normal", .shown = true});
    running = rules.add_mode({.name = "wall_run",
                              .run = hook<&WallRun::run>(this),
                              .exit = hook<&WallRun::leave>(this)});
    rules.add_hook(Phase::before_mode, hook<&WallRun::decide>(this));
  }
  // The rules point at this object, so it must stay where it is and outlive them.
  WallRun(const WallRun&) = delete;
  WallRun& operator=(const WallRun&) = delete;

  surefoot::TuningField<float> duration;      ///< Seconds on walls between two landings.
  surefoot::StateField<surefoot::Vec3> wall;  ///< The wall's normal, or zero.
  surefoot::ModeId running{};

 private:
  using Step = surefoot::Step;
  using Vec3 = surefoot::Vec3;
  static constexpr float reach = 0.25F;     // m
  static constexpr float least_speed = 4;   // m/s along the wall
  static constexpr float fastest_rise = 2;  // m/s; above it, the jump is still worth more
  static constexpr float kick_speed = 5;    // m/s away from the wall

  void decide(Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    const Vec3 velocity = state.get(field::velocity);
    if (step.grounded()) {
      state.set(spent_, 0);
    } else if (step.mode() == running && step.pressed(flag::jump)) {
      const Vec3 kick =
          state.get(wall) * kick_speed + Vec3{0, step.tuning().get(field::jump_speed), 0};
      state.set(field::velocity, velocity + kick);
      step.emit(event::jumped);
      step.set_mode(mode::falling);
    } else if (step.mode() == mode::falling && velocity.y < fastest_rise) {
      const Vec3 side = normalized(cross(velocity, {0, 1, 0}));
      if (cling(step, side) || cling(step, -side)) step.set_mode(running);
    }
  }

  // Finds a wall in this direction, and turns the velocity along it.
  bool cling(Step& step, Vec3 toward) const {
    using namespace surefoot;
    State& state = step.state();
    if (!step.held(flag::sprint) || state.get(spent_) >= step.tuning().get(duration)) return false;
    Hit hit;
    if (!step.sweep({step.capsule(), toward * reach}, hit)) return false;
    if (hit.body != BodyId{} || std::abs(hit.normal.y) > 0.2F) return false;

    const Vec3 normal = normalized(horizontal(hit.normal));
    const Vec3 velocity = horizontal(state.get(field::velocity));
    const Vec3 along = velocity - normal * dot(velocity, normal);
    if (length(along) < least_speed || dot(step.stick(), along) <= 0) return false;
    state.set(wall, normal);
    state.set(field::velocity, along);
    return true;
  }

  void run(Step& step) const {
    using namespace surefoot;
    State& state = step.state();
    // Changing mode before moving hands the whole substep to the new one.
    if (!cling(step, -state.get(wall))) return step.set_mode(mode::falling);
    state.set(spent_, state.get(spent_) + step.dt());
    if (!step.move_by(state.get(field::velocity) * step.dt())) step.set_mode(mode::falling);
  }

  void leave(Step& step) const { step.state().set(wall, {}); }

  surefoot::StateField<float> spent_;
};
