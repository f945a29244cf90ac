#include "parkour.hpp"

#include <random>
#include <surefoot/mesh_level.hpp>

using namespace surefoot;

Game Parkour::game() const {
  LevelDef yard{.name = "yard"};
  add_box(yard, {{0, -0.5F, 0}, {42, 1, 42}});
  for (const float side : {-1.0F, 1.0F}) {
    add_box(yard, {{20.5F * side, 8, 0}, {1, 16, 42}});
    add_box(yard, {{0, 8, 20.5F * side}, {42, 16, 1}});
    // Too high to jump onto, but not to mantle.
    add_box(yard, {{10 * side, 1.25F, 0}, {6, 2.5F, 16}});
    add_box(yard, {{0, 1.25F, 12 * side}, {10, 2.5F, 4}});
    yard.spawns.push_back({{3 * side, 0, 0}, 90 * side});
    yard.spawns.push_back({{0, 0, 3 * side}, 90 + 90 * side});
  }
  return {.name = "parkour", .rules = rules, .level = *make_level(yard, rules)};
}

Pilot Parkour::bot(std::uint64_t seed) const {
  // A pilot runs once for each move, on the client alone, so it may keep any state it likes.
  return [this, random = std::mt19937_64(seed)](const World& world, Tick, const State& state,
                                                Command& command) mutable {
    const auto about_every = [&](int tenths) {
      return random() % static_cast<std::uint64_t>(tenths * world.tick_rate / 10) == 0;
    };
    Input& input = command.input;
    input.set(field::forward, 1);
    hold(input, flag::sprint);
    const bool slow = length(state.get(field::velocity)) < 2;
    if (about_every(slow ? 8 : 25)) {
      // Half of the time it heads for the middle, so that the blocks are in its way.
      const Vec3 at = state.get(field::position);
      const float inward = std::atan2(at.x, at.z) * 57.3F;
      input.set(field::yaw, random() % 2 == 0 ? inward : static_cast<float>(random() % 360));
    }
    if (about_every(held(input, flag::jump) ? 6 : 8)) {
      hold(input, flag::jump, !held(input, flag::jump));
    }
    if (about_every(30)) command.request(dash.request);
  };
}
