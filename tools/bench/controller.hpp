// A character controller under test: ours or a peer's.
#pragma once

#include <memory>
#include <vector>

#include "surefoot/mesh_level.hpp"
#include "surefoot/move.hpp"

namespace surefoot::bench {

/// What every controller is given: fixed triangles, one tuning, and a spawn for each character.
struct Scene {
  World world;
  std::vector<Vec3> spawns;

  const std::vector<Triangle>& triangles() const { return world.level->mesh->triangles; }
  float get(TuningField<float> field) const { return world.tuning->get(field); }
  float dt() const { return 1 / static_cast<float>(world.tick_rate); }
};

/// One tick of input, in the terms of each kind of controller.
struct Intent {
  Input input;
  Vec3 wanted_velocity;
  bool jump = false;
};

struct Footing {
  Vec3 feet;
  bool grounded = false;
};

class Controller {
 public:
  virtual ~Controller() = default;
  /// Moves one character through one tick. Below the kill height it returns to its spawn.
  virtual Footing step(std::size_t character, Tick tick, const Intent& intent) = 0;
};

std::unique_ptr<Controller> make_surefoot(const Scene& scene);
std::unique_ptr<Controller> make_jolt(const Scene& scene);
std::unique_ptr<Controller> make_bullet(const Scene& scene);

/// The peers leave horizontal velocity to the game. This gives them about the pace of our rules.
Vec3 accelerated(const Scene& scene, Vec3 velocity, const Intent& intent, bool grounded);

}  // namespace surefoot::bench
