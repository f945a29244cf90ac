// A recording in a scratch folder, and what replaying it gives.
#pragma once

#include <gtest/gtest.h>

#include <map>

#include "surefoot/recording.hpp"
#include "tests/files/scratch.hpp"
#include "tests/recording/actor.hpp"

namespace surefoot {

class Recording : public testing::Test {
 protected:
  Recorder open(const Rules& rules = Rules()) { return std::move(*Recorder::open(path, rules)); }

  Result<ReplayReport> play(const Rules& rules = Rules(), std::vector<Level> levels = {}) {
    states.clear();
    explained.clear();
    const auto observer = [&](std::uint32_t source, const Change& change) {
      if (change.move != nullptr) states[source].push_back(*change.state);
      if (change.kind == Change::Kind::corrected) explained.push_back(explain(change));
    };
    return replay(path, rules, {std::move(levels), observer});
  }

  void expect_reruns(std::uint64_t moves, const Rules& rules = Rules()) {
    const auto report = play(rules);
    ASSERT_TRUE(report) << report.status().message();
    EXPECT_EQ(report->moves, moves);
    EXPECT_EQ(report->first_mismatch, "");
    EXPECT_EQ(report->warnings, std::vector<std::string>{});
  }

  Scratch scratch;
  std::string path = scratch.path("match.rec");
  std::map<std::uint32_t, std::vector<State>> states;
  std::vector<std::string> explained;
};

}  // namespace surefoot
