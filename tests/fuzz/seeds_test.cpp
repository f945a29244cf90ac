// The seeds about entities still lead the client's and the server's fuzzers to what they are for.
#include <gtest/gtest.h>

#include <fstream>
#include <iterator>

#include "shared/src/protocol/connection.hpp"
#include "tools/fuzz/fuzzed_match.hpp"

namespace surefoot::fuzz {
namespace {

Reached run_seed(Victim victim, const std::string& name) {
  const std::string folder = victim == Victim::client ? "client/" : "server/";
  std::ifstream file(SUREFOOT_TEST_DIR "/../tools/fuzz/seeds/" + folder + name, std::ios::binary);
  const std::string seed(std::istreambuf_iterator<char>(file), {});
  return FuzzedMatch::run(victim, std::as_bytes(std::span(seed)));
}

/// The messages of this type that were damaged, as they were sent.
template <class Message>
std::vector<Message> damaged(const Reached& reached, wire::Type type) {
  std::vector<Message> messages;
  for (const std::vector<std::byte>& bytes : reached.damaged) {
    for (const PacketKind kind : {PacketKind::reliable, PacketKind::unreliable}) {
      const detail::Envelope envelope = detail::unframe(kind, bytes);
      if (Message message; envelope.type == type && envelope.parse(message))
        messages.push_back(message);
    }
  }
  return messages;
}

TEST(FuzzSeeds, DamageEachPartOfASplitCorrection) {
  const Reached reached = run_seed(Victim::client, "split");
  std::vector<std::uint32_t> parts;
  for (const auto& part : damaged<wire::AuthorityPart>(reached, wire::AUTHORITY_PART))
    parts.push_back(part.index());
  EXPECT_EQ(parts, (std::vector<std::uint32_t>{0, 1, 2}));
  EXPECT_GE(reached.client.corrections, 3);
}

TEST(FuzzSeeds, DamageTheListsOfOthersEntitiesAndTheirEvents) {
  const Reached reached = run_seed(Victim::client, "entities");
  EXPECT_GT(reached.others_entities, 0);
  EXPECT_TRUE(std::ranges::any_of(
      damaged<wire::Snapshot>(reached, wire::SNAPSHOT), [](const wire::Snapshot& snapshot) {
        return !snapshot.entities().empty() && !snapshot.entity_events().empty();
      }));
}

TEST(FuzzSeeds, DamageTheMessageThatHandsEntitiesOver) {
  const auto releases = damaged<wire::Release>(run_seed(Victim::client, "handover"), wire::RELEASE);
  ASSERT_EQ(releases.size(), 1);
  EXPECT_EQ(releases[0].entities_size(), max_owned_entities);
}

TEST(FuzzSeeds, DamageMovesWhoseRocketsHitOthers) {
  const Reached reached = run_seed(Victim::server, "rockets");
  EXPECT_GE(damaged<wire::Moves>(reached, wire::MOVES).size(), 3);
  EXPECT_GE(reached.hits, 2);
}

}  // namespace
}  // namespace surefoot::fuzz
