// A server and a client host on loopback, with a relay between them. Time is virtual: the relay's
// clock and ENet's are stepped together, so that a test of ten seconds takes a fraction of one.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <thread>
#include <vector>

#include "shared/src/enet/socket.hpp"
#include "surefoot/enet.hpp"
#include "tools/testing/src/relay/relay.hpp"

namespace surefoot {

using namespace std::chrono_literals;

struct Arrival {
  PeerId peer{};
  PacketKind kind{};
  std::string text;
};

struct End {
  EnetHost host;
  std::vector<Arrival> got;

  void send(PeerId peer, PacketKind kind, Name text = {}) {
    host.send({peer, kind, std::as_bytes(std::span(text))});
  }

  void poll() {
    for (Packet packet; host.poll(packet);) {
      const auto* text = reinterpret_cast<const char*>(packet.bytes.data());
      got.push_back({packet.peer, packet.kind, std::string(text, text + packet.bytes.size())});
    }
    host.flush();
  }

  std::ptrdiff_t count(PacketKind kind) const {
    return std::ranges::count(got, kind, &Arrival::kind);
  }
};

struct Loopback {
  /// The hosts' own limits run on real time, so by default they are out of any test's reach.
  static constexpr EnetLimits patient{1h, 1h, 1h};

  explicit Loopback(int peers = 1, const EnetLimits& limits = patient)
      : server{std::move(*EnetHost::listen("127.0.0.1", 0, peers, limits))},
        client{std::move(*EnetHost::client(peers, limits))},
        relay(server.host.port()) {}

  PeerId dial(const Link& link = {}) {
    return *client.host.connect("127.0.0.1", relay.port(*relay.add(link, now)));
  }

  /// Gives the client's name for the connection, then the server's.
  std::pair<PeerId, PeerId> join(const Link& link = {}) {
    const PeerId peer = dial(link);
    client.send(peer, PacketKind::reliable, "hello");
    EXPECT_TRUE(run_until([&] { return !server.got.empty(); }));
    const PeerId other = server.got.empty() ? PeerId{} : server.got.front().peer;
    run(1s);
    server.got.clear();
    return {peer, other};
  }

  void step() {
    now += 10ms;
    const auto enet_now = std::chrono::floor<std::chrono::milliseconds>(now + wall_clock_offset);
    for (End* end : {&client, &server}) {
      enet_time_set(static_cast<enet_uint32>(enet_now.count()));
      end->poll();
      relay.pump(now);
    }
  }

  void run(Time duration) {
    for (const Time end = now + duration; now < end;) step();
  }

  bool run_until(const std::function<bool()>& done, Time limit = 10s) {
    for (const Time end = now + limit; now < end && !done();) step();
    return done();
  }

  /// For the hosts' own limits: lets real time pass too.
  bool wait_until(const std::function<bool()>& done) {
    return run_until([&] { return std::this_thread::sleep_for(5ms), done(); }, 30s);
  }

  End server;
  End client;
  detail::Relay relay;
  Time now{};
  Time wall_clock_offset = 1h;
};

}  // namespace surefoot
