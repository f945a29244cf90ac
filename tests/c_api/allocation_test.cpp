#include <array>
#include <cstdlib>

#include "tests/c_api/kit.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size + 1);
}
[[gnu::noinline]] void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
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

}  // namespace surefoot::c_test
