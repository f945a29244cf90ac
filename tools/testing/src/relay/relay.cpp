#include "tools/testing/src/relay/relay.hpp"

#include <algorithm>
#include <vector>

#include "shared/src/enet/socket.hpp"
#include "tools/testing/src/link/wire.hpp"

#ifndef _WIN32
#include <poll.h>
#endif

namespace surefoot::detail {
namespace {

constexpr int max_reads_per_socket = 256;
constexpr std::size_t max_in_flight = 1 << 20;

// One side of a route. Route r has the client's side at 2r and the server's at 2r + 1.
struct Side {
  ENetAddress remote{};
  Wire onward;  // for what this side reads
  std::uint64_t bytes_read = 0;
  std::uint64_t lost = 0;
};

struct Flight {
  Time arrival{};
  std::uint64_t order = 0;
  std::size_t side = 0;  // that sends it
  std::vector<std::byte> bytes;
};

bool arrives_later(const Flight& a, const Flight& b) {
  return a.arrival != b.arrival ? a.arrival > b.arrival : a.order > b.order;
}

Result<ENetSocket> open_socket(const ENetAddress& local) {
  const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
  if (socket == ENET_SOCKET_NULL || enet_socket_bind(socket, &local) != 0) {
    const std::string cause = socket_error();
    enet_socket_destroy(socket);
    return Status::error("the relay cannot open a socket (it needs two for each client): " + cause);
  }
  enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1);
  return socket;
}

ENetBuffer buffer_of(std::span<std::byte> bytes) {
  ENetBuffer buffer{};
  buffer.data = bytes.data();
  buffer.dataLength = bytes.size();
  return buffer;
}

}  // namespace

struct Relay::State {
  std::string server_address;
  std::uint16_t server_port = 0;
  std::uint64_t seed = 0;
  std::vector<Side> sides;
  std::vector<pollfd> sockets;  // as sides
  std::vector<Flight> flights;  // a heap, soonest first
  std::vector<std::vector<std::byte>> spare_buffers;
  std::uint64_t launched = 0;

  ~State() {
    for (const pollfd& socket : sockets) enet_socket_destroy(socket.fd);
  }

  void read(std::size_t index, Time now) {
    Side& side = sides[index];
    std::array<std::byte, ENET_PROTOCOL_MAXIMUM_MTU> bytes;
    for (int reads = 0; reads < max_reads_per_socket; ++reads) {
      ENetBuffer buffer = buffer_of(bytes);
      ENetAddress sender{};
      const int size = enet_socket_receive(sockets[index].fd, &sender, &buffer, 1);
      if (size <= 0) return;
      if (index % 2 == 0) side.remote = sender;
      const auto datagram = Bytes(bytes).first(static_cast<std::size_t>(size));
      side.bytes_read += datagram.size() + udp_ip_header_size;
      const Wire::Fate fate = side.onward.send(now, datagram.size() + udp_ip_header_size);
      if (fate.copies == 0 || flights.size() >= max_in_flight) {
        ++side.lost;
        continue;
      }
      for (const Time arrival : std::span(fate.arrival).first(fate.copies)) {
        launch(arrival, index ^ 1, datagram);
      }
    }
  }

  void launch(Time arrival, std::size_t side, Bytes datagram) {
    Flight& flight = flights.emplace_back(Flight{arrival, ++launched, side});
    if (!spare_buffers.empty()) {
      flight.bytes = std::move(spare_buffers.back());
      spare_buffers.pop_back();
    }
    flight.bytes.assign(datagram.begin(), datagram.end());
    std::ranges::push_heap(flights, arrives_later);
  }

  void deliver(Time now) {
    while (!flights.empty() && flights.front().arrival <= now) {
      std::ranges::pop_heap(flights, arrives_later);
      Flight& flight = flights.back();
      const ENetBuffer buffer = buffer_of(flight.bytes);
      enet_socket_send(sockets[flight.side].fd, &sides[flight.side].remote, &buffer, 1);
      spare_buffers.push_back(std::move(flight.bytes));
      flights.pop_back();
    }
  }
};

Relay::Relay(std::uint16_t server_port, std::uint64_t seed, Name server_address)
    : state_(std::make_unique<State>()) {
  state_->server_address = server_address;
  state_->server_port = server_port;
  state_->seed = seed;
}

Relay::Relay(Relay&& other) noexcept = default;
Relay& Relay::operator=(Relay&& other) noexcept = default;
Relay::~Relay() = default;

Result<std::size_t> Relay::add(const Link& link, Time now) {
  if (Status status = start_sockets(); !status) return status;
  const auto server = resolve(state_->server_address, state_->server_port);
  if (!server) return server.status();
  const ENetAddress loopback = *resolve("127.0.0.1", 0);
  const auto front = open_socket(loopback);
  if (!front) return front.status();
  const auto back = open_socket(server->host == loopback.host ? loopback : ENetAddress{});
  if (!back) {
    enet_socket_destroy(*front);
    return back.status();
  }
  for (const auto& [socket, remote] :
       {std::pair(*front, ENetAddress{}), std::pair(*back, *server)}) {
    state_->sides.push_back({remote, Wire(link, Random(state_->seed, state_->sides.size()), now)});
    state_->sockets.push_back({socket, POLLIN, 0});
  }
  return state_->sides.size() / 2 - 1;
}

std::uint16_t Relay::port(std::size_t route) const {
  return local_port(state_->sockets[2 * route].fd);
}

void Relay::set_link(std::size_t route, const Link& link) {
  state_->sides[2 * route].onward.set_link(link);
  state_->sides[2 * route + 1].onward.set_link(link);
}

void Relay::pump(Time now) {
  std::vector<pollfd>& sockets = state_->sockets;
#ifdef _WIN32
  const int ready = WSAPoll(sockets.data(), static_cast<ULONG>(sockets.size()), 0);
#else
  const int ready = poll(sockets.data(), static_cast<nfds_t>(sockets.size()), 0);
#endif
  for (std::size_t index = 0; ready > 0 && index < sockets.size(); ++index) {
    if (sockets[index].revents != 0) state_->read(index, now);
  }
  state_->deliver(now);
}

Relay::Traffic Relay::traffic(std::size_t route) const {
  const Side& front = state_->sides[2 * route];
  const Side& back = state_->sides[2 * route + 1];
  return {front.bytes_read, back.bytes_read, front.lost + back.lost};
}

Relay::Traffic Relay::traffic() const {
  Traffic total;
  for (std::size_t route = 0; route < state_->sides.size() / 2; ++route) {
    const Traffic one = traffic(route);
    total.bytes_up += one.bytes_up;
    total.bytes_down += one.bytes_down;
    total.datagrams_lost += one.datagrams_lost;
  }
  return total;
}

}  // namespace surefoot::detail
