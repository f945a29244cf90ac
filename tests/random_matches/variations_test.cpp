// A seed's match is the same with any number of jobs, and its recording reruns to the same bits.
#include <gtest/gtest.h>

#include "surefoot/recording.hpp"
#include "tests/files/scratch.hpp"
#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

/// The first seeds whose matches have entities.
std::vector<std::uint64_t> armed_seeds(std::size_t count) {
  std::vector<std::uint64_t> seeds;
  for (std::uint64_t seed = 1; seeds.size() < count; ++seed) {
    if (Match(seed).setup().armed) seeds.push_back(seed);
  }
  return seeds;
}

/// A hash of each change and of the events, at both ends, in the order in which they came.
std::uint64_t digest_with(std::uint64_t seed, int jobs) {
  std::uint64_t digest = 0;
  const auto add = [&](Bytes bytes) {
    const Name all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    digest = detail::mix(digest + std::hash<Name>()(all));
  };
  const auto add_event = [&](const auto& event) {
    for (const Bytes part : {bytes_of(event.kind), bytes_of(event.tick), bytes_of(event.character),
                             bytes_of(event.entity), bytes_of(event.position), event.bytes}) {
      add(part);
    }
    return 1;
  };
  const auto add_change = [&](std::uint32_t /*source*/, const Change& change) {
    add(bytes_of(*change.state));
    add(std::as_bytes(change.entities->all()));
  };
  Match(seed, {.client_event = add_event, .server_event = add_event}, {jobs, add_change}).play();
  return digest;
}

TEST(RandomMatches, AnyNumberOfJobsGivesTheSameBits) {
  std::uint64_t last = 0;
  for (const std::uint64_t seed : armed_seeds(3)) {
    const std::uint64_t digest = digest_with(seed, 1);
    EXPECT_NE(digest, std::exchange(last, digest));
    for (const int jobs : {2, 7})
      EXPECT_EQ(digest_with(seed, jobs), digest) << "seed " << seed << ", " << jobs << " jobs";
  }
}

TEST(RandomMatches, ARecordingOfBothEndsRerunsAndExplainsAsTheMatchDid) {
  const Scratch scratch;
  std::vector<std::string> live;
  std::vector<std::string> recorded;
  for (const std::uint64_t seed : armed_seeds(4)) {
    Recorder recorder;
    const auto record = [&](std::uint32_t source, const Change& change) {
      recorder.observer(source)(change);
      if (change.kind == Change::Kind::corrected) live.push_back(explain(change));
    };
    Match match(seed, {}, {.observer = record});
    recorder = std::move(*Recorder::open(scratch.path("match.rec"), match.game().rules));
    match.play();
    ASSERT_TRUE(recorder.finish());

    const auto report = replay(scratch.path("match.rec"), match.game().rules);
    ASSERT_TRUE(report) << report.status().message();
    EXPECT_GT(report->moves, 0U);
    EXPECT_EQ(report->unchecked, 0U) << "seed " << seed;
    EXPECT_EQ(report->first_mismatch, "") << "seed " << seed;
    const auto read = [&](std::uint32_t /*source*/, const Change& change) {
      if (change.kind == Change::Kind::corrected) recorded.push_back(explain(change));
    };
    ASSERT_TRUE(replay(scratch.path("match.rec"), Rules(), {.observer = read}));
  }
  EXPECT_EQ(recorded, live);
  EXPECT_TRUE(
      std::ranges::any_of(live, [](const auto& line) { return mentions(line, "rocket "); }));
}

}  // namespace
}  // namespace surefoot::random_match
