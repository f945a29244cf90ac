#include <cstdio>
#include <surefoot/rig.hpp>

#include "dash.hpp"

using namespace surefoot;
using namespace std::chrono_literals;

int main() {
  Game game;
  const Dash dash(game.rules);

  Rig rig(game, Link{.rtt = 150ms, .loss = 0.1});
  Player& player = rig.join();
  Client& client = player.client();
  player.on_event([&](const ClientEvent& event) {
    if (event.kind == ClientEvent::Kind::step && event.id == dash.dashed) {
      std::puts("client: whoosh");
    } else if (event.kind == ClientEvent::Kind::outcome) {
      std::puts(event.outcome == Outcome::applied ? "server: granted" : "server: refused");
    }
    return false;
  });
  rig.run(2s);  // connect and spawn

  for (int attempt = 1; attempt <= 3; ++attempt) {
    std::printf("dash %d\n", attempt);
    if (const Status status = client.request(dash.request); !status) {
      std::puts(status.message().c_str());
      return 1;
    }
    rig.run(900ms);
  }
  rig.run(1s);

  State predicted;
  State actual;
  client.state(predicted);
  rig.server().state(client.character(), actual);
  std::printf("the ends %s, after %d corrections\n", predicted == actual ? "agree" : "differ",
              static_cast<int>(client.stats().corrections));
  return predicted == actual ? 0 : 1;
}
