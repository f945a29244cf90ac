#include <array>
#include <cstdlib>
#include <new>

#include "tests/c_api/kit.hpp"

namespace {
std::size_t allocations = 0;
std::size_t failing_allocation = 0;  // its number, counted from 1
}  // namespace

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return ++allocations == failing_allocation ? nullptr : std::malloc(size + 1);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* const block = operator new(size, std::nothrow);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }

namespace surefoot::c_test {

using CAllocation = MatchKit;

TEST_F(CAllocation, StepsWithHooksAndAFramesReadsAllocateNothing) {
  on_move([](sf_step it, sf_values all) {
    return sf_set_float(all, SF_FIELD_SPAWN_YAW, info_of(sf_step_get_info, it).dt);
  });
  start();
  const sf_client client = join();
  join();
  const sf_world flat = world();
  const sf_values scratch = standing(flat);
  const auto frame = [&] {
    ok(step(flat, scratch));
    ok(sf_client_read(client, scratch));
    std::array<sf_pose, 2> poses{};
    int32_t count = 0;
    ok(sf_client_poses(client, poses.data(), sizeof poses[0], 2, &count));
    get(sf_get_vec3, poses[1].values, SF_FIELD_POSITION);
    const sf_ray ray{{0, 1, 0}, {1, 0, 0}, 100, character(client)};
    sf_ray_hit hit{};
    EXPECT_EQ(sf_world_raycast(info(client).world, 0, &ray, poses.data(), sizeof poses[0], count,
                               &hit, sizeof hit),
              SF_OK);
    sf_client_event event;
    EXPECT_EQ(sf_client_poll_event(client, &event, sizeof event), SF_NONE);
  };
  const std::size_t at_first = allocations;
  frame();
  const std::size_t warm = allocations;
  EXPECT_GT(warm, at_first) << "the library's allocations are not being counted";
  for (int i = 0; i < 100; ++i) frame();
  EXPECT_EQ(allocations, warm);
}

TEST_F(CAllocation, RunningOutOfMemoryAnywhereInACallIsAnErrorAndChangesNothing) {
  int failures = 0;
  int32_t event = 0;
  for (;; ++failures) {
    failing_allocation = allocations + 1 + failures;
    const sf_result result = sf_rules_add_event(rules, "bang", &event);
    failing_allocation = 0;
    if (result == SF_OK) break;
    ASSERT_TRUE(fails(result, SF_OUT_OF_MEMORY, "sf_rules_add_event: out of memory"));
    ASSERT_EQ(sf_rules_find(rules, SF_SORT_EVENT, "bang", &event), SF_NOT_FOUND);
  }
  EXPECT_GT(failures, 0);
}

}  // namespace surefoot::c_test
