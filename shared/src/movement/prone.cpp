// Crawling, and the request for it. Like a game's own mode, it uses nothing but `Step`.
#include "shared/src/movement/builtins.hpp"
#include "surefoot/step.hpp"

namespace surefoot::detail {
namespace {

void enter_prone(Step& step) {
  State& state = step.state();
  state.set(field::crouch_wish, true);
  if (step.previous_mode() != mode::slide) return;
  const Vec3 velocity = horizontal(state.get(field::velocity));
  const float impulse = step.tuning().get(field::prone_slide_impulse);
  state.set(field::velocity, velocity + normalized(velocity) * impulse);
}

void crawl(Step& step) {
  const Tuning& tuning = step.tuning();
  step.move_on_ground(tuning.get(field::prone_speed), tuning.get(field::ground_friction),
                      tuning.get(field::prone_braking));
}

void on_request(Step& step) {
  const bool low = step.state().get(field::stance) != Stance::stand;
  const ModeId before = step.mode();
  if (before == mode::slide || (before == mode::walking && low)) step.set_mode(mode::prone);
  if (step.mode() == before) step.refuse();
}

void end_prone_if_wished(Step& step) {
  if (step.mode() != mode::prone || step.state().get(field::crouch_wish)) return;
  Capsule crouched = step.capsule();
  crouched.height = step.tuning().get(field::crouch_height);
  if (step.fits(crouched)) step.set_mode(mode::walking);
}

}  // namespace

void add_prone(Rules& rules) {
  rules.add_mode({"prone", true, plain_hook<enter_prone>(), plain_hook<crawl>()});
  rules.add_request("prone", 0, plain_hook<on_request>());
  rules.request_on_hold(flag::crouch, field::prone_hold_time, request::prone);
  rules.add_hook(Phase::after_requests, plain_hook<end_prone_if_wished>());
}

}  // namespace surefoot::detail
