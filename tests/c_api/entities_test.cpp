#include <array>

#include "tests/c_api/kit.hpp"

namespace surefoot::c_test {

/// Rockets fly along +X, and launch whoever is near the blast.
class CEntities : public MatchKit {
 protected:
  CEntities() {
    team = add_field("team", SF_SCOPE_STATE, SF_TYPE_INT32, 3, true);
    ok(sf_rules_add_event(rules, "exploded", &exploded));
    sf_kind_def def = defaults(sf_kind_defaults);
    def.name = "rocket";
    def.run = HookCall::call;
    def.user = hook([this](sf_step it, sf_values all) { return fly(it, all); });
    ok(sf_rules_add_kind(rules, &def, &rocket));
    power = add_field("power", SF_SCOPE_ENTITY, SF_TYPE_FLOAT, 1, false, rocket);
    def = defaults(sf_kind_defaults);
    def.name = "coin";
    ok(sf_rules_add_kind(rules, &def, &coin));
    worth = add_field("worth", SF_SCOPE_ENTITY, SF_TYPE_FLOAT, 5, true, coin);
    ok(sf_rules_add_request(rules, "fire", 0, HookCall::call,
                            hook([this](sf_step it, sf_values) { return shoot(it); }), &fire));
  }

  sf_result shoot(sf_step it) const {
    sf_vec3 muzzle = info_of(sf_step_get_info, it).capsule.feet;
    muzzle.y += 1;
    sf_values fields{};
    ok(sf_step_spawn(it, rocket, muzzle, {20, 0, 0}, &fields));
    ok(sf_set_float(fields, power, 9));
    EXPECT_TRUE(fails(sf_set_float(fields, worth, 1), SF_WRONG_TYPE, "rocket, not coin"));
    EXPECT_TRUE(fails(sf_step_remove(it), SF_WRONG_STATE, "for an entity's hook"));
    sf_entity listed{};
    EXPECT_EQ(sf_step_entity_at(it, 0, &listed, sizeof listed), SF_OK);
    EXPECT_EQ(get(sf_get_float, listed.values, power), 9);
    return SF_OK;
  }

  sf_result fly(sf_step it, sf_values all) const {
    EXPECT_TRUE(fails(sf_step_jump(it, 1), SF_WRONG_STATE, "for a character's hook"));
    sf_impact impact{};
    if (!ok(sf_step_move_entity(it, 0.1F, SF_AGAINST_EVERYTHING, &impact, sizeof impact)))
      return SF_OK;
    sf_pose other{};
    EXPECT_EQ(sf_step_other(it, SF_OTHER_HIT, &other, sizeof other), SF_OK);
    EXPECT_EQ(other.character, impact.character);
    EXPECT_EQ(get(sf_get_int32, other.values, team), 3);

    const sf_vec3 up{0, get(sf_get_float, all, power), 0};
    int32_t count = 0;
    ok(sf_step_others_within(it, impact.point, 2, &count));
    for (int32_t i = 0; ok(sf_step_other(it, i, &other, sizeof other)); ++i) {
      ok(sf_step_apply(it, other.character, SF_EFFECT_LAUNCH, &up, sizeof up));
    }
    if (info_of(sf_step_get_info, it).has_owner != 0) {
      ok(sf_set_int32(all, team, 4));
      EXPECT_EQ(sf_step_apply_to_owner(it, SF_EFFECT_LAUNCH, &up, sizeof up), SF_OK);
    }
    ok(sf_step_emit(it, exploded, nullptr, 0));
    return sf_step_remove(it);
  }

  float height(sf_client client) {
    const sf_values state = values();
    ok(sf_client_read(client, state));
    return get(sf_get_vec3, state, SF_FIELD_POSITION).y;
  }

  int32_t rocket = 0, coin = 0, exploded = 0, fire = 0;
  sf_field team = 0, power = 0, worth = 0;
};

TEST_F(CEntities, ARocketLaunchesItsVictimAndItsOwnerWithNoCorrection) {
  start();
  const sf_client shooter = join();
  const sf_client victim = join();
  std::vector<sf_entity_id> ids;
  on_client_event = [&](sf_client client, const sf_client_event& event) {
    if (client.id != shooter.id || event.kind != SF_CLIENT_ENTITY) return;
    EXPECT_EQ(event.id, exploded);
    EXPECT_NEAR(event.position.x, 4.6, 0.2);
    ids.push_back(event.entity);
  };
  on_server_event = [&](const sf_server_event& event) {
    if (event.kind != SF_SERVER_HIT) return;
    EXPECT_EQ(event.victim, character(victim));
    EXPECT_EQ(event.id, SF_EFFECT_LAUNCH);
    ids.push_back(event.entity);
  };
  ok(sf_client_request(shooter, fire, nullptr, 0));
  run(100);
  sf_entity drawn{};
  int32_t count = 0;
  ok(sf_client_entities(shooter, &drawn, sizeof drawn, 1, &count));
  ASSERT_EQ(count, 1);
  EXPECT_EQ(drawn.maker, character(shooter));
  EXPECT_EQ(sf_set_float(drawn.values, power, 1), SF_WRONG_STATE);
  run(550);
  EXPECT_EQ(ids, std::vector<sf_entity_id>(2, drawn.id));
  EXPECT_GT(height(shooter), 1);
  EXPECT_GT(height(victim), 1);
  const sf_values state = values();
  ok(sf_server_read(server, character(shooter), state));
  EXPECT_EQ(get(sf_get_int32, state, team), 4);
  EXPECT_EQ(info(shooter).corrections + info(victim).corrections, 0U);
  EXPECT_EQ(info().entities_spawned, 1U);
}

TEST_F(CEntities, AnotherPlayerSeesARocketFlyAndExplode) {
  start();
  const sf_client shooter = join();
  const sf_client other = join();
  std::vector<sf_entity_id> blasts;
  on_client_event = [&](sf_client client, const sf_client_event& event) {
    if (client.id == other.id && event.kind == SF_CLIENT_ENTITY) blasts.push_back(event.entity);
  };
  ok(sf_client_request(shooter, fire, nullptr, 0));
  sf_entity drawn{};
  for (int frame = 0; frame < 100; ++frame) {
    run(10);
    int32_t count = 0;
    ok(sf_client_entities(other, &drawn, sizeof drawn, 1, &count));
  }
  EXPECT_EQ(drawn.maker, character(shooter));
  EXPECT_EQ(blasts, std::vector<sf_entity_id>{drawn.id});
}

TEST_F(CEntities, AVetoedHitDoesNothing) {
  start();
  const sf_client shooter = join();
  const sf_client victim = join();
  int vetoes = 0;
  on_server_event = [&](const sf_server_event& event) {
    if (event.kind == SF_SERVER_HIT) vetoes += ok(sf_server_veto(server));
  };
  ok(sf_client_request(shooter, fire, nullptr, 0));
  run(650);
  EXPECT_EQ(vetoes, 1);
  EXPECT_LT(height(victim), 0.1);
}

TEST_F(CEntities, AWrongEffectOrPayloadIsAnError) {
  sf_kind_def def = defaults(sf_kind_defaults);
  def.name = "dud";
  def.run = HookCall::call;
  def.user = hook([](sf_step it, sf_values) {
    const float up = 9;
    EXPECT_TRUE(fails(sf_step_apply(it, 1, 99, nullptr, 0), SF_INVALID_ARGUMENT, "no effect 99"));
    EXPECT_TRUE(fails(sf_step_apply_to_owner(it, SF_EFFECT_LAUNCH, &up, sizeof up),
                      SF_INVALID_ARGUMENT, "has 4 bytes"));
    return sf_step_apply(it, 1, SF_EFFECT_LAUNCH, &up, sizeof up);
  });
  int32_t dud = 0;
  ok(sf_rules_add_kind(rules, &def, &dud));
  start();
  run(50);
  sf_entity_id id = 0;
  EXPECT_TRUE(fails(sf_server_spawn_entity(server, dud + 1, {}, {}, &id), SF_INVALID_ARGUMENT,
                    "sf_rules_add_kind"));
  ok(sf_server_spawn_entity(server, dud, {}, {}, &id));
  EXPECT_TRUE(fails(sf_server_tick(server, now + 20 * millisecond), SF_CALLBACK_FAILED,
                    "the payload has 4 bytes, but effect launch takes 12"));
}

TEST_F(CEntities, AQueryNeedsNowhereToWriteWhatItMet) {
  int landings = 0;
  sf_kind_def def = defaults(sf_kind_defaults);
  def.name = "stone";
  def.run = HookCall::call;
  def.user = hook([&](sf_step it, sf_values) {
    EXPECT_EQ(sf_step_trace(it, {0, 1, 0}, {0, -2, 0}, 0, SF_AGAINST_LEVEL, nullptr, 0), SF_OK);
    if (!ok(sf_step_move_entity(it, 0.1F, SF_AGAINST_LEVEL, nullptr, 0))) return sf_result{SF_OK};
    ++landings;
    return sf_step_remove(it);
  });
  int32_t stone = 0;
  ok(sf_rules_add_kind(rules, &def, &stone));
  start();
  sf_entity_id id = 0;
  ok(sf_server_spawn_entity(server, stone, {0, 1, 0}, {0, -10, 0}, &id));
  run(300);
  EXPECT_EQ(landings, 1);
  const sf_ray down{{0, 1, 0}, {0, -1, 0}, 2, 0};
  EXPECT_EQ(sf_world_raycast(world(), 0, &down, nullptr, sizeof(sf_pose), 0, nullptr, 0), SF_OK);
}

TEST_F(CEntities, TheServerEditsACopyOfItsOwnEntity) {
  sf_field_info found{};
  ok(sf_rules_find_entity_field(rules, coin, "worth", &found, sizeof found));
  EXPECT_EQ(found.field, worth);
  EXPECT_EQ(sf_rules_entity_field_at(rules, coin, 1, &found, sizeof found), SF_NONE);
  start();
  sf_entity_id id = 0;
  ok(sf_server_spawn_entity(server, coin, {1, 2, 3}, {}, &id));
  sf_entity copy{};
  EXPECT_EQ(sf_server_entity(server, id, &copy, sizeof copy), SF_OK);
  EXPECT_EQ(get(sf_get_float, copy.values, worth), 5);
  ok(sf_set_float(copy.values, worth, 50));
  copy.position.y = 7;
  ok(sf_server_edit_entity(server, &copy, sizeof copy));

  std::array<sf_entity, 2> all{};
  int32_t count = 0;
  ok(sf_server_entities(server, all.data(), sizeof all[0], 2, &count));
  ASSERT_EQ(count, 1);
  EXPECT_EQ(all[0].position, (sf_vec3{1, 7, 3}));
  EXPECT_EQ(get(sf_get_float, all[0].values, worth), 50);
  ok(sf_server_remove_entity(server, id));
  EXPECT_EQ(sf_server_edit_entity(server, &copy, sizeof copy), SF_NOT_FOUND);
  EXPECT_EQ(sf_server_entity(server, id, &copy, sizeof copy), SF_NONE);
}

}  // namespace surefoot::c_test
