// Lone packets pass ENet by. These hold them to what ENet does with the same datagrams.
#include <gmock/gmock.h>

#include <cstring>

#include "shared/src/core/random.hpp"
#include "shared/src/enet/lone_header.hpp"
#include "shared/src/enet/lone_reader.hpp"
#include "shared/src/enet/lone_sender.hpp"
#include "surefoot/move.hpp"
#include "tests/enet/loopback.hpp"

namespace surefoot {
namespace {

using enum PacketKind;
using Texts = std::vector<std::string>;

std::string text_of(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Two plain ENet hosts, connected. The server has the client in its second slot.
class PlainPair {
 public:
  PlainPair() {
    address_.port = detail::local_port(server->socket);
    enet_host_connect(stranger.get(), &address_, 3, 0);
    enet_host_flush(stranger.get());
    peer = enet_host_connect(client.get(), &address_, 3, 0);
    for (int step = 0; step < 10; ++step) {
      ENetEvent event;
      for (ENetHost* host : {client.get(), server.get()}) enet_host_service(host, &event, 0);
    }
    EXPECT_EQ(server->peers[1].state, ENET_PEER_STATE_CONNECTED);
  }

  void send_datagram(const ENetHost& from, std::string bytes) const {
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    enet_socket_send(from.socket, &address_, &buffer, 1);
  }

  /// What the server is given, through the reader or else by ENet alone.
  Texts read(detail::LoneReader* reader) {
    Texts texts;
    ENetEvent event;
    for (int call = 0; call < 3; ++call) {
      int result =
          reader ? reader->service(*server, event) : enet_host_service(&*server, &event, 0);
      while (const auto lone = reader ? reader->take() : std::nullopt) {
        texts.push_back(text_of(lone->bytes));
        ++lone_count;
      }
      for (; result > 0; result = enet_host_check_events(server.get(), &event)) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE) continue;
        texts.push_back(
            text_of(std::as_bytes(std::span(event.packet->data, event.packet->dataLength))));
        enet_packet_destroy(event.packet);
      }
    }
    return texts;
  }

  std::string read_datagram() const {
    std::string bytes(2000, 0);
    ENetBuffer buffer{};
    buffer.data = bytes.data();
    buffer.dataLength = bytes.size();
    ENetAddress from;
    bytes.resize(std::max(enet_socket_receive(server->socket, &from, &buffer, 1), 0));
    return bytes;
  }

 private:
  using Host = std::unique_ptr<ENetHost, void (*)(ENetHost*)>;
  ENetAddress address_ = *detail::resolve("127.0.0.1", 0);

 public:
  Host server{enet_host_create(&address_, 3, 3, 0, 0), enet_host_destroy};
  Host client{enet_host_create(nullptr, 1, 3, 0, 0), enet_host_destroy};
  Host stranger{enet_host_create(nullptr, 1, 3, 0, 0), enet_host_destroy};
  ENetPeer* peer = nullptr;
  std::size_t lone_count = 0;
};

/// One for the peer's server, which now and then is damaged, cut short or holds two packets.
std::string random_datagram(detail::Random& random, const ENetPeer& peer, enet_uint16& newest) {
  const auto one_in = [&](std::uint64_t count) { return random.next() % count == 0; };
  newest = static_cast<enet_uint16>(newest + (one_in(40) ? random.next() % 9000 : 1));
  const auto number = static_cast<enet_uint16>(newest - (one_in(4) ? random.next() % 4 : 0));
  const std::string packet = "packet " + std::to_string(random.next());
  const detail::LoneHeader header{
      .recipient = detail::recipient_of(peer.outgoingPeerID, peer.outgoingSessionID),
      .number = ENET_HOST_TO_NET_16(number),
      .size = ENET_HOST_TO_NET_16(static_cast<enet_uint16>(packet.size()))};
  std::string datagram = text_of(bytes_of(header)) + packet;
  if (one_in(20)) datagram += datagram.substr(sizeof header.recipient);
  // Another command could end the connection.
  if (const std::size_t at = random.next() % sizeof header; one_in(10) && at != 2)
    datagram[at] = static_cast<char>(datagram[at] ^ 1 << random.next() % 7);
  if (one_in(20)) datagram.resize(1 + random.next() % datagram.size());
  return datagram;
}

TEST(LonePackets, AreTakenOrRefusedJustAsEnetWould) {
  PlainPair ours;
  PlainPair enets;
  detail::LoneReader reader;
  detail::Random random(1, 0);
  enet_uint16 newest = 0;
  std::size_t taken = 0;
  for (int round = 0; round < 1000; ++round) {
    for (int sent = 0; sent < 5; ++sent) {
      const std::string datagram = random_datagram(random, *ours.peer, newest);
      const bool forged = random.next() % 20 == 0;
      for (const PlainPair* pair : {&ours, &enets})
        pair->send_datagram(forged ? *pair->stranger : *pair->client, datagram);
    }
    const Texts expected = enets.read(nullptr);
    ASSERT_EQ(ours.read(&reader), expected) << "in round " << round;
    taken += expected.size();
  }
  EXPECT_GT(ours.lone_count, 2000);
  EXPECT_GT(taken, ours.lone_count + 100);
  EXPECT_LT(taken, 4500);
}

TEST(LonePackets, GoInTheSameBytesAsEnetsAndShareItsNumbers) {
  PlainPair ours;
  PlainPair enets;
  detail::LoneSender sender(1);
  ours.peer->outgoingUnsequencedGroup = enets.peer->outgoingUnsequencedGroup = 65530;
  ours.peer->pingInterval = enets.peer->pingInterval = 3'600'000;
  for (std::size_t round = 0; round < 12; ++round) {
    const std::string packet(round * 40, 'x');
    for (std::size_t sent = 0; sent < (round % 3 == 2 ? 2 : 1); ++sent) {
      sender.send(*ours.peer, std::as_bytes(std::span(packet)));
      enet_peer_send(
          enets.peer, 0,
          enet_packet_create(packet.data(), packet.size(), ENET_PACKET_FLAG_UNSEQUENCED));
    }
    EXPECT_EQ(sender.flush({}), 0);
    for (const PlainPair* pair : {&ours, &enets}) enet_host_flush(pair->client.get());
    const std::string expected = enets.read_datagram();
    EXPECT_GE(expected.size(), packet.size() + sizeof(detail::LoneHeader));
    EXPECT_EQ(ours.read_datagram(), expected) << "in round " << round;
  }
  EXPECT_EQ(ours.client->totalSentData, enets.client->totalSentData);
}

Texts texts_in(const End& end) {
  Texts texts;
  for (const Arrival& arrival : end.got) texts.push_back(arrival.text);
  return texts;
}

TEST(LonePackets, KeepTheirPlaceAmongReliableOnesAndBeforeAHangUp) {
  Loopback net;
  const PeerId peer = net.join().first;
  net.client.send(peer, unreliable, "a");
  net.client.send(peer, reliable, "b");
  net.client.host.flush();
  net.client.send(peer, unreliable, "c");
  net.client.host.flush();
  net.step();
  net.client.send(peer, unreliable, "d");
  net.client.send(peer, close);
  net.run(1s);
  EXPECT_THAT(texts_in(net.server), testing::ElementsAre("a", "b", "c", "d", ""));
}

TEST(LonePackets, HideNothingBehindThemHoweverManyComeAtOnce) {
  Loopback net;
  const PeerId peer = *net.client.host.connect("127.0.0.1", net.server.host.port());
  net.run(1s);
  for (const int count : {127, 128, 129, 256}) {
    for (const bool ends_reliably : {false, true}) {
      Texts sent;
      for (int i = 0; i < count + ends_reliably; ++i) {
        net.client.send(peer, i < count ? unreliable : reliable,
                        sent.emplace_back(std::to_string(i)));
        net.client.host.flush();
      }
      net.server.got.clear();
      net.server.poll();
      EXPECT_EQ(texts_in(net.server), sent);
      net.step();
    }
  }
}

TEST(LonePackets, GoOnceEachWhenThreadsShareTheFlush) {
  constexpr std::size_t peers = 50;
  Loopback net(peers);
  std::vector<PeerId> ids;
  while (ids.size() < peers)
    ids.push_back(*net.client.host.connect("127.0.0.1", net.server.host.port()));
  net.run(1s);
  Texts sent;
  for (const PeerId id : ids)
    net.client.send(id, unreliable, sent.emplace_back(std::to_string(sent.size())));
  const std::uint64_t before = net.client.host.stats().datagrams_sent;
  std::size_t parts = 0;
  detail::SharedFlush::run(net.client.host, [&](std::size_t count, const auto& job) {
    std::vector<std::jthread> running;
    while (running.size() < count) running.emplace_back(job, parts++);
  });
  net.server.poll();
  EXPECT_GT(parts, 1);
  EXPECT_EQ(net.client.host.stats().datagrams_sent - before, peers);
  EXPECT_THAT(texts_in(net.server), testing::UnorderedElementsAreArray(sent));
}

}  // namespace
}  // namespace surefoot
