#include <algorithm>
#include <cstdio>
#include <surefoot/mesh_level.hpp>
#include <surefoot/rig.hpp>

#include "launcher.hpp"

using namespace std::chrono_literals;

/// How high the server has seen the player rise.
double peak(const Player& player) {
  float highest = 0;
  for (const State& state : player.server_trace()) {
    highest = std::max(highest, state.get(field::position).y);
  }
  return highest;
}

int main() {
  Game game;
  const Launcher launcher(game.rules);
  LevelDef yard{.name = "yard", .spawns = {{{0, 0, 0}}, {{1, 0, 0}}}};
  add_box(yard, {.center = {0, -0.5F, 0}, .size = {100, 1, 100}});
  game.level = *make_level(yard);

  Rig rig(game, Link{.rtt = 150ms, .loss = 0.1});
  Player& shooter = rig.join();
  Player& bystander = rig.join();
  rig.run(3s);  // connect and spawn

  // Looks straight down, and holds these buttons for a moment.
  const auto tap = [&](std::initializer_list<Flag> buttons) {
    Input input = game.rules.initial<Scope::input>();
    input.set(field::pitch, -90);
    shooter.on_frame([&](Time now) { shooter.client().input(now, input); });
    for (const bool down : {true, false}) {
      for (const Flag button : buttons) hold(input, button, down);
      rig.run(down ? 100ms : 4s);
    }
    shooter.on_frame({});
  };

  tap({flag::jump});
  std::printf("a jump: %.1f m\n", peak(shooter));
  tap({flag::jump, launcher.fire});
  std::printf("a rocket jump: %.1f m\n", peak(shooter));
  std::printf("the bystander is thrown %.1f m high\n", peak(bystander));

  const auto corrections = shooter.stats().corrections + bystander.stats().corrections;
  std::printf("corrections: %d\n", static_cast<int>(corrections));
  return corrections == 0 ? 0 : 1;
}
