#include <set>

#include "tests/c_api/kit.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot::c_test {

class CPrograms : public Kit {
 protected:
  sf_game_def game() {
    sf_game_def def = defaults(sf_game_defaults);
    def.rules = rules;
    def.level = level();
    def.user = this;
    def.on_tick = [](sf_server server, void* user) {
      return static_cast<CPrograms*>(user)->on_tick(server);
    };
    def.on_event = [](sf_server server, const sf_server_event* event, sf_bool* handled,
                      void* user) {
      return static_cast<CPrograms*>(user)->on_event(server, *event, *handled);
    };
    return def;
  }
  sf_result soak(const sf_pilot_def* bots) {
    const std::string record = scratch.path("soak.rec");
    const std::vector<const char*> words = {"soak", "--clients", "2",           "--duration",
                                            "3",    "--record",  record.c_str()};
    const sf_game_def def = game();
    return sf_soak_main(static_cast<int32_t>(words.size()), words.data(), &def, bots, &status);
  }
  sf_result serve(std::vector<const char*> words) {
    words.insert(words.begin(), {"server", "--bind", "127.0.0.1", "--port", "0"});
    const sf_game_def def = game();
    return sf_dedicated_main(static_cast<int32_t>(words.size()), words.data(), &def, &status);
  }

  Scratch scratch;
  int32_t status = -1;
  std::function<sf_result(sf_server)> on_tick = [](sf_server) { return SF_OK; };
  std::function<sf_result(sf_server, const sf_server_event&, sf_bool&)> on_event =
      [](sf_server, const sf_server_event&, sf_bool&) { return SF_OK; };
};

TEST_F(CPrograms, TheBuildHasEveryFeatureAndAVersion) {
  EXPECT_EQ(sf_features(), 63);
  EXPECT_TRUE(mentions(sf_version(), "."));
}

TEST_F(CPrograms, ASoakPlaysTheGamesRulesLogicAndBots) {
  sf_action hop{};
  ok(sf_rules_add_request(rules, "hop", 0, HookCall::call,
                          hook([](sf_step it, sf_values) { return sf_step_jump(it, 4); }),
                          &hop.id));
  int hops = 0;
  sf_server kept{};
  on_event = [&](sf_server server, const sf_server_event& event, sf_bool& handled) -> sf_result {
    kept = server;
    hops += event.kind == SF_SERVER_REQUEST && event.id == hop.id;
    if (event.kind != SF_SERVER_READY) return SF_OK;
    EXPECT_TRUE(fails(sf_server_tick(server, 0), SF_NOT_ALLOWED, "is lent"));
    EXPECT_EQ(sf_server_destroy(server), SF_NOT_ALLOWED);
    handled = 1;
    sf_character_id character = 0;
    const sf_values start = standing(info_of(sf_server_get_info, server).world, {60, 0, 60});
    return sf_server_spawn(server, start, event.client, {}, &character);
  };
  std::set<uint64_t> seeds;
  Callback<sf_command*> steer{[&](sf_command* command) {
    seeds.insert(command->seed);
    EXPECT_GT(get(sf_get_vec3, command->values, SF_FIELD_POSITION).x, 30);
    EXPECT_NE(info_of(sf_client_get_info, command->client).character, 0U);
    EXPECT_EQ(sf_server_veto(kept), SF_NOT_ALLOWED);
    if (command->tick % 30 == 0) command->requests[command->request_count++] = hop;
    return SF_OK;
  }};
  sf_pilot_def bots = defaults(sf_pilot_defaults);
  bots.roam = 1;
  bots.steer = decltype(steer)::call;
  bots.user = &steer;
  ok(soak(&bots));
  EXPECT_EQ(status, 0);
  EXPECT_EQ(seeds.size(), 2U);
  EXPECT_GE(hops, 8);
  EXPECT_EQ(sf_server_veto(kept), SF_INVALID_HANDLE);
}

TEST_F(CPrograms, ASoakFailsAHookThatKeepsStateOutsideItsFields) {
  const sf_field count = add_field("count", SF_SCOPE_STATE, SF_TYPE_INT32);
  int32_t calls = 0;
  on_move([&](sf_step, sf_values all) { return sf_set_int32(all, count, ++calls); });
  ok(soak(nullptr));
  EXPECT_EQ(status, 1);
}

TEST_F(CPrograms, AHookThatFailsEndsTheSoak) {
  on_move([](sf_step, sf_values) { return sf_fail("no such weapon"); });
  EXPECT_TRUE(
      fails(soak(nullptr), SF_CALLBACK_FAILED, "sf_soak_main: a hook failed: no such weapon"));
  EXPECT_EQ(status, 1);
}

TEST_F(CPrograms, TheDedicatedServerRunsTheGameAndGivesItsStatus) {
  int ticks = 0;
  on_tick = [&](sf_server) {
    ++ticks;
    return SF_OK;
  };
  ok(serve({"--duration", "0.2"}));
  EXPECT_EQ(status, 0);
  EXPECT_GT(ticks, 0);
  ok(serve({"--no-such-option"}));
  EXPECT_EQ(status, 2);
  EXPECT_EQ(sf_dedicated_main(0, nullptr, nullptr, &status), SF_INVALID_ARGUMENT);
}

TEST_F(CPrograms, AHookThatFailsOnAnyThreadEndsTheDedicatedServer) {
  on_move([](sf_step, sf_values) { return sf_fail("no such weapon"); });
  on_tick = [&](sf_server server) {
    const sf_values start = standing(info_of(sf_server_get_info, server).world);
    sf_character_id character = 0;
    for (int i = 0; i < 64; ++i) ok(sf_server_spawn(server, start, 0, {}, &character));
    return SF_OK;
  };
  EXPECT_TRUE(
      fails(serve({"--threads", "4", "--duration", "60"}), SF_CALLBACK_FAILED, "no such weapon"));
  EXPECT_EQ(status, 1);
}

}  // namespace surefoot::c_test
