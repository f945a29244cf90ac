#include <cmath>
#include <thread>

#include "tests/c_api/kit.hpp"

namespace surefoot::c_test {

using CErrors = Kit;

TEST_F(CErrors, ANullHandleIsNamedWithItsFunction) {
  EXPECT_TRUE(fails(sf_server_tick({}, 0), SF_INVALID_HANDLE,
                    "sf_server_tick: the sf_server handle is null"));
}

TEST_F(CErrors, AStaleHandleStaysStaleWhenItsSlotIsReused) {
  const sf_values old = values();
  ok(sf_values_destroy(old));
  const sf_values fresh = values();
  EXPECT_TRUE(fails(sf_set_float(old, SF_FIELD_YAW, 1), SF_INVALID_HANDLE, "has been destroyed"));
  EXPECT_EQ(sf_values_destroy(old), SF_INVALID_HANDLE);
  EXPECT_EQ(sf_set_float(fresh, SF_FIELD_YAW, 1), SF_OK);
}

TEST_F(CErrors, AHandleOfAnotherTypeOrOfNoneIsRefused) {
  EXPECT_TRUE(fails(sf_client_leave({rules.id}), SF_INVALID_HANDLE, "is really an sf_rules"));
  const uint64_t real = values().id;
  ok(sf_values_destroy({real}));
  for (int bit = 0; bit < 64; ++bit) {
    EXPECT_EQ(sf_values_destroy({real ^ uint64_t{1} << bit}), SF_INVALID_HANDLE) << bit;
  }
}

TEST_F(CErrors, AFieldIsReadOnlyAsItsOwnType) {
  const sf_field ammo = add_field("ammo", SF_SCOPE_STATE, SF_TYPE_INT32, 7);
  const sf_values all = values();
  float wrong = -1;
  EXPECT_TRUE(
      fails(sf_get_float(all, ammo, &wrong), SF_WRONG_TYPE, "ammo is an int32, not a float"));
  EXPECT_TRUE(fails(sf_set_vec3(all, ammo, {}), SF_WRONG_TYPE, "not a vec3"));
  EXPECT_EQ(wrong, -1);
  EXPECT_EQ(get(sf_get_int32, all, ammo), 7);
  for (const sf_field unknown : {0, -1, 18, ammo + 1, ammo + 1024, ammo | 0xf << 24}) {
    EXPECT_TRUE(fails(sf_set_int32(all, unknown, 1), SF_INVALID_HANDLE, "names no field"))
        << unknown;
  }
}

TEST_F(CErrors, EachFieldConstantNamesItsField) {
  const std::vector<const char*> names = {
      "position", "velocity",    "mode",      "stance",    "crouch_wish", "last_buttons",
      "base",     "spawn_point", "spawn_yaw", "teleports", "facing_yaw",  "facing_pitch",
      "forward",  "right",       "yaw",       "pitch",     "buttons"};
  for (sf_field field = SF_FIELD_POSITION; field <= SF_FIELD_BUTTONS; ++field) {
    sf_field_info info{};
    const int32_t scope = field < SF_FIELD_FORWARD ? SF_SCOPE_STATE : SF_SCOPE_INPUT;
    ok(sf_rules_find_field(rules, scope, names[field - 1], &info, sizeof info));
    EXPECT_EQ(info.field, field) << names[field - 1];
  }
}

TEST_F(CErrors, ValuesOfOtherRulesAreRefused) {
  sf_rules plain;
  sf_values foreign;
  ok(sf_rules_create(&plain));
  ok(sf_values_create(keep(sf_rules_destroy, plain), &foreign));
  add_field("ammo", SF_SCOPE_STATE, SF_TYPE_INT32);
  EXPECT_TRUE(fails(step(world(), keep(sf_values_destroy, foreign)), SF_MISMATCH, "other fields"));
}

TEST_F(CErrors, AShortBufferGivesTheCountAndIsLeftAlone) {
  const sf_level flat = level();
  std::vector<sf_triangle> triangles(12);
  int32_t count = 0;
  EXPECT_EQ(sf_level_triangles(flat, 0, nullptr, 0, &count), SF_OK);
  EXPECT_EQ(count, 12);
  EXPECT_TRUE(fails(sf_level_triangles(flat, 0, triangles.data(), 11, &count), SF_SHORT_BUFFER,
                    "room for 11, and 12"));
  EXPECT_EQ(triangles[0].a, sf_vec3{});
  EXPECT_EQ(sf_level_triangles(flat, 0, nullptr, 12, &count), SF_INVALID_ARGUMENT);
  EXPECT_EQ(sf_level_triangles(flat, 0, triangles.data(), -1, &count), SF_INVALID_ARGUMENT);
  EXPECT_EQ(sf_level_triangles(flat, 0, triangles.data(), 12, nullptr), SF_INVALID_ARGUMENT);
  EXPECT_EQ(sf_level_triangles(flat, 0, triangles.data(), 12, &count), SF_OK);
  EXPECT_EQ(std::abs(triangles[11].c.x), 100);
}

TEST_F(CErrors, TheDifferencesOfTwoStatesNeedRoomForTheirZero) {
  const sf_field ammo = add_field("ammo", SF_SCOPE_STATE, SF_TYPE_INT32, 7);
  const sf_values spent = values();
  ok(sf_set_int32(spent, ammo, 6));
  std::string text(14, '?');
  int32_t count = 0;
  EXPECT_EQ(sf_values_differences(values(), spent, text.data(), 13, &count), SF_SHORT_BUFFER);
  ok(sf_values_differences(values(), spent, text.data(), count, &count));
  EXPECT_STREQ(text.c_str(), "ammo: 7 and 6");
}

TEST_F(CErrors, ADefinitionMustHaveItsSize) {
  const sf_field_def blank{.name = "ammo"};
  sf_field field = 0;
  EXPECT_TRUE(fails(sf_rules_add_field(rules, &blank, &field), SF_SHORT_BUFFER, "_defaults"));
  EXPECT_TRUE(fails(sf_rules_add_field(rules, nullptr, &field), SF_INVALID_ARGUMENT, "is null"));
  sf_level_info info;
  EXPECT_EQ(sf_level_get_info(level(), &info, 8), SF_SHORT_BUFFER);
}

TEST_F(CErrors, AProgramFromALaterReleaseWorksUntilItSetsANewMember) {
  struct {
    sf_field_def known;
    int64_t later = -1;
  } def;
  ok(sf_field_defaults(&def.known, sizeof def));
  EXPECT_EQ(def.later, 0);
  def.known.name = "ammo";
  def.later = 1;
  sf_field field = 0;
  EXPECT_TRUE(fails(sf_rules_add_field(rules, &def.known, &field), SF_UNSUPPORTED, "too old"));
  def.later = 0;
  EXPECT_EQ(sf_rules_add_field(rules, &def.known, &field), SF_OK);
}

TEST_F(CErrors, AFailedAdditionChangesNothing) {
  int32_t first = 0;
  int32_t second = -7;
  ok(sf_rules_add_event(rules, "bang", &first));
  EXPECT_TRUE(
      fails(sf_rules_add_event(rules, "bang", &second), SF_INVALID_ARGUMENT, "already taken"));
  EXPECT_EQ(sf_rules_add_event(rules, "fizz", nullptr), SF_INVALID_ARGUMENT);
  EXPECT_EQ(second, -7);
  ok(sf_rules_add_event(rules, "fizz", &second));
  EXPECT_EQ(second, first + 1);
}

TEST_F(CErrors, AnInitialValueMustFitItsType) {
  sf_field_def def = defaults(sf_field_defaults);
  def.name = "ammo";
  def.type = SF_TYPE_INT32;
  sf_field field = 0;
  for (const double initial : {0.5, 3e9, std::nan("")}) {
    def.initial = initial;
    EXPECT_TRUE(
        fails(sf_rules_add_field(rules, &def, &field), SF_INVALID_ARGUMENT, "initial value"));
  }
  def.type = SF_TYPE_INT64;
  def.initial = 0;
  def.initial_int64 = INT64_MAX;
  ok(sf_rules_add_field(rules, &def, &field));
  EXPECT_EQ(get(sf_get_int64, values(), field), INT64_MAX);
}

TEST_F(CErrors, AMemberThatDoesNotApplyIsRefused) {
  sf_kind_def coin = defaults(sf_kind_defaults);
  coin.name = "coin";
  int32_t kind = 0;
  ok(sf_rules_add_kind(rules, &coin, &kind));
  const auto refused = [&](const char* words, const std::function<void(sf_field_def&)>& slip) {
    sf_field_def def = defaults(sf_field_defaults);
    def.name = "worth";
    slip(def);
    sf_field field = 0;
    return fails(sf_rules_add_field(rules, &def, &field), SF_INVALID_ARGUMENT, words);
  };
  EXPECT_TRUE(refused("needs a kind", [](auto& def) { def.scope = SF_SCOPE_ENTITY; }));
  EXPECT_TRUE(refused("SF_SCOPE_ENTITY", [&](auto& def) { def.kind = kind; }));
  EXPECT_TRUE(refused("wrong member", [](auto& def) { def.initial_int64 = 5; }));
  EXPECT_TRUE(refused("wrong member", [](auto& def) { def.initial_vec3.y = 5; }));
  for (const int32_t type : {SF_TYPE_INT64, SF_TYPE_VEC3}) {
    EXPECT_TRUE(refused("wrong member", [&](auto& def) {
      def.type = type;
      def.initial = 5;
    }));
  }
  sf_volume_def pad = defaults(sf_volume_defaults);
  pad.name = "pad";
  pad.launch.y = 9;
  EXPECT_TRUE(fails(sf_builder_add_volume(builder, &pad), SF_INVALID_ARGUMENT, "launches"));
}

TEST_F(CErrors, AServerRefusesAFieldOutsideItsRange) {
  sf_field_def def = defaults(sf_field_defaults);
  def.name = "health";
  def.scope = SF_SCOPE_SERVER;
  def.min = 0;
  sf_field health = 0;
  ok(sf_rules_add_field(rules, &def, &health));
  sf_server server{};
  ok(sf_server_create(rules, level(), nullptr, &server));
  keep(sf_server_destroy, server);
  const sf_values start = standing(world());
  sf_character_id id = 0;
  ok(sf_server_spawn(server, start, 0, {}, &id));
  ok(sf_set_float(start, health, -5));
  EXPECT_TRUE(fails(sf_server_set(server, id, start), SF_INVALID_ARGUMENT, "health"));
  EXPECT_TRUE(fails(sf_server_spawn(server, start, 0, {}, &id), SF_INVALID_ARGUMENT, "health"));
}

TEST_F(CErrors, AHookThatUsesAnUndeclaredIdFailsTheMove) {
  on_move([](sf_step it, sf_values) {
    EXPECT_TRUE(fails(sf_step_set_mode(it, 40), SF_INVALID_ARGUMENT, "no mode 40"));
    EXPECT_TRUE(fails(sf_step_spawn(it, 0, {}, {}, nullptr), SF_INVALID_ARGUMENT, "no kind 0"));
    EXPECT_TRUE(fails(sf_step_ignore(it, 0), SF_INVALID_ARGUMENT, "no flag 0"));
    EXPECT_TRUE(fails(sf_step_button(it, SF_FLAG_JUMP | 1024, nullptr, nullptr),
                      SF_INVALID_ARGUMENT, "no flag 1024"));
    ok(sf_step_ignore(it, SF_FLAG_JUMP | SF_FLAG_SPRINT));
    return sf_step_emit(it, 99, nullptr, 0);
  });
  const sf_world flat = world();
  EXPECT_TRUE(fails(step(flat, standing(flat)), SF_CALLBACK_FAILED, "no event 99"));
}

TEST_F(CErrors, APilotThatMakesARequestOfTheWrongSizeFails) {
  Callback<sf_command*> steer{[](sf_command* command) {
    command->requests[command->request_count++] = {SF_REQUEST_PRONE, 4, {}};
    return SF_OK;
  }};
  sf_pilot_def pilot = defaults(sf_pilot_defaults);
  pilot.steer = decltype(steer)::call;
  pilot.user = &steer;
  const sf_world flat = world();
  EXPECT_TRUE(fails(sf_world_simulate(flat, standing(flat), &pilot, 5, nullptr, nullptr),
                    SF_CALLBACK_FAILED, "request prone takes 0"));
}

TEST_F(CErrors, RulesThatAreInUseCannotChange) {
  values();
  int32_t flag = 0;
  EXPECT_TRUE(fails(sf_rules_add_flag(rules, "fire", &flag), SF_WRONG_STATE, "in use"));
}

TEST_F(CErrors, ABadSettingIsNamedAndGivesNoHandle) {
  sf_server_def def = defaults(sf_server_defaults);
  def.tick_rate = 5;
  sf_server server{123};
  EXPECT_TRUE(fails(sf_server_create(rules, level(), &def, &server), SF_INVALID_ARGUMENT,
                    "sf_server_def.tick_rate"));
  EXPECT_EQ(server.id, 0U);
}

TEST_F(CErrors, EachThreadHasItsOwnMessage) {
  sf_fail("ours");
  std::thread([] {
    EXPECT_STREQ(sf_last_error(), "");
    sf_fail("theirs");
  }).join();
  EXPECT_STREQ(sf_last_error(), "ours");
  sf_fail(sf_last_error());
  EXPECT_STREQ(sf_last_error(), "ours");
}

TEST_F(CErrors, ALongMessageIsCutBetweenCharacters) {
  std::string message;
  for (int i = 0; i < 2000; ++i) message += "\xc3\xa9";
  sf_fail(message.c_str());
  EXPECT_EQ(sf_last_error(), message.substr(0, 2046));
}

TEST_F(CErrors, ThreadsMakeAndDestroyObjectsAtOnce) {
  const auto churn = [this](float mark) {
    for (int round = 0; round < 3; ++round) {
      std::vector<sf_values> made(1500);
      for (sf_values& each : made) ok(sf_values_create(rules, &each));
      for (const sf_values each : made) ok(sf_set_float(each, SF_FIELD_YAW, mark));
      for (const sf_values each : made) ASSERT_EQ(get(sf_get_float, each, SF_FIELD_YAW), mark);
      for (const sf_values each : made) ok(sf_values_destroy(each));
    }
  };
  std::thread other(churn, 1.0F);
  churn(2);
  other.join();
}

}  // namespace surefoot::c_test
