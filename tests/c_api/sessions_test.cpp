#include <array>
#include <cstring>

#include "tests/c_api/kit.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::c_test {

class CSessions : public MatchKit {
 protected:
  void push_forward(sf_client client) {
    const sf_values input = values();
    ok(sf_set_float(input, SF_FIELD_FORWARD, 1));
    ok(sf_client_input(client, now, input));
  }
  sf_values predicted(sf_client client) {
    const sf_values read = values();
    EXPECT_EQ(sf_client_read(client, read), SF_OK);
    return read;
  }
  sf_values served(sf_client client) {
    const sf_values read = values();
    ok(sf_server_read(server, character(client), read));
    return read;
  }
  static std::vector<sf_pose> poses(sf_client client) {
    std::vector<sf_pose> all(32);
    int32_t count = 0;
    ok(sf_client_poses(client, all.data(), sizeof all[0], 32, &count));
    all.resize(static_cast<std::size_t>(count));
    return all;
  }
};

TEST_F(CSessions, ARequestAndAnEffectRunOnceAtEachEndWithNoCorrection) {
  const sf_field total = add_field("total", SF_SCOPE_STATE, SF_TYPE_INT32);
  const auto add = [&](sf_step it, sf_values all) {
    int32_t amount = 0;
    std::memcpy(&amount, info_of(sf_step_get_info, it).payload, sizeof amount);
    return sf_set_int32(all, total, get(sf_get_int32, all, total) + amount);
  };
  int32_t take = 0;
  int32_t give = 0;
  ok(sf_rules_add_request(rules, "take", 4, HookCall::call, hook(add), &take));
  ok(sf_rules_add_effect(rules, "give", 4, HookCall::call, hook(add), &give));
  std::string story;
  on_server_event = [&](const sf_server_event& event) {
    if (event.outcome != SF_OUTCOME_APPLIED) return;
    if (event.kind == SF_SERVER_REQUEST && event.id == take) story += "took ";
    if (event.kind == SF_SERVER_EFFECT && event.id == give && event.tick > event.applied_on)
      story += "gave";
  };
  on_client_event = [&](sf_client, const sf_client_event& event) {
    if (event.kind == SF_CLIENT_OUTCOME && event.id == take) story += "heard ";
  };
  start();
  const sf_client client = join();
  const int32_t one = 1;
  const int32_t ten = 10;
  ok(sf_client_request(client, take, &one, sizeof one));
  EXPECT_EQ(sf_client_request(client, take, &one, 2), SF_INVALID_ARGUMENT);
  run(500);
  ok(sf_server_apply(server, character(client), give, &ten, sizeof ten, SF_WHEN_PREDICTED));
  run(500);
  EXPECT_EQ(story, "took heard gave");
  EXPECT_EQ(get(sf_get_int32, served(client), total), 11);
  EXPECT_TRUE(same_state(predicted(client), served(client)));
  EXPECT_EQ(info(client).corrections, 0U);
  EXPECT_EQ(info().effects_run, 1U);
  sf_link link{};
  ok(sf_client_link(client, &link, sizeof link));
  EXPECT_NEAR(static_cast<double>(link.round_trip) / millisecond, 80, 20);
}

TEST_F(CSessions, AnEditCostsOneCorrectionWithItsCause) {
  std::vector<int32_t> causes;
  on_client_event = [&](sf_client, const sf_client_event& event) {
    if (event.kind == SF_CLIENT_CORRECTED) causes.push_back(event.causes);
  };
  start();
  const sf_client client = join();
  const sf_values state = served(client);
  const sf_spot away{{30, 0, 0}, 0};
  ok(sf_values_teleport(state, &away));
  ok(sf_server_edit(server, character(client), state));
  run(600);
  EXPECT_EQ(causes, std::vector<int32_t>{SF_CAUSE_EDIT});
  sf_eye eye{};
  ok(sf_client_eye(client, &eye, sizeof eye));
  EXPECT_EQ(eye.position.x, 30);
}

TEST_F(CSessions, TheServerSaysWhenACharacterLastMoved) {
  start();
  const sf_character_id id = character(join());
  sf_tick tick = 0;
  EXPECT_EQ(sf_server_last_move(server, id, &tick), SF_OK);
  EXPECT_LE(tick, info().tick);
  EXPECT_GT(tick, info().tick - 15);
  ok(sf_server_despawn(server, id));
  EXPECT_EQ(sf_server_last_move(server, id, &tick), SF_NONE);
}

TEST_F(CSessions, AClassIsTheTuningFieldsThatWereSet) {
  const sf_field walk = tuning_field("walk_speed");
  const sf_field gravity = tuning_field("gravity");
  spawn_class = values();
  ok(sf_set_float(spawn_class, walk, 2));
  start();
  const sf_client client = join();
  const sf_values moon = values();
  ok(sf_set_float(moon, gravity, 1.5F));
  ok(sf_server_schedule(server, info().tick + 20, moon, gravity));
  EXPECT_EQ(sf_server_schedule(server, info().tick + 20, moon, SF_FIELD_YAW), SF_WRONG_TYPE);
  push_forward(client);
  run(1000);
  EXPECT_NEAR(get(sf_get_vec3, predicted(client), SF_FIELD_VELOCITY).z, -2, 1e-3);
  const sf_values in_force = values();
  ok(sf_world_read(info(client).world, in_force));
  EXPECT_EQ(get(sf_get_float, in_force, gravity), 1.5F);

  ok(sf_server_retune(server, character(client), {}, SF_WHEN_PREDICTED));
  run(500);
  EXPECT_EQ(get(sf_get_float, served(client), walk), get(sf_get_float, values(), walk));
  EXPECT_EQ(info(client).corrections, 0U);
}

TEST_F(CSessions, PosesLendTheirShownFieldsUntilTheNextCall) {
  const sf_field health = add_field("health", SF_SCOPE_SERVER, SF_TYPE_INT32, 100, true);
  start();
  const sf_client client = join();
  const sf_values input = values();
  for (int i = 1; i <= 20; ++i) {
    const sf_values bot = standing(info().world, {0, 0, static_cast<float>(i)});
    ok(sf_set_int32(bot, health, i));
    sf_character_id id = 0;
    ok(sf_server_spawn(server, bot, 0, {}, &id));
    ok(sf_server_drive(server, id, input));
  }
  const sf_values hurt = served(client);
  ok(sf_set_int32(hurt, health, 40));
  ok(sf_server_set(server, character(client), hurt));
  run(1000);

  const std::vector<sf_pose> drawn = poses(client);
  ASSERT_EQ(drawn.size(), 21U);
  for (const sf_pose& pose : drawn) {
    const bool ours = pose.character == character(client);
    EXPECT_NEAR(get(sf_get_int32, pose.values, health), ours ? 40 : pose.capsule.feet.z, 0.1);
  }
  EXPECT_EQ(sf_set_int32(drawn[0].values, health, 1), SF_WRONG_STATE);
  poses(client);
  int32_t value = 0;
  EXPECT_EQ(sf_get_int32(drawn[0].values, health, &value), SF_INVALID_HANDLE);
}

TEST_F(CSessions, BothEndsJudgeAShotAlike) {
  start();
  const sf_client shooter = join();
  const sf_client target = join();
  const sf_ray ray{{0, 1, 0}, {1, 0, 0}, 100, character(shooter)};
  std::vector<sf_ray_hit> hits;
  const auto shoot = [&](auto rewind, auto session, sf_world in, const auto& event) {
    std::array<sf_pose, 4> seen{};
    int32_t count = 0;
    EXPECT_EQ(rewind(session, &event.view, seen.data(), sizeof seen[0], 4, &count), SF_OK);
    ok(sf_world_raycast(in, event.tick, &ray, seen.data(), sizeof seen[0], count,
                        &hits.emplace_back(), sizeof(sf_ray_hit)));
  };
  on_client_event = [&](sf_client client, const sf_client_event& event) {
    if (event.kind != SF_CLIENT_STEP || event.id != SF_EVENT_JUMPED) return;
    shoot(sf_client_rewind, client, info(client).world, event);
  };
  on_server_event = [&](const sf_server_event& event) {
    if (event.kind != SF_SERVER_STEP || event.id != SF_EVENT_JUMPED) return;
    EXPECT_EQ(get(sf_get_int32, event.values, SF_FIELD_BUTTONS), SF_FLAG_JUMP);
    shoot(sf_server_rewind, server, info().world, event);
  };
  const sf_values input = values();
  ok(sf_set_int32(input, SF_FIELD_BUTTONS, SF_FLAG_JUMP));
  ok(sf_client_input(shooter, now, input));
  run(400);
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(hits[0].character, character(target));
  EXPECT_EQ(hits[1].character, character(target));
  EXPECT_EQ(hits[0].point, hits[1].point);
}

TEST_F(CSessions, AnAddedBodyStopsThePlayerAndIsListed) {
  start();
  const sf_client client = join();
  sf_body_def wall = defaults(sf_body_defaults);
  wall.box = {{0, 2, -3}, {10, 4, 1}};
  wall.tag = 77;
  int32_t id = 0;
  ok(sf_server_add_body(server, info().tick + 15, &wall, &id));
  push_forward(client);
  run(1500);
  EXPECT_NEAR(get(sf_get_vec3, predicted(client), SF_FIELD_POSITION).z, -2.15, 0.15);
  sf_body body{};
  int32_t count = 0;
  ok(sf_world_bodies(info(client).world, info(client).tick, &body, sizeof body, 1, &count));
  EXPECT_EQ(body.id, id);
  EXPECT_EQ(body.tag, 77U);
  ok(sf_server_remove_body(server, info().tick + 15, id));
  run(500);
  ok(sf_world_bodies(info(client).world, info(client).tick, nullptr, 0, 0, &count));
  EXPECT_EQ(count, 0);
  EXPECT_EQ(info(client).corrections, 0U);
}

TEST_F(CSessions, AClientWithNoLevelIsToldWhichAndMessagesPass) {
  std::string story;
  const auto bytes = [](const auto& event) {
    return std::string(static_cast<const char*>(event.bytes),
                       static_cast<std::size_t>(event.bytes_size));
  };
  on_server_event = [&](const sf_server_event& event) {
    if (event.kind == SF_SERVER_HELLO) story += bytes(event);
    if (event.kind == SF_SERVER_MESSAGE)
      ok(sf_server_send(server, event.client, event.bytes, event.bytes_size));
  };
  on_client_event = [&](sf_client client, const sf_client_event& event) {
    if (event.kind == SF_CLIENT_LEVEL) ok(sf_client_set_level(client, level()));
    if (event.kind == SF_CLIENT_SPAWNED) ok(sf_client_send(client, " echo ", 6));
    if (event.kind == SF_CLIENT_MESSAGE) story += bytes(event);
    if (event.kind == SF_CLIENT_LEVEL || event.kind == SF_CLIENT_DISCONNECTED) story += event.text;
  };
  start();
  sf_client_def def = defaults(sf_client_defaults);
  def.hello = "hi ";
  def.hello_size = 3;
  const sf_client client = connect(def, false);
  const sf_spot spot{};
  EXPECT_TRUE(fails(sf_world_spawn_state(info(client).world, &spot, 0, values()), SF_WRONG_STATE,
                    "no level"));
  EXPECT_EQ(sf_client_read(client, values()), SF_NONE);
  run(1000);
  ok(sf_server_kick(server, info(client).id, "bye"));
  run(200);
  EXPECT_EQ(story, "hi flat echo bye");
}

TEST_F(CSessions, ATokenOpensOnlyItsServerUntilItExpires) {
  std::array<char, 2048> key{};
  int32_t count = 0;
  ok(sf_key_generate(key.data(), 2048, &count));
  EXPECT_EQ(static_cast<std::size_t>(count), std::strlen(key.data()) + 1);
  const std::string name(255, 'n');
  const std::string longest_player(128, 'p');
  sf_server_def def = defaults(sf_server_defaults);
  def.key = key.data();
  def.name = name.c_str();
  def.unix_time = [](int64_t* seconds, void*) -> sf_result {
    *seconds = 1000;
    return SF_OK;
  };
  std::vector<std::string> players;
  on_server_event = [&](const sf_server_event& event) {
    if (event.kind == SF_SERVER_HELLO) players.emplace_back(event.text);
  };
  start(&def);
  const auto try_token = [&](const char* player, int64_t expires, const char* server_name) {
    std::array<char, 2048> token{};
    ok(sf_token_issue(key.data(), player, expires, server_name, token.data(), 2048, &count));
    sf_client_def client = defaults(sf_client_defaults);
    client.token = token.data();
    connect(client);
    run(400);
  };
  try_token(longest_player.c_str(), 2000, name.c_str());
  try_token("late", 999, nullptr);
  try_token("lost", 2000, "another");
  try_token("anywhere", 2000, nullptr);
  ok(sf_server_set_name(server, "another"));
  try_token("found", 2000, "another");
  EXPECT_EQ(players, (std::vector<std::string>{longest_player, "anywhere", "found"}));
  EXPECT_EQ(sf_token_issue("no key", "a", 0, nullptr, nullptr, 0, &count), SF_BAD_DATA);
}

TEST_F(CSessions, AnObserverIsKeptOutAndAPilotMayOnlyRead) {
  Callback<const sf_change*> observer{[&](const sf_change*) {
    EXPECT_TRUE(fails(sf_server_destroy(server), SF_NOT_ALLOWED, "in the middle of a call"));
    EXPECT_EQ(sf_server_tick(server, now), SF_NOT_ALLOWED);
    return SF_OK;
  }};
  sf_server_def def = defaults(sf_server_defaults);
  def.observer = decltype(observer)::call;
  def.user = &observer;
  start(&def);
  const sf_client client = join();
  int steered = 0;
  Callback<sf_command*> steer{[&](sf_command* command) {
    steered += poses(command->client).size() == 1;
    EXPECT_TRUE(fails(sf_client_set_pilot(command->client, nullptr), SF_NOT_ALLOWED, "is lent"));
    return SF_OK;
  }};
  sf_pilot_def pilot = defaults(sf_pilot_defaults);
  pilot.steer = decltype(steer)::call;
  pilot.user = &steer;
  ok(sf_client_set_pilot(client, &pilot));
  run(200);
  EXPECT_NEAR(steered, 12, 1);

  observer.body = [](const sf_change*) { return sf_fail("the disk is full"); };
  EXPECT_TRUE(fails(sf_server_despawn(server, character(client)), SF_CALLBACK_FAILED,
                    "an observer failed: the disk is full"));
  EXPECT_EQ(info().characters, 0U);
  const sf_world its_world = info().world;
  EXPECT_EQ(sf_world_destroy(its_world), SF_WRONG_STATE);
  ok(sf_server_destroy(server));
  EXPECT_EQ(sf_world_read(its_world, values()), SF_INVALID_HANDLE);
}

TEST_F(CSessions, ARecordingReplaysAndFindsAChangedHook) {
  const sf_field count = add_field("count", SF_SCOPE_STATE, SF_TYPE_INT32);
  int32_t stride = 1;
  on_move([&](sf_step, sf_values all) {
    return sf_set_int32(all, count, get(sf_get_int32, all, count) + stride);
  });
  const Scratch scratch;
  const std::string path = scratch.path("match.rec");
  sf_server_def def = defaults(sf_server_defaults);
  ok(sf_recorder_create(rules, path.c_str(), &def.recorder));
  sf_client_def client_def = defaults(sf_client_defaults);
  client_def.recorder = def.recorder;
  ok(sf_recorder_add_level(def.recorder, level()));
  start(&def);
  const sf_client client = join(client_def);
  push_forward(client);
  run(500);
  ok(sf_recorder_status(def.recorder));
  ok(sf_recorder_destroy(def.recorder));
  const std::array<uint64_t, 2> made{info().moves_simulated, info(client).moves_made};
  run(100);

  std::array<uint64_t, 2> seen{};
  Callback<const sf_change*> observer{[&](const sf_change* change) {
    seen.at(change->source) +=
        change->kind == SF_CHANGE_MOVED && get(sf_get_int32, change->values, count) > 0;
    return SF_OK;
  }};
  sf_replay_report report{};
  ok(sf_replay(path.c_str(), rules, decltype(observer)::call, &observer, &report, sizeof report));
  EXPECT_EQ(seen, made);
  EXPECT_GT(report.moves, 100U);
  EXPECT_EQ(report.mismatches + report.unchecked, 0U) << report.notes;
  stride = 2;
  ok(sf_replay(path.c_str(), rules, nullptr, nullptr, &report, sizeof report));
  EXPECT_EQ(report.mismatches, report.moves);
  EXPECT_TRUE(mentions(report.notes, "count")) << report.notes;
}

}  // namespace surefoot::c_test
