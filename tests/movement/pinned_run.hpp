// A long seeded run through every mode, as one number that every build must agree on.
#pragma once

#include <array>

#include "shared/src/core/random.hpp"
#include "shared/src/core/words.hpp"
#include "shared/src/sim/held_buttons.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot::test {

/// It changes with any change to trajectories, and then so must the protocol's version.
inline constexpr std::uint64_t pinned_hash = 0x629ed68ff87be6d9;
inline constexpr Tick pinned_ticks = 7200;

/// Runs about at random, with taps and holds of crouch, jumps and pauses.
class Wanderer {
 public:
  explicit Wanderer(std::uint64_t seed) : random_(seed) {}

  Input next(const Rules& rules) {
    constexpr int spell = 90;
    const int beat = ticks_++ % spell;
    if (beat == 0) {
      yaw_ = random_.between(-180, 180);
      turn_ = random_.between(-0.7F, 0.7F);
      pitch_ = random_.between(-60, 60);
      right_ = static_cast<float>(random_.below(3) - 1);
      trick_ = random_.below(7);
    }
    const bool dive = trick_ == 2 && beat > 42 && beat < 58;
    const bool double_tap = (trick_ == 1 || trick_ == 2) && (beat == 40 || beat == 42);
    const bool crouch = trick_ == 3 && beat == 10;
    const bool rise = (trick_ == 2 || trick_ == 3) && beat == 85;
    const bool pause = trick_ == 4 && beat > 50;
    Input input;
    input.set(field::forward, pause ? 0 : 1);
    input.set(field::right, pause ? 0 : right_);
    input.set(field::yaw, yaw_ += turn_);
    input.set(field::pitch, pitch_);
    hold(input, flag::sprint);
    hold(input, flag::crouch, dive || double_tap || crouch || rise);
    hold(input, flag::jump, trick_ == 5 && beat % 30 == 20);
    return quantized(rules, input);
  }

 private:
  detail::Random random_;
  int ticks_ = 0;
  int trick_ = 0;
  float yaw_ = 0, turn_ = 0, pitch_ = 0, right_ = 0;
};

struct PinnedRun {
  std::uint64_t hash = 0;
  std::array<int, 5> mode_ticks{};
  int riding_ticks = 0;
  int pushed_ticks = 0;
};

/// The built-in course, with a heap of crooked triangles in one corner.
inline Level pinned_level() {
  LevelDef def = builtin_course();
  detail::Random random(7);
  for (int i = 0; i < 60; ++i) {
    const Vec3 center{random.between(6, 20), random.between(0, 0.6F), random.between(-14, -9)};
    const auto corner = [&] {
      return center +
             Vec3{random.between(-1, 1), random.between(-0.6F, 0.6F), random.between(-1, 1)};
    };
    def.triangles.push_back({corner(), corner(), corner()});
  }
  return *make_level(def);
}

/// Eight characters for two minutes each. Half of them have the ledge guard on.
inline PinnedRun pinned_run(const Level& level = pinned_level(), Tick ticks = pinned_ticks) {
  constexpr std::size_t count = 8;
  const Rules rules;
  const WorldState doors;
  std::array tunings{rules.initial<Scope::tuning>(), rules.initial<Scope::tuning>()};
  tunings[1].set(field::walk_off_ledges_low, false);
  const auto world_of = [&](std::size_t i) {
    return World{&rules, &level, &tunings[i % 2], &doors};
  };

  std::vector<Wanderer> wanderers;
  std::array<State, count> states;
  std::array<detail::HeldButtons, count> held_buttons;
  for (std::size_t i = 0; i < count; ++i) {
    wanderers.emplace_back(i);
    states[i] = spawn_state(world_of(i), level.spawns[i / 2 * 7]);
  }
  PinnedRun run{level.hash};
  StepResult result;
  for (Tick tick = 1; tick <= ticks; ++tick) {
    for (std::size_t i = 0; i < count; ++i) {
      const World world = world_of(i);
      std::array<Contact, count - 1> contacts;
      for (std::size_t j = 1; j < count; ++j) {
        contacts[j - 1] = {capsule_of(states[(i + j) % count], tunings[0]), {1, 0, 0}};
      }
      const Request prone{request::prone};
      Move move{tick, wanderers[i].next(rules), {}, contacts};
      held_buttons[i].update(move.input, world, [&](const Request&) {
        move.requests = {&prone, 1};
      });
      step(states[i], move, world, result);
      // A fixed number of words, so that a block can grow without changing the hash.
      for (const auto word : std::span(detail::Words::of(states[i])).first(64)) {
        run.hash = detail::mix(run.hash + word);
      }
      ++run.mode_ticks[static_cast<std::size_t>(states[i].get(field::mode))];
      run.riding_ticks += states[i].get(field::base) != BodyId{} ? 1 : 0;
      run.pushed_ticks += result.pushed ? 1 : 0;
    }
  }
  return run;
}

}  // namespace surefoot::test
