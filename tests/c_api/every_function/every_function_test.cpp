// Calls each function that gives a result, with zero or null for all but its handles.
#include <string_view>
#include <tuple>
#include <utility>

#include "tests/c_api/kit.hpp"

namespace surefoot::c_test {
namespace {

using Handles = std::tuple<sf_rules, sf_values, sf_step, sf_builder, sf_level, sf_world, sf_server,
                           sf_client, sf_enet, sf_recorder>;

template <class T, class... Types>
T argument_from(const std::tuple<Types...>& handles) {
  if constexpr ((std::is_same_v<T, Types> || ...)) {
    return std::get<T>(handles);
  } else {
    return T{};
  }
}

template <class... Args>
sf_result call_with(sf_result (*function)(Args...), const Handles& handles) {
  return function(argument_from<Args>(handles)...);
}

struct ApiFunction {
  std::string_view name;
  sf_result (*call)(const Handles&);
};

const std::vector<ApiFunction> api_functions = {
#define FUNCTION(name) {#name, [](const Handles& handles) { return call_with(name, handles); }},
#include <c_functions.inc>
#undef FUNCTION
};

/// Every function must fail, and say which it is.
void expect_all_to_fail(const Handles& handles) {
  ASSERT_GT(api_functions.size(), 150U);
  for (const auto& [name, call] : api_functions) {
    if (name == "sf_fail") continue;
    const sf_result result = call(handles);
    const sf_result code = result == SF_INVALID_HANDLE ? result : SF_INVALID_ARGUMENT;
    EXPECT_TRUE(fails(result, code, std::string(name) + ": ")) << name;
  }
}

}  // namespace

class CEveryFunction : public MatchKit {
 protected:
  /// Runs `use` inside a hook, with a live handle of each type.
  void with_handles(const std::function<void()>& use) {
    bool due = false;
    on_move([&](sf_step it, sf_values) {
      std::get<sf_step>(handles) = it;
      if (std::exchange(due, false)) use();
      return SF_OK;
    });
    start();
    sf_enet enet{};
    sf_recorder recorder{};
    ok(sf_enet_create(nullptr, &enet));
    ok(sf_recorder_create(rules, nullptr, &recorder));
    keep(sf_enet_destroy, enet);
    keep(sf_recorder_destroy, recorder);
    const sf_client client = join();
    handles = {rules,   values(), sf_step{}, builder, level(),
               world(), server,   client,    enet,    recorder};
    const sf_world running = world();
    due = true;
    ok(step(running, standing(running)));
    ASSERT_FALSE(due);
  }

  Handles handles;
};

TEST_F(CEveryFunction, RefusesNullHandles) { expect_all_to_fail({}); }

TEST_F(CEveryFunction, RefusesStaleHandles) {
  with_handles([&] {
    for (const auto& [name, call] : api_functions) {
      if (name.ends_with("_destroy")) ok(call(handles));
    }
  });
  expect_all_to_fail(handles);
}

TEST_F(CEveryFunction, SurvivesNullPointersWithLiveHandles) {
  with_handles([&] {
    for (const auto& [name, call] : api_functions) {
      if (name.ends_with("_destroy")) continue;
      EXPECT_NE(call(handles), SF_FAILED) << sf_last_error();
    }
  });
}

}  // namespace surefoot::c_test
