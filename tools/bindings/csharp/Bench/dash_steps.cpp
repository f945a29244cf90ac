// The benchmark's C++ side: the same moves as in Runner.cs, with no C API between.
#include "dash.hpp"
#include "surefoot/mesh_level.hpp"

using namespace surefoot;

namespace {

class Runner {
 public:
  explicit Runner(bool with_dash) {
    if (with_dash) dash_.emplace(rules_);
    tuning_ = rules_.initial<Scope::tuning>();
  }

  Vec3 run(Tick moves) const {
    const World world{&rules_, &level_, &tuning_, &doors_};
    State state = spawn_state(world, level_.spawns[0]);
    Input input = rules_.initial<Scope::input>();
    input.set(field::forward, 1);
    const Request request{dash_ ? dash_->request : RequestId{}};
    StepResult result;
    for (Tick tick = 1; tick <= moves; ++tick) {
      input.set(field::yaw, static_cast<float>(3 * tick % 360));
      const std::size_t requests = dash_ && tick % 60 == 0 ? 1 : 0;
      step(state, {tick, quantized(rules_, input), {&request, requests}}, world, result);
    }
    return state.get(field::position);
  }

 private:
  Rules rules_;
  std::optional<Dash> dash_;
  Level level_ = *make_level(builtin_course());
  Tuning tuning_;
  WorldState doors_;
};

}  // namespace

extern "C" __attribute__((visibility("default"))) void dash_steps(int with_dash, int moves,
                                                                  Vec3* end) {
  static const Runner plain(false);
  static const Runner dashing(true);
  *end = (with_dash != 0 ? dashing : plain).run(moves);
}
