#include <algorithm>

#include "tests/pilot/stage.hpp"

namespace surefoot {
namespace {

constexpr Tick minute = 3600;

std::ptrdiff_t ticks_in(const std::vector<PlayedMove>& moves, ModeId wanted) {
  return std::count_if(moves.begin(), moves.end(), [&](const PlayedMove& move) {
    return move.state.get(field::mode) == wanted;
  });
}

TEST(RoamingBot, UsesEveryLandModeWithinAMinuteOnAnyLevel) {
  for (const LevelDef& def : {square_floor(200), square_room(12), builtin_course()}) {
    const Stage stage(def);
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
      const auto moves = stage.play(roaming_bot(seed), minute, stage.level.spawns.front());
      for (const ModeId id : {mode::walking, mode::falling, mode::slide, mode::prone}) {
        EXPECT_GT(ticks_in(moves, id), 60) << stage.rules.name(id) << ", seed " << seed;
      }
      std::size_t requests = 0;
      for (const PlayedMove& move : moves) requests += move.requests.size();
      EXPECT_GE(requests, 3U);
    }
  }
}

TEST(RoamingBot, FindsTheCoursesWaterAndPlatforms) {
  const Stage stage(builtin_course());
  std::ptrdiff_t swimming = 0;
  std::ptrdiff_t riding = 0;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    const auto moves = stage.play(roaming_bot(seed), minute, stage.level.spawns.front());
    swimming += ticks_in(moves, mode::swimming);
    for (const PlayedMove& move : moves) riding += move.state.get(field::base) != BodyId{};
  }
  EXPECT_GT(swimming, 200);
  EXPECT_GT(riding, 200);
}

TEST(RoamingBot, KeepsMovingInASmallRoomAndTurnsSmoothly) {
  const auto moves = Stage(square_room(12)).play(roaming_bot(1), minute, {});
  float distance = 0;
  for (std::size_t i = 1; i < moves.size(); ++i) {
    distance += length(
        horizontal(moves[i].state.get(field::position) - moves[i - 1].state.get(field::position)));
    const float turn = moves[i].input.get(field::yaw) - moves[i - 1].input.get(field::yaw);
    ASSERT_LT(std::abs(std::remainder(turn, 360.0F)), 5.1F);
  }
  EXPECT_GT(distance, 150);
}

TEST(RoamingBot, ASeedRepeatsExactly) {
  const Stage stage;
  const auto end = [&](std::uint64_t seed) {
    return stage.play(roaming_bot(seed), 600, {}).back().state;
  };
  EXPECT_EQ(end(7), end(7));
  EXPECT_NE(end(7), end(8));
}

}  // namespace
}  // namespace surefoot
