#include "shared/src/sim/values.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using ClientKind = ClientEvent::Kind;
using detail::bytes_in;

class Tokens : public testing::Test {
 protected:
  Game keyed() {
    Game game = heard_by(log);
    game.config = {.key = key, .unix_time = [this] { return date; }};
    return game;
  }
  ClientConfig holding(const ServerKey& issuer, std::int64_t expires) {
    return {.token = *issue_token(issuer, "player-7", expires)};
  }

  ServerKey key = generate_key();
  std::int64_t date = 100;
  ServerLog log;
  Rig rig{keyed(), lossy};
};

TEST_F(Tokens, OnlyAFreshOneOfOursAdmits) {
  EXPECT_EQ(refusal(rig, rig.join()), "this server needs a connect token");
  EXPECT_EQ(refusal(rig, rig.join(holding(generate_key(), 200))),
            "the token is not valid on this server");
  EXPECT_EQ(refusal(rig, rig.join(holding(key, 100))), "the token has expired");
  EXPECT_EQ(refusal(rig, rig.join(holding(key, 101))), "");
  EXPECT_EQ(log.texts_of(ServerEvent::Kind::hello), std::vector<std::string>{"player-7"});
}

TEST_F(Tokens, OneThatNamesAServerOpensOnlyThatOne) {
  const auto for_server = [&](Name name) {
    return ClientConfig{.token = *issue_token(key, std::string(128, 'p'), 200, name)};
  };
  EXPECT_EQ(refusal(rig, rig.join(for_server("north"))),
            R"(the token is for the server "north", and this one has no name)");
  ASSERT_TRUE(rig.server().set_name("north"));
  EXPECT_FALSE(rig.server().set_name(""));
  EXPECT_EQ(refusal(rig, rig.join(for_server("north-2"))),
            R"(the token is for the server "north-2", and this one is "north")");
  EXPECT_EQ(refusal(rig, rig.join(holding(key, 200))), "");

  Player& player = playing(rig, {}, for_server("north"));
  const std::string longest(max_server_name_size, 'n');
  ASSERT_TRUE(rig.server().set_name(longest));
  EXPECT_EQ(refusal(rig, rig.join(for_server(longest))), "");
  ASSERT_TRUE(player.reconnect());
  rig.run(2s);
  EXPECT_TRUE(ends_in_agreement(rig, player));
}

TEST_F(Tokens, OneInUseAdmitsNobodyElseButStillResumesOnceExpired) {
  const ClientConfig config = holding(key, 200);
  Player& first = playing(rig, {}, config);
  EXPECT_EQ(refusal(rig, rig.join(config)), "the token is in use by another client");
  date = 300;
  ASSERT_TRUE(first.reconnect());
  rig.run(2s);
  EXPECT_TRUE(ends_in_agreement(rig, first));
}

TEST_F(Tokens, PayloadsAreUnreadableAndARecordedSessionCannotBePlayedAgain) {
  std::vector<std::pair<PacketKind, std::string>> recorded;
  Player& player = rig.join(holding(key, 200));
  player.uplink().filter([&](const Packet& packet) {
    return recorded.emplace_back(packet.kind, detail::text_in(packet.bytes)), true;
  });
  run_to_move(rig, player, 10);
  ASSERT_TRUE(player.client().send(bytes_in("a private word")));
  rig.run(1s);
  const auto during = recorded;
  for (const auto& [kind, bytes] : during) {
    EXPECT_EQ(bytes.find("private"), std::string::npos);
    player.uplink().inject({PeerId{1}, kind, bytes_in(bytes)});
  }
  EXPECT_TRUE(ends_in_agreement(rig, player));
  for (const auto& [kind, bytes] : during)
    player.uplink().inject({PeerId{99}, kind, bytes_in(bytes)});
  rig.run(1s);
  EXPECT_EQ(log.count(ServerEvent::Kind::message), 1);
  EXPECT_EQ(log.count(ServerEvent::Kind::hello), 1);
  EXPECT_GT(rig.server().stats().malformed, during.size());
}

TEST_F(Tokens, AClientWithoutAesIsGivenTheOtherCipher) {
  Player& player = rig.join(holding(key, 200));
  std::string without_aes;
  PeerId peer{};
  player.uplink().filter([&](const Packet& packet) {
    const detail::Envelope envelope = detail::unframe(packet.kind, packet.bytes);
    wire::Knock knock;
    if (!without_aes.empty() || envelope.type != wire::KNOCK || !envelope.parse(knock)) return true;
    EXPECT_EQ(knock.aes(), detail::best_cipher() == detail::Cipher::aes);
    knock.set_aes(false);
    detail::frame(wire::KNOCK, knock, without_aes);
    peer = packet.peer;
    return false;
  });
  std::optional<bool> chose_aes;
  player.downlink().filter([&](const Packet& packet) {
    const detail::Envelope envelope = detail::unframe(packet.kind, packet.bytes);
    if (wire::Challenge challenge;
        !chose_aes && envelope.type == wire::CHALLENGE && envelope.parse(challenge)) {
      chose_aes = challenge.aes();
    }
    return true;
  });
  rig.run(100ms);
  player.uplink().inject({peer, PacketKind::reliable, bytes_in(without_aes)});
  run_to_move(rig, player, 10);
  EXPECT_EQ(chose_aes, false);
  EXPECT_TRUE(ends_in_agreement(rig, player));
}

TEST_F(Tokens, AForgedMessageBeforeTheSealCostsNoRealOne) {
  Player& player = playing(rig, {}, holding(key, 200));
  ClientLog heard;
  listen(player, heard);
  ASSERT_TRUE(player.reconnect());
  const std::string forged(1, static_cast<char>(wire::GAME_MESSAGE));
  player.downlink().inject({PeerId{2}, PacketKind::message, bytes_in(forged)});
  ASSERT_TRUE(rig.server().send(player.client().id(), bytes_in("real")));
  rig.run(3s);
  EXPECT_EQ(heard.bytes_of(ClientKind::message), std::vector<std::string>{"real"});
}

}  // namespace
}  // namespace surefoot::test
