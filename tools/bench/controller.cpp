#include "tools/bench/controller.hpp"

namespace surefoot::bench {
namespace {

class SurefootController final : public Controller {
 public:
  explicit SurefootController(const Scene& scene) : world_(scene.world) {
    for (const Vec3 spawn : scene.spawns) states_.push_back(spawn_state(world_, {spawn}));
  }

  Footing step(std::size_t character, Tick tick, const Intent& intent) override {
    State& state = states_[character];
    surefoot::step(state, {.tick = tick, .input = intent.input}, world_, result_);
    return {state.get(field::position), state.get(field::mode) == mode::walking};
  }

 private:
  World world_;
  std::vector<State> states_;
  StepResult result_;
};

}  // namespace

std::unique_ptr<Controller> make_surefoot(const Scene& scene) {
  return std::make_unique<SurefootController>(scene);
}

Vec3 accelerated(const Scene& scene, Vec3 velocity, const Intent& intent, bool grounded) {
  const float control = grounded ? 1 : scene.get(field::air_control);
  const float most = scene.get(field::acceleration) * control * scene.dt();
  const Vec3 change = intent.wanted_velocity - velocity;
  return length(change) <= most ? intent.wanted_velocity : velocity + normalized(change) * most;
}

}  // namespace surefoot::bench
