// Faults of the route, which loopback does not have. This file stands in for the system's
// `sendmsg`, which ENet calls for every datagram.
#ifdef __linux__

#include <sys/syscall.h>

#include <cerrno>
#include <set>

#include "tests/enet/plain_client.hpp"

namespace surefoot {
namespace {

using enum PacketKind;

struct Routes {
  std::set<std::uint16_t> unreachable_ports;
  std::size_t mtu = 65535;  // larger datagrams vanish, as in a tunnel that drops fragments
};
Routes routes;

class EnetRoutes : public testing::Test {
 protected:
  void TearDown() override { routes = {}; }

  /// Joins in the server's next slot. Gives the server's name for the connection.
  PeerId join_with_no_route_back() {
    End& end = unreachable_.emplace_back(End{std::move(*EnetHost::client(1, Loopback::patient))});
    end.send(*end.host.connect("127.0.0.1", net.server.host.port()), reliable, "hello");
    EXPECT_TRUE(net.run_until([&] { return end.poll(), !net.server.got.empty(); }));
    const PeerId peer = std::exchange(net.server.got, {}).at(0).peer;
    routes.unreachable_ports.insert(end.host.port());
    return peer;
  }

  /// The server gets no turn.
  void deliver_to_client() {
    net.relay.pump(net.now);
    net.client.poll();
  }

  Loopback net{8};

 private:
  std::vector<End> unreachable_;
};

TEST_F(EnetRoutes, ClientsWithNoRouteHoldUpNobodyAfterThem) {
  const std::array lost{join_with_no_route_back(), join_with_no_route_back()};
  const PeerId healthy = net.join().second;
  const std::uint64_t errors = net.server.host.stats().socket_errors;
  for (const PeerId peer : {lost[0], lost[1], healthy}) {
    for (int sent = 0; sent < 3; ++sent) net.server.send(peer, unreliable, std::string(1000, 'x'));
  }
  net.server.host.flush();
  deliver_to_client();
  EXPECT_EQ(net.client.count(unreliable), 3);
  EXPECT_EQ(net.server.host.stats().socket_errors - errors, 6);
}

TEST_F(EnetRoutes, ADroppedClientIsToldThoughAnotherHasNoRoute) {
  const PeerId lost = join_with_no_route_back();
  const PeerId dropped = net.join().second;
  net.server.send(lost, unreliable, "snapshot");
  net.server.send(dropped, reliable, std::string(max_reliable_size + 1, 'x'));
  deliver_to_client();
  EXPECT_EQ(net.client.count(close), 1);
}

TEST_F(EnetRoutes, EverythingPassesATunnelOf1280Bytes) {
  routes.mtu = 1280;
  const auto [to_server, to_client] = net.join();
  for (const auto& [end, peer] : {std::pair{&net.client, to_server}, {&net.server, to_client}}) {
    end->send(peer, reliable, std::string(20'000, 'r'));
    end->send(peer, unreliable, std::string(max_unreliable_size, 'u'));
    // These two would share a datagram of ENet's usual size.
    end->send(peer, unreliable, std::string(650, 'u'));
    end->send(peer, unreliable, std::string(650, 'u'));
  }
  net.run(1s);
  for (const End* end : {&net.client, &net.server}) {
    EXPECT_EQ(end->count(reliable), 1);
    EXPECT_EQ(end->count(unreliable), 3);
  }
}

TEST_F(EnetRoutes, AClientCannotAskForLargerDatagrams) {
  routes.mtu = 1280;
  PlainClient plain(net, 3);
  plain.send(1, 1, ENET_PACKET_FLAG_RELIABLE);
  net.server.send(net.server.got.at(0).peer, reliable, std::string(5000, 'r'));
  plain.run();
  EXPECT_EQ(plain.bytes_received(), 5000);
}

}  // namespace
}  // namespace surefoot

extern "C" ssize_t sendmsg(int socket, const msghdr* message, int flags) {
  using surefoot::routes;
  const auto* to = static_cast<const sockaddr_in*>(message->msg_name);
  if (to != nullptr && routes.unreachable_ports.contains(ntohs(to->sin_port))) {
    errno = ENETUNREACH;
    return -1;
  }
  std::size_t size = 0;
  for (const iovec& part : std::span(message->msg_iov, message->msg_iovlen)) size += part.iov_len;
  if (size + surefoot::detail::udp_ip_header_size > routes.mtu) return static_cast<ssize_t>(size);
  return syscall(SYS_sendmsg, socket, message, flags);
}

#endif
