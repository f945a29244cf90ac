#include <set>

#include "tests/enet/loopback.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot {
namespace {

using enum PacketKind;

TEST(Enet, EachKindArrivesAsItselfUpToItsLargestSize) {
  Loopback net;
  const auto [to_server, to_client] = net.join();
  net.server.send(to_client, unreliable, std::string(max_unreliable_size, 'u'));
  net.server.send(to_client, reliable, std::string(max_reliable_size, 'r'));
  net.server.send(to_client, message, "");
  ASSERT_TRUE(net.run_until([&] { return net.client.got.size() == 3; }));
  std::ranges::sort(net.client.got, {}, &Arrival::kind);
  EXPECT_EQ(net.client.got[0].text, std::string(max_unreliable_size, 'u'));
  EXPECT_EQ(net.client.got[1].text, std::string(max_reliable_size, 'r'));
  EXPECT_EQ(net.client.got[2].kind, message);
  EXPECT_EQ(net.client.got[2].peer, to_server);
}

TEST(Enet, AnOversizedUnreliablePacketIsDroppedNotFragmented) {
  Loopback net;
  net.client.send(net.join().first, unreliable, std::string(1400, 'x'));
  net.run(1s);
  EXPECT_TRUE(net.server.got.empty());
  EXPECT_EQ(net.client.host.stats().packets_refused, 1);
}

TEST(Enet, BeforeTheConnectionCompletesOnlyReliablePacketsWait) {
  Loopback net;
  const PeerId peer = net.dial();
  net.client.send(peer, unreliable, "stale");
  net.client.send(peer, reliable, "first");
  net.client.send(peer, reliable, "second");
  net.run(1s);
  ASSERT_EQ(net.server.got.size(), 2);
  EXPECT_EQ(net.server.got[0].text + net.server.got[1].text, "firstsecond");
}

TEST(Enet, ALonePacketCosts38BytesOfHeaders) {
  Loopback net;
  const PeerId peer = net.join().first;
  const std::uint64_t counted = net.client.host.stats().bytes_sent;
  const std::uint64_t relayed = net.relay.traffic().bytes_up;
  net.client.send(peer, unreliable, "12");
  net.step();
  EXPECT_EQ(net.client.host.stats().bytes_sent - counted, 40);
  EXPECT_EQ(net.relay.traffic().bytes_up - relayed, 40);
}

TEST(Enet, ANewcomerInAnOldSlotHasANewIdAndGetsNoOldPackets) {
  Loopback net;
  std::set<PeerId> ids{local_peer};
  const auto [old_to_server, old_to_client] = net.join();
  net.client.send(old_to_server, close);
  ASSERT_TRUE(net.run_until([&] { return !net.client.host.closing(); }));
  ASSERT_EQ(net.server.count(close), 1);
  EXPECT_EQ(net.server.got[0].peer, old_to_client);
  net.server.got.clear();

  const auto [to_server, to_client] = net.join();
  ids.insert({old_to_server, old_to_client, to_server, to_client});
  EXPECT_EQ(ids.size(), 5);
  net.server.send(old_to_client, reliable, "for the old one");
  net.server.send(old_to_client, close);
  net.run(1s);
  EXPECT_TRUE(net.client.got.empty());
}

TEST(Enet, WhenAGoodbyeMakesTheOtherEndHangUpTooNeitherIsLeftWaiting) {
  Loopback net;
  const auto [to_server, to_client] = net.join();
  net.client.send(to_server, reliable, "goodbye");
  net.client.send(to_server, close);
  net.step();
  ASSERT_EQ(net.server.count(reliable), 1);
  net.server.send(to_client, close);
  net.server.host.flush();
  net.relay.pump(net.now);
  net.run(200ms);
  EXPECT_FALSE(net.client.host.closing());
  EXPECT_FALSE(net.server.host.closing());
}

TEST(Enet, AFullHostStillHearsNewcomersSoThatItCanTellThem) {
  Loopback net(1);
  net.join();
  net.client.send(net.dial(), reliable, "room for one more?");
  EXPECT_TRUE(net.run_until([&] { return net.server.count(reliable) == 1; }));
}

TEST(Enet, AClientHostAcceptsNobody) {
  Loopback net;
  net.join();
  net.server.send(*net.server.host.connect("127.0.0.1", net.client.host.port()), reliable, "hi");
  net.run(2s);
  EXPECT_TRUE(net.client.got.empty());
}

TEST(Enet, OnePollDrainsFarMoreThanEnetReadsAtOnce) {
  Loopback net;
  const PeerId peer = *net.client.host.connect("127.0.0.1", net.server.host.port());
  net.run(1s);
  // More than ENet's default buffer holds, where the system allows a larger one.
  const int datagrams = net.server.host.warning().empty() ? 3000 : 300;
  for (int sent = 0; sent < datagrams; ++sent) {
    net.client.send(peer, unreliable, "move");
    net.client.host.flush();
  }
  net.server.poll();
  EXPECT_EQ(net.server.count(unreliable), datagrams);
}

TEST(Enet, ASmallReceiveBufferGetsAWarningThatNamesTheSetting) {
  EXPECT_TRUE(mentions(detail::buffer_warning(212992), "208 KiB"));
  EXPECT_TRUE(mentions(detail::buffer_warning(212992), "net.core.rmem_max"));
  EXPECT_EQ(detail::buffer_warning(4 << 20), "");
}

TEST(Enet, MisuseIsNamed) {
  const auto first = EnetHost::listen("127.0.0.1", 0, 1);
  EXPECT_TRUE(
      mentions(EnetHost::listen("127.0.0.1", first->port(), 1).status().message(), "in use"));
  EXPECT_TRUE(mentions(EnetHost::listen("", 0, 1).status().message(), "empty"));
  EXPECT_TRUE(mentions(EnetHost::listen("::1", 0, 1).status().message(), "IPv6"));
  EXPECT_TRUE(mentions(EnetHost::client(4001).status().message(), "max_peers"));
  EXPECT_TRUE(
      mentions(EnetHost().connect("127.0.0.1", first->port()).status().message(), "no socket"));
}

}  // namespace
}  // namespace surefoot
