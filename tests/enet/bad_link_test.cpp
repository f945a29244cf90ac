#include "tests/enet/loopback.hpp"

namespace surefoot {
namespace {

using enum PacketKind;

TEST(EnetOnABadLink, SixtyFourClientsAllGetThroughWithinEightSeconds) {
  Loopback net(64);
  for (int client = 0; client < 64; ++client) {
    net.client.send(net.dial({.rtt = 300ms, .loss = 0.2}), reliable, "hello");
  }
  EXPECT_TRUE(net.run_until([&] { return net.server.count(reliable) == 64; }, 8s));
}

TEST(EnetOnABadLink, ReliableDataFlowsWithinASecondOfAnOutagesEnd) {
  for (const Time outage : {5s, 8s, 20s}) {
    Loopback net;
    const PeerId peer = net.join({.rtt = 150ms}).first;
    net.relay.set_link(0, {.loss = 1});
    net.client.send(peer, reliable, "dive");
    net.run(outage);
    net.relay.set_link(0, {.rtt = 150ms});
    EXPECT_TRUE(net.run_until([&] { return net.server.count(reliable) == 1; }, 1s));
  }
}

TEST(EnetOnABadLink, ALostReliablePacketHoldsUpNoOtherKind) {
  Loopback net;
  const PeerId peer = net.join({.rtt = 200ms}).first;
  net.relay.set_link(0, {.loss = 1});
  net.client.send(peer, reliable, "lost");
  net.step();
  net.relay.set_link(0, {.rtt = 200ms});
  net.client.send(peer, unreliable, "move");
  net.client.send(peer, message, "chat");
  ASSERT_TRUE(net.run_until([&] { return net.server.got.size() == 3; }));
  EXPECT_EQ(net.server.got.back().text, "lost");
}

TEST(EnetOnABadLink, NeitherReorderingNorASwingingRoundTripDropsAPacket) {
  Loopback net;
  const PeerId peer = net.join({.rtt = 60ms}).first;
  for (int sent = 0; sent < 1000; ++sent) {
    net.relay.set_link(0, {.rtt = sent % 200 < 100 ? 60ms : 400ms, .jitter = 30ms});
    net.client.send(peer, unreliable, "move");
    net.client.send(peer, message, "chat");
    net.step();
  }
  net.run(1s);
  EXPECT_EQ(net.server.count(unreliable), 1000);
}

TEST(EnetOnABadLink, ASilenceOfMinutesIsLeftForTheSessionToJudge) {
  Loopback net;
  const auto [to_server, to_client] = net.join();
  net.relay.set_link(0, {.loss = 1});
  net.client.send(to_server, reliable, "still here");
  net.server.send(to_client, reliable, "still here");
  net.run(130s);
  net.relay.set_link(0, {});
  net.run(1s);
  EXPECT_EQ(net.server.count(reliable) + net.client.count(reliable), 2);
  EXPECT_EQ(net.server.count(close) + net.client.count(close), 0);
}

TEST(EnetOnABadLink, SettingTheWallClockEitherWayStopsNoResend) {
  for (const Time jump : {40s, -40s}) {
    Loopback net;
    const PeerId peer = net.join().first;
    net.relay.set_link(0, {.loss = 1});
    net.client.send(peer, reliable, "dive");
    net.step();
    net.wall_clock_offset += jump;
    net.relay.set_link(0, {});
    EXPECT_TRUE(net.run_until([&] { return net.server.count(reliable) == 1; }, 1s));
  }
}

TEST(EnetOnABadLink, TheLastWordsArriveBeforeTheHangUp) {
  Loopback net;
  const PeerId peer = net.join({.rtt = 100ms}).second;
  net.relay.set_link(0, {.loss = 1});
  net.server.send(peer, reliable, "the match is over");
  net.server.send(peer, close);
  net.run(500ms);
  EXPECT_TRUE(net.server.host.closing());
  net.relay.set_link(0, {.rtt = 100ms});
  ASSERT_TRUE(net.run_until([&] { return !net.server.host.closing(); }));
  ASSERT_EQ(net.client.got.size(), 2);
  EXPECT_EQ(net.client.got[0].text, "the match is over");
  EXPECT_EQ(net.client.got[1].kind, close);
  EXPECT_TRUE(net.server.got.empty());
}

}  // namespace
}  // namespace surefoot
