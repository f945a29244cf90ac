#include <gtest/gtest.h>

#include "tests/movement/pinned_run.hpp"

namespace surefoot::test {
namespace {

TEST(PinnedRun, GoesThroughEveryModeAndGivesItsHash) {
  const PinnedRun run = pinned_run();
  for (const int ticks : run.mode_ticks) EXPECT_GT(ticks, 500);
  EXPECT_GT(run.riding_ticks, 200);
  EXPECT_GT(run.pushed_ticks, 50);
  EXPECT_EQ(run.hash, pinned_hash) << std::hex << run.hash;
}

// Behind another table the step takes none of its short cuts.
TEST(PinnedRun, IsTheSameWhenAGameWrapsTheMesh) {
  Level level = pinned_level();
  static const auto sweep = level.collision.sweep;
  level.collision.sweep = [](const void* user, const Moment& moment, const Sweep& along,
                             Hit& hit) noexcept { return sweep(user, moment, along, hit); };
  EXPECT_EQ(pinned_run(level).hash, pinned_hash);
}

}  // namespace
}  // namespace surefoot::test
