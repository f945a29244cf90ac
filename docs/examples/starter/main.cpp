// A server and a client in one process, talking over ENet on loopback. In a real game each half is
// a program of its own, and the client calls `Client::input` on every frame in place of the script.
#include <algorithm>
#include <cstdio>
#include <surefoot/client.hpp>
#include <surefoot/enet.hpp>
#include <surefoot/mesh_level.hpp>
#include <surefoot/script.hpp>
#include <surefoot/server.hpp>
#include <thread>

#include "air_jump.hpp"

namespace {

using namespace surefoot;
using namespace std::chrono_literals;

constexpr Name moves = R"(
0    move 1 0
0.2  tap jump
0.6  tap jump
2    end
)";

// What one end saw of the match.
struct Witness {
  int air_jumps = 0;
  float highest = 0;
  State last;

  Observer observer() {
    return [this](const Change& change) {
      last = *change.state;
      highest = std::max(highest, last.get(field::position).y);
    };
  }
};

Time now() { return std::chrono::steady_clock::now().time_since_epoch(); }

bool good(const Status& status) {
  if (!status) std::fprintf(stderr, "%s\n", status.message().c_str());
  return status.ok();
}

void run_server(Server& server, EnetHost& host, const AirJump& ability, Witness& witness) {
  for (Packet packet; host.poll(packet);) server.receive(now(), packet);
  while (server.tick(now())) {
    for (ServerEvent event; server.poll(event);) {
      if (event.kind == ServerEvent::Kind::hello) {
        good(server.admit(event.client));
      } else if (event.kind == ServerEvent::Kind::ready) {
        const State start = spawn_state(server.world(), Spawn{}, server.tick());
        good(server.spawn(start, event.client).status());
      } else if (event.kind == ServerEvent::Kind::step && event.id == ability.event) {
        ++witness.air_jumps;
      }
    }
  }
  for (Packet packet; server.poll(packet);) host.send(packet);
  host.flush();
}

// Returns false once the session is over.
bool run_client(Client& client, EnetHost& host, const AirJump& ability, Witness& witness) {
  for (Packet packet; host.poll(packet);) client.receive(now(), packet);
  client.advance(now());
  for (Packet packet; client.poll(packet);) host.send(packet);
  host.flush();
  for (ClientEvent event; client.poll(event);) {
    if (event.kind == ClientEvent::Kind::step && event.id == ability.event) ++witness.air_jumps;
    if (event.kind == ClientEvent::Kind::disconnected) {
      if (!event.text.empty()) good(Status::error(std::string(event.text)));
      return false;
    }
  }
  return true;
}

}  // namespace

int main() {
  Rules rules;
  const AirJump ability(rules);
  LevelDef yard{.name = "yard", .spawns = {Spawn{}}};
  add_box(yard, {.center = {0, -0.5F, 0}, .size = {60, 1, 60}});
  const Result<Level> level = make_level(yard, rules);
  const Result<Script> script = Script::parse(moves, "moves", rules);
  if (!good(level.status()) || !good(script.status())) return 1;

  Result<EnetHost> server_host = EnetHost::listen("127.0.0.1", 0, 8);
  Result<EnetHost> client_host = EnetHost::client();
  if (!good(server_host.status()) || !good(client_host.status())) return 1;
  const Result<PeerId> peer = client_host->connect("127.0.0.1", server_host->port());
  if (!good(peer.status())) return 1;

  Witness served;
  Witness predicted;
  Server server(rules, *level, {.observer = served.observer()});
  Client client(rules, *level, {.peer = *peer, .observer = predicted.observer()});
  if (!good(server.status()) || !good(client.status())) return 1;
  client.set_pilot(script->play());
  while (run_client(client, *client_host, ability, predicted)) {
    run_server(server, *server_host, ability, served);
    std::this_thread::sleep_for(1ms);
  }

  std::printf("client: %d air jump, to %.2f m\n", predicted.air_jumps, predicted.highest);
  std::printf("server: %d air jump, to %.2f m\n", served.air_jumps, served.highest);
  const bool agree = served.air_jumps == 1 && predicted.last == served.last;
  std::printf("%s, with %d corrections.\n", agree ? "Both ends agree" : "The ends DISAGREE",
              static_cast<int>(client.stats().corrections));
  return agree ? 0 : 1;
}
