#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "server/src/match/options/thread_pool.hpp"
#include "shared/src/program/histogram.hpp"
#include "shared/src/program/logging.hpp"
#include "tests/programs/process.hpp"

namespace surefoot::cli {
namespace {

using namespace std::chrono_literals;

TEST(Histogram, PercentilesAreWithinOnePercent) {
  Histogram histogram;
  EXPECT_EQ(histogram.percentile(0.5), 0);
  for (int value = 1; value <= 1000; ++value) histogram.add(value / 100.0);
  EXPECT_NEAR(histogram.percentile(0.5), 5, 0.05);
  EXPECT_NEAR(histogram.percentile(0.99), 9.9, 0.099);
}

TEST(Histogram, ZeroStaysZeroAndNanIsNotHidden) {
  Histogram histogram;
  histogram.add(0);
  histogram.add(std::nan(""));
  EXPECT_EQ(histogram.percentile(0.5), 0);
  EXPECT_GT(histogram.percentile(1), 1e6);
}

TEST(LimitedLog, AFloodGetsItsBurstAndThenACount) {
  testing::internal::CaptureStderr();
  LimitedLog limited(3);
  for (int line = 0; line < 1000; ++line) limited.log(0s, Severity::info, "test", "again");
  limited.catch_up(0s);
  limited.catch_up(1s);
  const std::string written = testing::internal::GetCapturedStderr();
  EXPECT_EQ(std::ranges::count(written, '\n'), 4);
  EXPECT_TRUE(mentions(written, "997 lines were left out"));
}

TEST(ThreadPool, EveryJobRunsOnceAndHasFinishedOnReturn) {
  const auto parallel_for = thread_pool(4);
  for (std::size_t count = 0; count < 200; ++count) {
    std::vector<int> runs(count);
    parallel_for(count, [&](std::size_t job) { ++runs[job]; });
    ASSERT_EQ(runs, std::vector<int>(count, 1));
  }
}

TEST(ThreadPool, JobsRunSideBySide) {
  std::atomic<int> started{0};
  thread_pool(3)(3, [&](std::size_t) {
    ++started;
    EXPECT_TRUE(eventually([&] { return started == 3; }));
  });
}

}  // namespace
}  // namespace surefoot::cli
