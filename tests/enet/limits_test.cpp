#include "tests/enet/plain_client.hpp"

namespace surefoot {
namespace {

using enum PacketKind;

TEST(EnetLimits, AConnectionThatNobodyAnswersCloses) {
  Loopback net(1, {.connect_time = 50ms});
  const PeerId peer = net.dial({.loss = 1});
  net.client.send(peer, reliable, "hello");
  ASSERT_TRUE(net.wait_until([&] { return net.client.count(close) == 1; }));
  EXPECT_EQ(net.client.got[0].peer, peer);
}

TEST(EnetLimits, ARequestThatIsNeverConfirmedLosesItsSlot) {
  Loopback net(1, {.connect_time = 50ms});
  auto vanishing = EnetHost::client();
  ASSERT_TRUE(vanishing->connect("127.0.0.1", net.server.host.port()));
  vanishing->flush();
  EXPECT_TRUE(net.wait_until([&] { return net.server.host.stats().peers_dropped == 1; }));
  EXPECT_TRUE(net.server.got.empty());
}

TEST(EnetLimits, APeerThatNeverSpeaksIsDropped) {
  Loopback net(1, {.first_packet_time = 50ms});
  net.dial();
  EXPECT_TRUE(net.wait_until([&] { return net.client.count(close) == 1; }));
  EXPECT_EQ(net.server.host.stats().peers_dropped, 1);
  EXPECT_TRUE(net.server.got.empty());
}

TEST(EnetLimits, AHangUpThatIsNeverAnsweredStillEnds) {
  Loopback net(1, {.close_time = 50ms});
  const PeerId peer = net.join().second;
  net.relay.set_link(0, {.loss = 1});
  net.server.send(peer, close);
  EXPECT_TRUE(net.server.host.closing());
  EXPECT_TRUE(net.wait_until([&] { return !net.server.host.closing(); }));
}

TEST(EnetLimits, OnlyDataThatIsNotAcknowledgedCountsAgainstAPeer) {
  Loopback net(1, {.max_unacknowledged = 10'000});
  const PeerId peer = net.join().second;
  const auto send_20_kilobytes = [&] {
    for (int sent = 0; sent < 20; ++sent) {
      net.server.send(peer, message, std::string(1000, 'x'));
      net.step();
    }
  };
  send_20_kilobytes();
  EXPECT_EQ(net.server.count(close), 0);
  net.relay.set_link(0, {.loss = 1});
  send_20_kilobytes();
  EXPECT_EQ(net.server.count(close), 1);
}

TEST(EnetLimits, AClientWithTooFewChannelsIsTurnedAway) {
  Loopback net;
  EXPECT_TRUE(PlainClient(net, 3).connected());
  EXPECT_FALSE(PlainClient(net, 1).connected());
}

TEST(EnetLimits, PacketsThatBreakTheirKindsRulesNeverReachTheSession) {
  Loopback net;
  PlainClient plain(net, 3);
  plain.send(0, max_unreliable_size + 1, ENET_PACKET_FLAG_UNSEQUENCED);
  plain.send(1, 10, ENET_PACKET_FLAG_UNSEQUENCED);
  plain.send(2, max_reliable_size + 1, ENET_PACKET_FLAG_RELIABLE);
  EXPECT_TRUE(net.server.got.empty());
  EXPECT_EQ(net.server.host.stats().packets_refused, 2);
}

TEST(EnetLimits, AnOversizedOrEmptyDatagramHidesNothingBehindIt) {
  for (const std::size_t size : {5000, 0}) {
    Loopback net;
    const PeerId peer = *net.client.host.connect("127.0.0.1", net.server.host.port());
    PlainClient(net, 3).send_datagram(size);
    for (int sent = 0; sent < 300; ++sent) {  // more than ENet reads in one call
      net.client.send(peer, unreliable, "move");
      net.client.host.flush();
    }
    net.server.poll();
    EXPECT_EQ(net.server.count(unreliable), 300) << "behind " << size << " bytes";
    EXPECT_EQ(net.server.host.stats().polls_cut_short, 0);
  }
}

/// Connects `count` times from a new port, and gives how many of them the server hears.
std::ptrdiff_t heard_from_new_port(Loopback& net, int count) {
  net.client.host = std::move(*EnetHost::client(count, Loopback::patient));
  net.server.got.clear();
  for (int index = 0; index < count; ++index) {
    net.client.send(*net.client.host.connect("127.0.0.1", net.server.host.port()), reliable, "hi");
  }
  net.run(150ms);  // too short for a second request to connect
  return net.server.count(reliable);
}

TEST(EnetLimits, EveryPeerOfAFullHostCanResumeAtOnce) {
  Loopback net(150);  // twice that is more slots than ENet is offered at first
  EXPECT_EQ(heard_from_new_port(net, 150), 150);
  EXPECT_EQ(heard_from_new_port(net, 150), 150);
}

TEST(EnetLimits, UnansweredHangUpsGiveWayWhenNoSlotIsFree) {
  Loopback net(1);
  ASSERT_EQ(heard_from_new_port(net, 70), 66);
  for (const Arrival& arrival : net.server.got) net.server.send(arrival.peer, close);
  heard_from_new_port(net, 1);
  EXPECT_TRUE(net.wait_until([&] { return net.server.count(reliable) == 1; }));
}

TEST(EnetLimits, AFloodCannotKeepOnePollGoing) {
  Loopback net;
  const PeerId peer = *net.client.host.connect("127.0.0.1", net.server.host.port());
  net.run(1s);
  // Each packet that is read brings on another datagram, so the socket is never empty for long.
  const auto send = [&] {
    net.client.send(peer, unreliable, "move");
    net.client.host.flush();
  };
  for (int sent = 0; sent < 300; ++sent) send();
  int polled = 0;
  for (Packet packet; polled < 100'000 && net.server.host.poll(packet); ++polled) send();
  EXPECT_LT(polled, 10'000);
  EXPECT_EQ(net.server.host.stats().polls_cut_short, 1);
}

TEST(EnetLimits, AFloodOfLonePacketsStopsNoResend) {
  Loopback net(2);
  const PeerId victim = net.join().second;
  End flooder{std::move(*EnetHost::client(1, Loopback::patient))};
  const PeerId peer = *flooder.host.connect("127.0.0.1", net.server.host.port());
  net.run_until([&] { return flooder.poll(), false; }, 1s);
  const auto send = [&] {
    flooder.send(peer, unreliable, "move");
    flooder.host.flush();
  };
  const auto flood_one_poll = [&] {
    for (Packet packet; net.server.host.poll(packet);) send();
    net.server.host.flush();
    net.relay.pump(net.now);
  };
  for (int sent = 0; sent < 200; ++sent) send();
  flood_one_poll();

  net.relay.set_link(0, {.loss = 1});
  net.server.send(victim, reliable, "lost once");
  flood_one_poll();
  net.relay.set_link(0, {});
  enet_time_set(enet_time_get() + 1000);
  for (int poll = 0; poll < 2; ++poll) flood_one_poll();
  net.client.poll();
  EXPECT_EQ(net.server.host.stats().polls_cut_short, 4);
  EXPECT_EQ(net.client.count(reliable), 1);
}

}  // namespace
}  // namespace surefoot
