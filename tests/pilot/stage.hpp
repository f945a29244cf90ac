// A world for pilots to play in.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "surefoot/mesh_level.hpp"
#include "surefoot/script.hpp"

namespace surefoot {

/// A square floor whose top is at height 0, with a spawn in the middle.
inline LevelDef square_floor(float side) {
  LevelDef def{.spawns = {Spawn{}}};
  add_box(def, {{0, -0.5F, 0}, {side, 1, side}});
  return def;
}

/// That floor with a wall along each edge.
inline LevelDef square_room(float side) {
  LevelDef def = square_floor(side);
  for (const float edge : {-side / 2 - 0.5F, side / 2 + 0.5F}) {
    add_box(def, {{edge, 3, 0}, {1, 6, side}});
    add_box(def, {{0, 3, edge}, {side, 6, 1}});
  }
  return def;
}

struct PlayedMove {
  Input input;
  std::vector<Request> requests;
  State state;
};

struct Stage {
  explicit Stage(LevelDef def = square_floor(200), const Rules& game = Rules())
      : rules(game), level(*make_level(std::move(def))) {}

  World world() const { return {&rules, &level, &tuning, &world_state, tick_rate}; }

  /// Element 0 is tick 1.
  std::vector<PlayedMove> play(const Pilot& pilot, Tick max_ticks, const Spawn& spawn) const {
    std::vector<PlayedMove> moves;
    simulate(world(), spawn_state(world(), spawn), pilot, max_ticks, [&](const Change& change) {
      const Move& move = *change.move;
      moves.push_back({move.input, {move.requests.begin(), move.requests.end()}, *change.state});
    });
    return moves;
  }

  std::vector<PlayedMove> play(Name text, Tick max_ticks = 10'000, const Spawn& spawn = {}) const {
    const Result<Script> script = Script::parse(text, "script", rules);
    EXPECT_EQ(script.status().message(), "");
    return play(script->play(), max_ticks, spawn);
  }

  Rules rules;
  Level level;
  Tuning tuning = rules.initial<Scope::tuning>();
  WorldState world_state = rules.initial<Scope::world>();
  int tick_rate = 60;
};

}  // namespace surefoot
