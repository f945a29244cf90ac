#include "shared/src/sim/values.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using ClientKind = ClientEvent::Kind;
using detail::bytes_in;

class Resuming : public testing::TestWithParam<bool> {
 protected:
  static Game game(ServerLog& log) {
    Game made = heard_by(log);
    if (GetParam()) made.config = {.key = ServerKey{}, .unix_time = [] { return 100; }};
    return made;
  }
  static ClientConfig config() {
    return {.token =
                GetParam() ? std::optional(*issue_token(ServerKey{}, "7", 200)) : std::nullopt};
  }
  Resuming() { listen(player, log); }
  void vanish_for(Time time) {
    player.uplink().cut(time);
    player.downlink().cut(time);
    rig.run(time);
  }

  ServerLog server_log;
  ClientLog log;
  Rig rig{game(server_log), lossy};
  Player& player = playing(rig, script("0 move 1 0; 0 turn 90"), config());
};

TEST_P(Resuming, APlayerWhoReturnsFromAnotherAddressMovesAtOnce) {
  std::vector<std::byte> old;
  PeerId old_peer{};
  PeerId new_peer{};
  player.uplink().filter([&](const Packet& packet) {
    (old.empty() ? old_peer : new_peer) = packet.peer;
    if (old.empty()) old.assign(packet.bytes.begin(), packet.bytes.end());
    return true;
  });
  rig.run(1s);
  const CharacterId character = player.client().character();
  vanish_for(20s);
  ASSERT_TRUE(player.reconnect());
  rig.run(2s);
  EXPECT_EQ(player.client().character(), character);
  EXPECT_GT(length(server_state(rig, player).get(field::velocity)), 4);

  const std::uint64_t corrections = player.stats().corrections;
  const std::uint64_t filled = rig.server().stats().moves_filled;
  for (const PeerId peer : {old_peer, new_peer})
    player.uplink().inject({peer, PacketKind::unreliable, old});
  player.uplink().inject({old_peer, PacketKind::close});
  EXPECT_TRUE(ends_in_agreement(rig, player));
  EXPECT_EQ(player.stats().corrections, corrections);
  EXPECT_EQ(rig.server().stats().moves_filled, filled);
  EXPECT_EQ(player.stats().malformed, 0);
}

TEST_P(Resuming, NoMessageIsLostOrDoubled) {
  std::vector<std::string> sent;
  for (int i = 0; i < 200; ++i) {
    const std::string& text = sent.emplace_back(std::to_string(i));
    ASSERT_TRUE(player.client().send(bytes_in(text)));
    ASSERT_TRUE(rig.server().send(player.client().id(), bytes_in(text)));
    ASSERT_TRUE((i % 37 != 5 && i != 43) || player.reconnect());
    rig.run(30ms);
  }
  rig.run(3s);
  EXPECT_EQ(log.bytes_of(ClientKind::message), sent);
  EXPECT_EQ(server_log.bytes_of(ServerEvent::Kind::message), sent);
}

TEST_P(Resuming, IsRefusedAfterTheGracePeriod) {
  vanish_for(32s);
  EXPECT_EQ(server_log.texts_of(ServerEvent::Kind::left),
            std::vector<std::string>{"the client timed out"});
  EXPECT_EQ(rig.server().stats().characters, 0);
  ASSERT_TRUE(player.reconnect());
  EXPECT_EQ(refusal(rig, player), "the session is over, so it cannot be resumed");
}

INSTANTIATE_TEST_SUITE_P(OpenAndSealed, Resuming, testing::Bool());

TEST(Resume, NeedsTheSecret) {
  ServerLog log;
  Rig rig{heard_by(log), lagging};
  Player& victim = playing(rig, script("0 move 1 0"));
  wire::Hello hello;
  hello.set_protocol(1);
  hello.set_resume_client(static_cast<std::uint32_t>(victim.client().id()));
  hello.set_resume_secret(std::string(32, '\0'));
  inject(victim.uplink(), PeerId{99}, PacketKind::reliable, wire::HELLO, hello);
  EXPECT_TRUE(ends_in_agreement(rig, victim));
  EXPECT_EQ(log.count(ServerEvent::Kind::refused), 1);
  EXPECT_EQ(rig.server().stats().moves_filled, 0);
}

}  // namespace
}  // namespace surefoot::test
