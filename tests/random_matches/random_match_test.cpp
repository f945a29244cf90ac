// Whole seeded matches keep every promise. SUREFOOT_SEEDS=FIRST,COUNT chooses the seeds.
#include <gtest/gtest.h>

#include <cstdlib>
#include <iostream>
#include <sstream>

#include "tests/random_matches/actions.hpp"
#include "tests/random_matches/match.hpp"

namespace surefoot::random_match {
namespace {

constexpr std::uint64_t default_seeds = 48;
constexpr std::size_t listed_seeds = 12;

void expect_every_situation(std::map<Name, int>& counts) {
  std::vector<Name> names = action_names();
  names.insert(names.end(), {"shut down",
                             "applied",
                             "late",
                             "expired",
                             "refused",
                             "dropped",
                             "unknown",
                             "an event shown late",
                             "an event cancelled",
                             "a filler let go",
                             "a press while stunned",
                             "a correction for a late change",
                             "a move on a link with short gaps",
                             "a first move was filled",
                             "a first move on the deck",
                             "a resized pose",
                             "an effect was forced",
                             "an effect was dropped",
                             "an effect on a good link",
                             "a correction for an effect",
                             "too many effects",
                             "a rewind compared",
                             "a shot while someone was hidden",
                             "another's event came in time",
                             "another's event came late",
                             "a server field was due",
                             "a hit was vetoed",
                             "a hit became an effect",
                             "a hit was lost",
                             "a hit that was predicted exactly",
                             "an entity's event shown late",
                             "an entity's event cancelled",
                             "an event after a handover",
                             "a split correction",
                             "a correction of entities alone",
                             "a client left with live entities",
                             "another's entity drawn",
                             "a lost character's entity drawn",
                             "another's entity was due",
                             "another's entity's event was due",
                             "a level was loaded",
                             "contact was lost"});
  for (const Name name : names) EXPECT_GT(counts[name], 0) << "no match had this: " << name;
}

TEST(RandomMatches, KeepEveryPromise) {
  std::uint64_t first = 1;
  std::uint64_t count = default_seeds;
  if (const char* chosen = std::getenv("SUREFOOT_SEEDS")) {
    char comma = 0;
    std::istringstream in(chosen);
    ASSERT_TRUE(in >> first >> comma >> count && comma == ',' && in.eof() && count > 0)
        << "SUREFOOT_SEEDS must be a first seed and a count, such as 1,10000";
  }
  std::map<Name, int> counts;
  std::map<std::string, std::vector<std::uint64_t>> seeds_by_rule;
  for (std::uint64_t seed = first; seed - first < count; ++seed) {
    const Report report = Match(seed).play();
    for (const auto& [name, times] : report.counts) counts[name] += times;
    for (const Report::Breach& breach : report.breaches) {
      // Only a rule's first breach is told in full.
      std::vector<std::uint64_t>& seeds = seeds_by_rule[breach.rule];
      if (seeds.empty())
        ADD_FAILURE() << "Seed " << seed << " broke \"" << breach.rule << "\": " << breach.story;
      seeds.push_back(seed);
    }
  }
  for (const auto& [rule, seeds] : seeds_by_rule) {
    std::cout << '"' << rule << "\" was broken by " << seeds.size() << " of " << count << " seeds:";
    for (std::size_t i = 0; i < seeds.size() && i < listed_seeds; ++i) std::cout << ' ' << seeds[i];
    std::cout << '\n';
  }
  if (count >= default_seeds) expect_every_situation(counts);
}

TEST(RandomMatches, ASeedRepeatsExactly) {
  EXPECT_EQ(Match(3).play().counts, Match(3).play().counts);
  EXPECT_NE(Match(3).play().counts, Match(4).play().counts);
}

}  // namespace
}  // namespace surefoot::random_match
