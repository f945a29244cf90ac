#include "server/src/dedicated/match_end.hpp"

#include "tests/programs/process.hpp"

namespace surefoot {
namespace {

using namespace std::chrono_literals;
using cli::MatchEnd;

/// One character for each second: `.` idle, `a` allocated, `p` with a player. Gives the second at
/// which the match ends, or -1.
int ends_at(const MatchEnd::Limits& limits, Name seconds) {
  MatchEnd end(limits, 1h);
  for (std::size_t at = 0; at < seconds.size(); ++at) {
    if (end.update(1h + std::chrono::seconds(at), seconds[at] == 'p', seconds[at] == 'a')) {
      return static_cast<int>(at);
    }
  }
  return -1;
}

TEST(MatchEnd, AServerThatNobodyWasSentToWaitsForEver) {
  EXPECT_EQ(ends_at({.match_length = 2s, .empty_time = 2s}, ".........."), -1);
}

TEST(MatchEnd, ALatePlayerGetsTheWholeLength) {
  EXPECT_EQ(ends_at({.match_length = 3s}, ".....ppppp"), 8);
  EXPECT_EQ(ends_at({.match_length = 3s}, "...aappppp"), 8);
  EXPECT_EQ(ends_at({.match_length = 3s}, ".....p.ppp"), 8);
}

TEST(MatchEnd, APlayerWhoReturnsRestartsTheWait) {
  EXPECT_EQ(ends_at({.empty_time = 3s}, "pppp......"), 6);
  EXPECT_EQ(ends_at({.empty_time = 3s}, "pppp..p..."), 9);
}

TEST(MatchEnd, AnAllocatedServerThatNobodyJoinsEndsAtTheShorterLimit) {
  EXPECT_EQ(ends_at({.match_length = 5s, .empty_time = 2s}, "...aaaaaaa"), 5);
  EXPECT_EQ(ends_at({.match_length = 5s}, "...aaaaaaa"), 8);
  EXPECT_EQ(ends_at({}, "...aaaaaaa"), -1);
}

TEST(MatchEnd, DurationCountsFromTheStart) {
  EXPECT_EQ(ends_at({.duration = 6s, .match_length = 6s}, ".....ppppp"), 6);
}

TEST(MatchEnd, TheServerTellsItsPlayersThatTimeIsUp) {
  ServerProcess server({"--match-length", "0.2"});
  EXPECT_TRUE(ends_with(1, "the match is over", "surefoot-client", server.connect({})));
  EXPECT_EQ(server.wait(), 0);
  EXPECT_TRUE(server.logs("--match-length has passed"));
}

TEST(MatchEnd, TheServerExitsAfterItsLastPlayer) {
  ServerProcess server({"--exit-when-empty", "0.1"});
  EXPECT_TRUE(ends_with(0, "", "surefoot-client", server.connect({"--duration", "0.3"})));
  EXPECT_EQ(server.wait(), 0);
  EXPECT_TRUE(server.logs("everyone has left"));
}

}  // namespace
}  // namespace surefoot
