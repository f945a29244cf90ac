#include <thread>

#include "surefoot/enet.hpp"
#include "surefoot/server.hpp"
#include "tests/playground/sitting.hpp"

namespace surefoot::playground {
namespace {

TEST(Playground, ItPlaysOnARealServerAndSaysWhyThatClosed) {
  auto host = EnetHost::listen("127.0.0.1", 0, 1);
  ASSERT_TRUE(host) << host.status().message();
  const auto setup =
      load_setup({.connect = "127.0.0.1:" + std::to_string(host->port()), .link = {.rtt = 200}});
  const Settings settings = initial_settings(*setup);
  const auto started = start_play(*setup, settings);
  Play& play = **started;
  Server server(setup->rules, setup->level);
  Input forward;
  forward.set(field::forward, 1);

  // Both ends share a clock that counts frames, so a busy machine changes nothing.
  Time now{};
  const auto run_until = [&](auto done) {
    for (; now < 30s && !done(); std::this_thread::sleep_for(200us)) {
      now += 5ms;
      play.advance(5ms, {&forward, 1}, settings);
      for (Packet packet; host->poll(packet);) server.receive(now, packet);
      server.tick(now);
      for (ServerEvent event; server.poll(event);) {
        if (event.kind == ServerEvent::Kind::hello) (void)server.admit(event.client);
        if (event.kind != ServerEvent::Kind::ready) continue;
        (void)server.spawn(spawn_state(server.world(), setup->level.spawns[0]), event.client);
      }
      for (Packet packet; server.poll(packet);) host->send(packet);
      host->flush();
    }
  };
  run_until([&] { return play.take().moves() >= 120; });
  State truth;
  ASSERT_TRUE(server.state(play.client().character(), truth));
  const Cast cast = play.cast(settings);
  EXPECT_LT(cast.self.value().capsule.feet.z, truth.get(field::position).z - 0.4F);
  EXPECT_NEAR(cast.ghost.value().capsule.feet.z, truth.get(field::position).z, 0.25F);

  server.shut_down("closing time");
  run_until([&] { return !play.ended().empty(); });
  EXPECT_EQ(play.ended(), "closing time");
}

}  // namespace
}  // namespace surefoot::playground
