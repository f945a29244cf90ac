// A program of its own, because it replaces the global allocator to count calls.
#include <gtest/gtest.h>

#include <cstdlib>

#include "tests/movement/pinned_run.hpp"

namespace {
std::size_t allocations = 0;
}

void* operator new(std::size_t size) {
  ++allocations;
  void* memory = std::malloc(size == 0 ? 1 : size);
  if (memory == nullptr) std::abort();
  return memory;
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace surefoot::test {

TEST(Allocation, NoStepOfAnyModeAllocates) {
  const Level level = pinned_level();
  const auto allocations_in = [&](Tick ticks) {
    const std::size_t before = allocations;
    pinned_run(level, ticks);
    return allocations - before;
  };
  const std::size_t setting_up = allocations_in(0);
  EXPECT_GT(setting_up, 0U);
  EXPECT_EQ(allocations_in(pinned_ticks), setting_up);
}

}  // namespace surefoot::test
