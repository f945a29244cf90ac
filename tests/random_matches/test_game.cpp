#include "tests/random_matches/test_game.hpp"

#include <string>

#include "surefoot/mesh_level.hpp"
#include "surefoot/step.hpp"

namespace surefoot::random_match {

TestGame::TestGame(int axis_count, bool armed) {
  for (std::size_t i = 0; i < shot_kinds; ++i) {
    shots[i] = rules.add_request("shot" + std::to_string(i), sizeof(std::uint32_t),
                                 hook<&TestGame::shoot>(this));
  }
  fired = rules.add_event("fired");
  pressed = rules.add_event("pressed");
  buttons = {flag::jump, flag::crouch, rules.add_flag("use")};
  throttle = rules.add<float, Scope::input>({.name = "throttle", .release_when_filled = true});
  for (int i = 0; i < axis_count; ++i)
    axes.push_back(rules.add<float, Scope::input>({"axis" + std::to_string(i)}));
  stunned = rules.add<bool, Scope::state>({"stunned"});
  tall = rules.add<bool, Scope::state>({"tall"});
  stand_height = rules.add<float, Scope::state>({.name = "used_height", .shown = true});
  input_sum = rules.add<float, Scope::state>({"input_sum"});
  ferry_start = rules.add<std::int64_t, Scope::world>({"ferry_start"});
  shown_tick = rules.add<Tick, Scope::server>({.name = "shown_tick", .shown = true});
  private_tick = rules.add<Tick, Scope::server>({"private_tick"});
  for (const EventId shown : {fired, pressed, event::landed}) rules.show(shown);
  marks = rules.add<std::int32_t, Scope::state>({"marks"});
  mark = rules.add_effect("mark", sizeof(std::int32_t), hook<&TestGame::add_mark>(this));
  classes[1].set(field::stand_height, 2.2F);
  classes[1].set(field::sprint_speed, 6);
  classes[2].set(field::stand_height, 1.4F);
  classes[2].set(field::radius, 0.25F);
  classes[2].set(field::sprint_speed, 10);
  rules.add_hook(Phase::before_buttons, hook<&TestGame::before_buttons>(this));
  if (armed) arsenal.emplace(rules);
  levels = {make_yard("yard", 0.3F), make_yard("dock", 0.9F)};
}

std::optional<std::size_t> TestGame::shot_index(RequestId kind) const {
  if (kind < shots.front() || kind > shots.back()) return std::nullopt;
  return static_cast<std::size_t>(kind) - static_cast<std::size_t>(shots.front());
}

void TestGame::shoot(Step& step) const {
  const auto number = from_bytes<std::uint32_t>(step.payload());
  // First, so that a refusal has a spawn or a hit to undo.
  if (arsenal) arsenal->fire(step, number);
  if (number % 7 == 0) return step.refuse();
  step.emit(fired, step.payload());
}

void TestGame::add_mark(Step& step) const {
  State& state = step.state();
  state.set(marks, (31 * state.get(marks) + from_bytes<std::int32_t>(step.payload())) % 1'000'003);
}

void TestGame::before_buttons(Step& step) const {
  State& state = step.state();
  for (const Flag button : buttons) {
    if (step.pressed(button)) step.emit(pressed, bytes_of(button));
  }
  if (state.get(stunned)) {
    step.ignore(flag::jump);
    step.ignore(flag::crouch);
  }
  if (state.get(tall)) step.tuning().set(field::stand_height, 2.4F);
  state.set(stand_height, step.tuning().get(field::stand_height));
  float sum = step.input().get(throttle);
  for (const auto axis : axes) sum += step.input().get(axis);
  state.set(input_sum, sum);
}

// Walled and small, so that players meet. The deck never stops; the ferry waits for a world field.
Level TestGame::make_yard(const char* name, float ledge_height) const {
  constexpr float width = 2 * half_width;
  LevelDef def{.name = name, .spawns = {Spawn{}}};
  add_box(def, {{0, -0.5F, 0}, {width + 2, 1, width + 2}});
  for (const float side : {-half_width - 0.5F, half_width + 0.5F}) {
    add_box(def, {{side, 15, 0}, {1, 30, width}});
    add_box(def, {{0, 15, side}, {width, 30, 1}});
  }
  add_box(def, {{7, ledge_height / 2, 0}, {4, ledge_height, 2}});
  def.platforms = {{{4, 0.3F, 4}, {{-5, 0.15F, -5}, {5, 0.15F, -5}}, 5, 20},
                   {{6, 0.3F, 6}, {{-3, 0.15F, 3}, {3, 0.15F, 5}}, 6, 0, "ferry_start"}};
  return *make_level(def, rules);
}

}  // namespace surefoot::random_match
