// A character that makes the changes a session would, with no session.
#pragma once

#include "surefoot/mesh_level.hpp"
#include "surefoot/session.hpp"

namespace surefoot {

inline Level yard(float width = 60) {
  LevelDef def{.name = "yard", .spawns = {{}}};
  add_box(def, {{0, -0.5F, 0}, {width, 1, width}});
  return *make_level(def);
}

struct Actor {
  Actor(Observer to, std::uint32_t id, const Rules& game = Rules(), Level place = yard())
      : observer(std::move(to)), character{id}, rules(game), level(std::move(place)) {
    state = spawn_state(world(), {});
    tell(Change::Kind::spawned);
  }

  World world() const { return {&rules, &level, &tuning, &world_state, 60, bodies}; }

  void tell(Change::Kind kind, const Move* move = nullptr, const State* before = nullptr,
            Causes causes = {}, float distance = 0) {
    observer({kind, character, ClientId{1}, tick, world(), &state, move, before, causes, nullptr,
              distance, values});
  }

  /// Runs in a circle, jumping now and then.
  void run(int ticks, Move move = {}, Change::Kind kind = Change::Kind::moved) {
    for (int i = 0; i < ticks; ++i) {
      move.tick = ++tick;
      move.input.set(field::forward, 1);
      move.input.set(field::yaw, static_cast<float>(tick));
      hold(move.input, flag::jump, tick % 70 == 0);
      move.input = quantized(rules, move.input);
      step(state, move, world(), result);
      states.push_back(state);
      tell(kind, &move);
    }
  }

  void correct(Vec3 velocity, Causes causes, float distance = 0) {
    const State before = state;
    state.set(field::velocity, velocity);
    tell(Change::Kind::corrected, nullptr, &before, causes, distance);
  }

  Observer observer;
  CharacterId character;
  Rules rules;
  Level level;
  Tuning tuning = rules.initial<Scope::tuning>();
  WorldState world_state = rules.initial<Scope::world>();
  const Bodies* bodies = nullptr;
  const ServerValues* values = nullptr;
  Tick tick = 0;
  State state;
  StepResult result;
  std::vector<State> states;  // after each move
};

}  // namespace surefoot
