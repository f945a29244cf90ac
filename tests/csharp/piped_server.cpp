// A server with the C++ dash, whose clock and one client are at the other end of its standard input
// and output. PipedServer.cs is that end.
//
// A frame is the time and a list of packets. The answer is a list of packets, the count of dashes
// so far, and a digest of every move's position and velocity.
#include <bit>
#include <cstdio>
#include <vector>

#include "dash.hpp"
#include "surefoot/mesh_level.hpp"
#include "surefoot/server.hpp"

using namespace surefoot;

namespace {

/// In a list, it comes in place of a packet's kind.
constexpr std::int32_t end_of_list = -1;

template <class T>
bool take(T& value) {
  return std::fread(&value, sizeof value, 1, stdin) == 1;
}

template <class T>
void give(T value) {
  std::fwrite(&value, sizeof value, 1, stdout);
}

void receive_packets(Server& server, Time now) {
  std::int32_t kind = 0;
  std::uint32_t size = 0;
  while (take(kind) && kind != end_of_list && take(size) && size <= max_reliable_size) {
    std::vector<std::byte> bytes(size);
    if (size > 0 && std::fread(bytes.data(), size, 1, stdin) != 1) return;
    server.receive(now, {local_peer, static_cast<PacketKind>(kind), bytes});
  }
}

void send_packets(Server& server) {
  for (Packet packet; server.poll(packet);) {
    give(static_cast<std::int32_t>(packet.kind));
    give(static_cast<std::uint32_t>(packet.bytes.size()));
    for (const std::byte next : packet.bytes) give(next);
  }
  give(end_of_list);
}

std::uint64_t digested(std::uint64_t digest, Vec3 vector) {
  for (const float part : {vector.x, vector.y, vector.z}) {
    digest = digest * 31 + std::bit_cast<std::uint32_t>(part);
  }
  return digest;
}

}  // namespace

int main() {
  Rules rules;
  const Dash dash(rules);
  const Level level = *make_level(builtin_course());

  std::int32_t dashes = 0;
  std::uint64_t digest = 0;
  ServerConfig config;
  config.observer = [&](const Change& change) {
    if (change.kind != Change::Kind::moved) return;
    digest = digested(digest, change.state->get(field::position));
    digest = digested(digest, change.state->get(field::velocity));
  };
  Server server(rules, level, config);

  for (std::int64_t nanoseconds = 0; take(nanoseconds);) {
    const Time now{nanoseconds};
    receive_packets(server, now);
    while (server.tick(now)) {
      for (ServerEvent event; server.poll(event);) {
        using Kind = ServerEvent::Kind;
        if (event.kind == Kind::hello && !server.admit(event.client)) return 1;
        if (event.kind == Kind::ready &&
            !server.spawn(spawn_state(server.world(), level.spawns[0]), event.client)) {
          return 1;
        }
        if (event.kind == Kind::step && event.id == dash.dashed) ++dashes;
      }
    }
    send_packets(server);
    give(dashes);
    give(digest);
    std::fflush(stdout);
  }
}
