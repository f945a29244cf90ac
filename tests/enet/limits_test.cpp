#include "tests/enet/loopback.hpp"

namespace surefoot {
namespace {

using enum PacketKind;

// A client on plain ENet, which keeps none of our rules.
class PlainClient {
 public:
  PlainClient(Loopback& net, std::size_t channels)
      : net_(net),
        address_(*detail::resolve("127.0.0.1", net.server.host.port())),
        peer_(enet_host_connect(host_.get(), &address_, channels, 0)) {
    run();
  }

  void send(enet_uint8 channel, std::size_t size, enet_uint32 flags) {
    const std::string bytes(size, 'x');
    enet_peer_send(peer_, channel, enet_packet_create(bytes.data(), size, flags));
    run();
  }

  void send_datagram(std::size_t size) {
    std::string bytes(size, 'x');
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = size;
    enet_socket_send(host_->socket, &address_, &buffer, 1);
  }

  bool connected() const { return peer_->state == ENET_PEER_STATE_CONNECTED; }

 private:
  void run() {
    for (int step = 0; step < 20; ++step) {
      ENetEvent event;
      enet_host_service(host_.get(), &event, 0);
      net_.step();
    }
  }

  Loopback& net_;
  std::unique_ptr<ENetHost, void (*)(ENetHost*)> host_{enet_host_create(nullptr, 1, 0, 0, 0),
                                                       enet_host_destroy};
  ENetAddress address_;
  ENetPeer* peer_;
};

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

TEST(EnetLimits, AnOversizedDatagramHidesNothingBehindIt) {
  Loopback net;
  const PeerId peer = net.join().first;
  PlainClient(net, 3).send_datagram(5000);
  net.client.send(peer, unreliable, "move");
  net.step();
  EXPECT_EQ(net.server.count(unreliable), 1);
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

}  // namespace
}  // namespace surefoot
