#include <limits>

#include "shared/src/protocol/move_codec.hpp"
#include "shared/src/sim/values.hpp"
#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

using detail::bytes_in;
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// A match with an honest player, who must notice nothing, and a modified client.
class Abuse : public testing::Test {
 protected:
  Game game() {
    Game made = heard_by(log);
    lean = made.rules.add<float, Scope::input>({.name = "lean", .min = -1, .max = 1});
    // A careless hook, which trusts its payload.
    launch = made.rules.add_request("launch", sizeof(Vec3), {[](Step& step, const void*) noexcept {
                                      step.state().set(field::velocity,
                                                       from_bytes<Vec3>(step.payload()));
                                    }});
    made.config.observer = [this](const Change& change) {
      if (change.kind == Change::Kind::moved && change.owner == ClientId{2})
        last_input = change.move->input;
    };
    return made;
  }
  void SetUp() override { rig.run(1s); }
  void TearDown() override {
    cheat.uplink().filter({});
    cheat.downlink().filter({});
    EXPECT_TRUE(ends_in_agreement(rig, honest));
    EXPECT_EQ(honest.stats().corrections, 0);
  }
  void send(PacketKind kind, wire::Type type, const detail::Message& message) {
    inject(cheat.uplink(), peer, kind, type, message);
  }
  wire::Request request(std::uint64_t id, std::int32_t kind) {
    wire::Request made;
    made.set_character(static_cast<std::uint32_t>(cheat.client().character()));
    made.set_id(id);
    made.set_kind(kind);
    return made;
  }
  const ServerStats& stats() { return rig.server().stats(); }

  ServerLog log;
  InputField<float> lean;
  RequestId launch{};
  Input last_input;
  const PeerId peer{2};
  Rig rig{game(), lagging};
  Player& honest = playing(rig, script("0 move 1 0; 0 turn 70; 1 tap jump; 2 loop"));
  Player& cheat = playing(rig);
};

TEST_F(Abuse, NanInARequestIsRefusedAndCounted) {
  ASSERT_TRUE(cheat.client().request(launch, bytes_of(Vec3{not_a_number, 0, 0})));
  rig.run(1s);
  EXPECT_EQ(stats().requests_refused, 1);
  EXPECT_EQ(server_state(rig, cheat).get(field::velocity), Vec3{});
}

TEST_F(Abuse, AnUnknownKindOfRequestIsRefusedAndCounted) {
  send(PacketKind::reliable, wire::REQUEST, request(1, 200));
  send(PacketKind::reliable, wire::REQUEST, request(2, -1));
  rig.run(1s);
  EXPECT_EQ(stats().requests_refused, 2);
}

TEST_F(Abuse, AnOverLongStickAndImpossibleInputAreClampedAndCounted) {
  for (const auto& [claimed, allowed] : {std::pair{50.0F, 1.0F}, {not_a_number, 0.0F}}) {
    rewrite_each_move(rig, cheat, [&, value = claimed](detail::SentMove& move) {
      move.input.set(field::forward, 1);
      move.input.set(field::right, 1);
      move.input.set(lean, value);
    });
    const std::uint64_t malformed = stats().malformed;
    rig.run(1s);
    EXPECT_NEAR(length(server_state(rig, cheat).get(field::velocity)), 5, 0.001);
    EXPECT_EQ(last_input.get(lean), allowed);
    EXPECT_GT(stats().malformed, malformed + 40);
  }
}

TEST_F(Abuse, CutOffAndEmptyPacketsAreCountedAndDropped) {
  std::uint64_t sent = 0;
  cheat.uplink().filter([&](const Packet& packet) {
    for (; sent < 8; ++sent) cheat.uplink().inject({peer, packet.kind, packet.bytes.first(sent)});
    return true;
  });
  rig.run(1s);
  EXPECT_EQ(sent, 8);
  EXPECT_EQ(stats().malformed, sent);
  EXPECT_EQ(cheat.stats().corrections, 0);
}

TEST_F(Abuse, DamagedPacketsInEitherDirectionHarmNobodyElse) {
  detail::Random random(5);
  for (Path* path : {&cheat.uplink(), &cheat.downlink()}) {
    path->filter([&random, path](const Packet& packet) {
      if (packet.bytes.size() < 2) return true;
      std::vector<std::byte> damaged(packet.bytes.begin(), packet.bytes.end());
      damaged[damaged.size() - 1 - random.next() % (damaged.size() - 1)] ^= std::byte{1}
                                                                            << random.below(8);
      path->inject({packet.peer, packet.kind, damaged});
      return true;
    });
  }
  rig.run(10s);
  EXPECT_GT(stats().malformed, 10);
}

TEST_F(Abuse, AFloodOfMovePacketsIsDroppedUnread) {
  cheat.uplink().filter([&](const Packet& packet) {
    for (int i = 0; i < 100; ++i) cheat.uplink().inject(packet);
    return true;
  });
  rig.run(5s);
  EXPECT_GT(stats().over_limit, 28'000);
}

TEST_F(Abuse, AStrangerWhoBabblesIsHungUpOn) {
  const PeerId stranger{99};
  const std::string noise(1, '\xff');
  for (int i = 0; i < 100; ++i)
    cheat.uplink().inject({stranger, PacketKind::unreliable, bytes_in(noise)});
  rig.run(1s);
  EXPECT_EQ(stats().malformed, 16);
  EXPECT_EQ(log.texts_of(ServerEvent::Kind::refused),
            std::vector<std::string>{"too many bad packets"});
}

TEST_F(Abuse, AFloodOfMessagesEndsTheSession) {
  for (int i = 0; i < 5000; ++i) send(PacketKind::message, wire::GAME_MESSAGE, wire::GameMessage{});
  rig.run(1s);
  EXPECT_EQ(log.texts_of(ServerEvent::Kind::left),
            std::vector<std::string>{"too many reliable messages"});
  EXPECT_LE(log.count(ServerEvent::Kind::message), 60 * 34);
}

TEST_F(Abuse, AFloodOfRequestsEndsTheSession) {
  std::uint64_t id = 0;
  rewrite_moves(cheat.uplink(), [&](wire::Moves& moves) {
    for (int i = 0; i < 8; ++i) moves.add_requests(request(++id, 0).SerializeAsString());
  });
  rig.run(15s);
  EXPECT_EQ(log.texts_of(ServerEvent::Kind::left), std::vector<std::string>{"too many requests"});
}

TEST_F(Abuse, AnHonestClientAtItsLimitsIsNeverCutOffEvenAfterAnOutage) {
  cheat.on_frame([&](Time) {
    for (int i = 0; i < 3; ++i) {
      (void)cheat.client().send(bytes_in(std::string(500, 'x')));
      (void)cheat.client().request(request::prone);
    }
  });
  rig.run(5s);
  cheat.uplink().hold(20s);
  rig.run(25s);
  EXPECT_EQ(stats().clients, 2);
  EXPECT_GT(log.count(ServerEvent::Kind::message), 600);
  EXPECT_TRUE(ends_in_agreement(rig, cheat));
  EXPECT_EQ(stats().requests_run, cheat.stats().requests_sent);
}

}  // namespace
}  // namespace surefoot::test
