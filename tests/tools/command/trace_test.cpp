#include "shared/src/tracing/trace.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/files/scratch.hpp"

namespace surefoot::cli {
namespace {

const std::string header = "tick,x,y,z,vx,vy,vz,mode,stance\n";

class Trace : public ::testing::Test {
 protected:
  Change change(std::uint32_t character, Tick tick, Change::Kind kind = Change::Kind::moved) {
    return {kind, CharacterId{character}, {}, tick, {.rules = &rules}, &state};
  }

  Rules rules;
  State state;
  Scratch scratch;
};

TEST_F(Trace, CountsFromTheFirstMoveWithTheShortestExactNumbers) {
  TraceFile trace(scratch.path("a.csv"));
  state.set(field::position, {0.1F, 1.0F / 3, -5000.0005F});
  trace.observe(change(1, 499, Change::Kind::spawned));
  trace.observe(change(1, 500));
  trace.observe(change(1, 500, Change::Kind::replayed));
  state = {};
  state.set(field::mode, mode::slide);
  state.set(field::stance, Stance::crouch);
  trace.observe(change(1, 501));
  ASSERT_TRUE(trace.finish());
  EXPECT_EQ(scratch.read("a.csv"), header +
                                       "1,0.1,0.33333334,-5000.0005,0,0,0,walking,stand\n"
                                       "2,0,0,0,0,0,0,slide,crouch\n");
}

TEST_F(Trace, AnUnfinishedOneLeavesTheOldFile) {
  {
    TraceFile trace(scratch.write("a.csv", "old"));
    for (Tick tick = 1; tick < 2000; ++tick) trace.observe(change(1, tick));
  }
  EXPECT_EQ(scratch.read("a.csv"), "old");
  EXPECT_EQ(scratch.entries(), 1);
}

TEST_F(Trace, APlaceThatCannotBeWrittenIsRefusedAtOnce) {
  EXPECT_TRUE(mentions(TraceFile(scratch.path("absent/a.csv")).status().message(), "absent"));
  EXPECT_TRUE(mentions(TraceFolder(scratch.write("taken", "")).status().message(), "taken"));
}

TEST_F(Trace, AFolderGetsAFileForEachCharacterAndHoldsNoneOpen) {
  const auto open_files = [] {
    return std::distance(std::filesystem::directory_iterator("/dev/fd"), {});
  };
  const auto open_before = open_files();
  TraceFolder folder(scratch.path());
  for (Tick tick = 0; tick < 700; ++tick) {
    for (std::uint32_t id = 1; id <= 20; ++id) folder.observe(change(id, tick + id));
  }
  EXPECT_EQ(open_files(), open_before);
  folder.observe(change(7, 0, Change::Kind::removed));
  const std::string early = scratch.read("7.csv");
  EXPECT_EQ(std::count(early.begin(), early.end(), '\n'), 701);

  ASSERT_TRUE(folder.finish());
  EXPECT_EQ(scratch.entries(), 20);
  EXPECT_EQ(scratch.read("20.csv"), early);
}

}  // namespace
}  // namespace surefoot::cli
