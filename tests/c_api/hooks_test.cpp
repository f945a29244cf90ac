#include <cmath>
#include <thread>

#include "docs/examples/abilities/dash.hpp"
#include "surefoot/mesh_level.hpp"
#include "tests/c_api/kit.hpp"

namespace surefoot::c_test {

using CHooks = Kit;

TEST_F(CHooks, TheDashGivesTheSameBitsAsInCpp) {
  const sf_field speed = add_field("dash_speed", SF_SCOPE_TUNING, SF_TYPE_FLOAT, 16);
  const sf_field wait = add_field("dash_wait", SF_SCOPE_STATE, SF_TYPE_INT32);
  const auto start = [&](sf_step it, sf_values all) {
    const sf_step_info info = info_of(sf_step_get_info, it);
    if (info.mode > SF_MODE_FALLING || get(sf_get_int32, all, wait) > 0) return sf_step_refuse(it);
    sf_vec3 way = sf_normalized(info.stick);
    if (sf_length(way) == 0) way = sf_look_direction(get(sf_get_float, all, SF_FIELD_YAW), 0);
    const float fast = get(sf_get_float, all, speed);
    ok(sf_set_vec3(all, SF_FIELD_VELOCITY, {way.x * fast, way.y * fast, way.z * fast}));
    return sf_set_int32(all, wait, info.tick_rate);
  };
  sf_action ask{};
  ok(sf_rules_add_request(rules, "dash", 0, HookCall::call, hook(start), &ask.id));
  on_move([&](sf_step, sf_values all) {
    return sf_set_int32(all, wait, std::max(get(sf_get_int32, all, wait) - 1, 0));
  });
  const sf_world in_c = world();
  const sf_values character = standing(in_c);

  Rules cpp_rules;
  const Dash dash(cpp_rules);
  LevelDef def{.name = "flat"};
  add_box(def, {{0, -0.5F, 0}, {200, 1, 200}});
  const Level flat = *make_level(def);
  const Tuning tuning = cpp_rules.initial<Scope::tuning>();
  const WorldState fields;
  const World in_cpp{&cpp_rules, &flat, &tuning, &fields};
  State state = spawn_state(in_cpp, {});
  EXPECT_EQ(info_of(sf_level_get_info, level()).hash, flat.hash);

  int dashes = 0;
  for (int tick = 1; tick <= 400; ++tick) {
    const float yaw = 1.37F * static_cast<float>(tick);
    const float forward = tick % 200 < 100 ? 0.77F : 0;
    const std::size_t asks = tick % 25 == 0;
    ok(sf_set_float(character, SF_FIELD_YAW, yaw));
    ok(sf_set_float(character, SF_FIELD_FORWARD, forward));
    sf_move_result c_result;
    ok(step(in_c, character, &c_result, std::vector(asks, ask)));

    Input input;
    input.set(field::yaw, yaw);
    input.set(field::forward, forward);
    const Request request{dash.request};
    StepResult result;
    surefoot::step(state, {1, quantized(cpp_rules, input), {&request, asks}}, in_cpp, result);

    const Vec3 position = state.get(field::position);
    ASSERT_EQ(get(sf_get_vec3, character, SF_FIELD_POSITION),
              (sf_vec3{position.x, position.y, position.z}))
        << tick;
    ASSERT_EQ(c_result.granted[0] != 0, result.granted[0]) << tick;
    dashes += c_result.granted[0];
  }
  EXPECT_EQ(dashes, 6);
}

TEST_F(CHooks, AModeRunsItsThreeHooksAndLearnsWhatItHit) {
  const sf_box wall{{0, 2, -2}, {10, 4, 1}};
  ok(sf_builder_add_box(builder, &wall, nullptr));
  struct Charge {
    std::string story;
    sf_hit hit{};
  } charge;
  sf_mode_def def = defaults(sf_mode_defaults);
  def.name = "charge";
  def.user = &charge;
  def.enter = [](sf_step it, sf_values, void* user) -> sf_result {
    static_cast<Charge*>(user)->story +=
        "from " + std::to_string(info_of(sf_step_get_info, it).previous_mode);
    return SF_OK;
  };
  def.run = [](sf_step it, sf_values, void* user) -> sf_result {
    sf_hit& hit = static_cast<Charge*>(user)->hit;
    return ok(sf_step_move_by(it, {0, 0, -0.25F}, &hit, sizeof hit)) ? sf_step_jump(it, 3) : SF_OK;
  };
  def.exit = [](sf_step, sf_values, void* user) -> sf_result {
    static_cast<Charge*>(user)->story += ", and out";
    return SF_OK;
  };
  int32_t mode = 0;
  ok(sf_rules_add_mode(rules, &def, &mode));
  sf_action ask{};
  ok(sf_rules_add_request(rules, "charge", 0, HookCall::call,
                          hook([&](sf_step it, sf_values) { return sf_step_set_mode(it, mode); }),
                          &ask.id));
  const sf_world flat = world();
  const sf_values character = standing(flat);

  ok(step(flat, character, nullptr, {ask}));
  EXPECT_EQ(get(sf_get_int32, character, SF_FIELD_MODE), mode);
  for (int i = 0; i < 8; ++i) ok(step(flat, character));
  EXPECT_EQ(charge.story, "from 0, and out");
  EXPECT_NEAR(charge.hit.normal.z, 1, 1e-4);
  EXPECT_EQ(get(sf_get_int32, character, SF_FIELD_MODE), SF_MODE_FALLING);

  int32_t found = 0;
  const char* name = nullptr;
  ok(sf_rules_find(rules, SF_SORT_MODE, "charge", &found));
  ok(sf_rules_name(rules, SF_SORT_MODE, found, &name));
  EXPECT_EQ(found, mode);
  EXPECT_STREQ(name, "charge");
  EXPECT_EQ(sf_rules_find(rules, SF_SORT_EVENT, "charge", &found), SF_NOT_FOUND);
}

TEST_F(CHooks, AReplacedModeCanChangeTuningAndRunTheBuiltInOne) {
  sf_mode_def def = defaults(sf_mode_defaults);
  def.run = HookCall::call;
  def.user = hook([gravity = tuning_field("gravity")](sf_step it, sf_values all) {
    ok(sf_set_float(all, gravity, 6));
    return sf_step_run_builtin(it);
  });
  ok(sf_rules_replace_mode(rules, SF_MODE_FALLING, &def));
  const sf_world flat = world();
  const sf_values character = standing(flat, {0, 10, 0});
  ok(step(flat, character));
  EXPECT_NEAR(get(sf_get_vec3, character, SF_FIELD_VELOCITY).y, -0.1, 1e-5);
}

TEST_F(CHooks, AHookQueriesTheLevelAndIgnoresAButton) {
  int32_t noted = 0;
  ok(sf_rules_add_event(rules, "noted", &noted));
  on_move(
      [&](sf_step it, sf_values) {
        sf_hit hit{};
        EXPECT_EQ(sf_step_raycast(it, {0, 2, 0}, {0, -8, 0}, &hit, sizeof hit), SF_OK);
        EXPECT_NEAR(hit.fraction, 0.25, 1e-3);
        const sf_capsule high{{0, 2, 0}, 0.3F, 1};
        const sf_capsule sunk{{0, -0.4F, 0}, 0.3F, 1};
        EXPECT_EQ(sf_step_sweep(it, &high, {0, -1, 0}, 0, nullptr, 0), SF_NONE);
        EXPECT_EQ(sf_step_sweep(it, &high, {0, -3, 0}, 0, nullptr, 0), SF_OK);
        sf_bool yes = 1;
        ok(sf_step_fits(it, &sunk, &yes));
        EXPECT_FALSE(yes);
        sf_vec3 normal{};
        ok(sf_step_floor_normal(it, &normal));
        EXPECT_EQ(normal, (sf_vec3{0, 1, 0}));
        ok(sf_step_button(it, SF_FLAG_JUMP, nullptr, &yes));
        EXPECT_TRUE(yes);
        ok(sf_step_emit(it, noted, "hi", 2));
        return sf_step_ignore(it, SF_FLAG_JUMP);
      },
      SF_PHASE_BEFORE_BUTTONS);
  const sf_world flat = world();
  const sf_values character = standing(flat);
  ok(sf_set_int32(character, SF_FIELD_BUTTONS, SF_FLAG_JUMP));
  sf_move_result result;
  ok(step(flat, character, &result));
  ASSERT_EQ(result.event_count, 1);
  EXPECT_EQ(result.events[0].id, noted);
  EXPECT_EQ(std::string(result.events[0].bytes, result.events[0].bytes + result.events[0].size),
            "hi");
}

TEST_F(CHooks, AHookCannotChangeInputOrReadServerFields) {
  const sf_field health = add_field("health", SF_SCOPE_SERVER, SF_TYPE_INT32);
  on_move([&](sf_step, sf_values all) {
    int32_t value = 0;
    EXPECT_TRUE(fails(sf_get_int32(all, health, &value), SF_WRONG_TYPE, "no server fields"));
    EXPECT_TRUE(fails(sf_values_destroy(all), SF_WRONG_STATE, "lent"));
    return sf_set_float(all, SF_FIELD_YAW, 1);
  });
  const sf_world flat = world();
  EXPECT_TRUE(fails(step(flat, standing(flat)), SF_CALLBACK_FAILED,
                    "a hook failed: sf_set_float: the input fields are read-only"));
}

TEST_F(CHooks, AFailedRequestIsUndoneAndTheMoveGoesOn) {
  const sf_field ammo = add_field("ammo", SF_SCOPE_STATE, SF_TYPE_INT32, 5);
  sf_action ask{};
  const auto fire = [&](sf_step, sf_values all) {
    ok(sf_set_int32(all, ammo, 4));
    return sf_fail("the gun jammed");
  };
  ok(sf_rules_add_request(rules, "fire", 0, HookCall::call, hook(fire), &ask.id));
  on_move([](sf_step, sf_values) { return -42; });
  const sf_world flat = world();
  const sf_values character = standing(flat, {0, 10, 0});
  EXPECT_TRUE(fails(step(flat, character, nullptr, {ask}), SF_CALLBACK_FAILED,
                    "sf_world_step: a hook of the request fire failed: the gun jammed"));
  EXPECT_EQ(get(sf_get_int32, character, ammo), 5);
  EXPECT_LT(get(sf_get_vec3, character, SF_FIELD_POSITION).y, 10);
  EXPECT_TRUE(fails(step(flat, character), SF_CALLBACK_FAILED, "a hook failed: it returned -42"));
}

TEST_F(CHooks, WhatIsLentEndsWithTheHookAndStaysOnItsThread) {
  sf_step kept_step{};
  sf_values kept_values{};
  on_move([&](sf_step it, sf_values all) {
    EXPECT_EQ(sf_step_jump(kept_step, 1), SF_INVALID_HANDLE);
    std::thread([&] { EXPECT_EQ(sf_step_jump(it, 1), SF_INVALID_HANDLE); }).join();
    kept_step = it;
    kept_values = all;
    return SF_OK;
  });
  const sf_world flat = world();
  for (int i = 0; i < 2; ++i) ok(step(flat, standing(flat)));
  EXPECT_TRUE(fails(sf_step_jump(kept_step, 1), SF_INVALID_HANDLE, "has returned"));
  EXPECT_EQ(sf_set_int32(kept_values, SF_FIELD_MODE, 1), SF_INVALID_HANDLE);
}

TEST_F(CHooks, AHookThatDestroysWhatIsRunningItDoesNoHarm) {
  sf_world flat{};
  sf_values character{};
  on_move([&](sf_step, sf_values) {
    EXPECT_TRUE(fails(sf_world_destroy(flat), SF_NOT_ALLOWED, "in the middle of a call"));
    ok(sf_rules_destroy(rules));
    return sf_values_destroy(character);
  });
  flat = world();
  character = standing(flat);
  EXPECT_TRUE(fails(step(flat, character), SF_INVALID_HANDLE, "sf_values"));
}

TEST_F(CHooks, APilotSteersAScriptAndAnObserverSeesEachMove) {
  const sf_world flat = world();
  const sf_values character = standing(flat);
  Callback<sf_command*> steer{[](sf_command* command) {
    EXPECT_EQ(get(sf_get_float, command->values, SF_FIELD_FORWARD), 1);
    command->last = command->tick == 30;
    return sf_set_float(command->values, SF_FIELD_YAW, 90);
  }};
  int moves = 0;
  Callback<const sf_change*> observer{[&](const sf_change* change) {
    moves +=
        change->kind == SF_CHANGE_MOVED && get(sf_get_float, change->values, SF_FIELD_YAW) == 90;
    return SF_OK;
  }};
  sf_pilot_def pilot = defaults(sf_pilot_defaults);
  pilot.script = "0 move 1 0";
  pilot.steer = decltype(steer)::call;
  pilot.user = &steer;
  ok(sf_world_simulate(flat, character, &pilot, 100, decltype(observer)::call, &observer));
  EXPECT_EQ(moves, 30);
  EXPECT_LT(get(sf_get_vec3, character, SF_FIELD_POSITION).x, -1);

  steer.body = [](sf_command* command) {
    command->request_count = 5;
    return SF_OK;
  };
  EXPECT_TRUE(fails(sf_world_simulate(flat, character, &pilot, 100, nullptr, nullptr),
                    SF_CALLBACK_FAILED, "at most 4 requests"));
  pilot.script = "0 fly";
  EXPECT_LT(sf_world_simulate(flat, character, &pilot, 100, nullptr, nullptr), 0);
}

}  // namespace surefoot::c_test
