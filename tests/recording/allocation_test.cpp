#include <gtest/gtest.h>

#include <cstdlib>

#include "surefoot/recording.hpp"
#include "tests/files/scratch.hpp"
#include "tests/recording/actor.hpp"

namespace {
std::size_t allocations = 0;
}

// Not inlined, or the compiler sees free called on what new returned, and warns.
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size) {
  void* const block = operator new(size, std::nothrow);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t) noexcept { std::free(block); }

namespace surefoot {
namespace {

TEST(RecordingCost, SteadyRecordingDoesNotAllocate) {
  const Scratch scratch;
  auto recorder = Recorder::open(scratch.path("a.rec"), Rules());
  Actor first(recorder->observer(), 1);
  Actor second(recorder->observer(), 2);
  first.states.reserve(300);
  second.states.reserve(300);
  const Effect launch{effect::launch, bytes_of(Vec3{0, 1, 0})};
  const std::size_t before = allocations;
  ASSERT_GT(before, 0U);
  for (int tick = 0; tick < 300; ++tick) {
    first.tuning.set(field::walk_speed, static_cast<float>(1 + tick % 5));
    first.run(1, {.effects = {&launch, 1}});
    second.run(1);
  }
  EXPECT_EQ(allocations, before);
  EXPECT_GT(scratch.read("a.rec").size(), 10'000U);
}

}  // namespace
}  // namespace surefoot
