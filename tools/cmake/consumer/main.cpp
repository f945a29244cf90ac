// Walks for a second with surefoot::movement alone.
#include <cstdio>
#include <surefoot/mesh_level.hpp>
#include <surefoot/move.hpp>

int main() {
  using namespace surefoot;
  const Rules rules;
  LevelDef def;
  add_box(def, {.center = {0, -0.5F, 0}, .size = {40, 1, 40}});
  const Result<Level> level = make_level(def);
  const Tuning tuning = rules.initial<Scope::tuning>();
  const WorldState world_state = rules.initial<Scope::world>();
  const World world{&rules, &*level, &tuning, &world_state};

  State state = spawn_state(world, {});
  Move move;
  move.input.set(field::forward, 1);
  StepResult result;
  for (move.tick = 1; move.tick <= 60; ++move.tick) step(state, move, world, result);
  const float distance = -state.get(field::position).z;
  std::printf("walked %.3f m\n", distance);
  return std::abs(distance - 4.208F) < 0.002F ? 0 : 1;
}
