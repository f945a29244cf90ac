// A match on a real socket, whose reading and sending overlap with its own work.
#include "server/src/match/pump/pump.hpp"

#include <gtest/gtest.h>

#include <map>
#include <thread>

#include "server/src/match/options/thread_pool.hpp"
#include "surefoot/client.hpp"
#include "surefoot/mesh_level.hpp"

namespace surefoot {
namespace {

using PumpJob = std::function<void(std::size_t)>;

// Each tick brings several batches of packets, which is when reading is shared.
void expect_every_message_in_order(const ParallelFor& parallel_for) {
  constexpr std::size_t players = 20;
  constexpr int messages_a_tick = 25;
  const Rules rules;
  const Level level = *make_level(builtin_course());
  Game game{.rules = rules, .level = level};
  game.config.limits.messages_per_second = 2000;
  game.config.parallel_for = parallel_for;
  game.config.jobs = 3;
  std::map<ClientId, int> heard;
  int out_of_order = 0;
  game.on_event = [&](Server&, const ServerEvent& event) {
    if (event.kind == ServerEvent::Kind::message &&
        from_bytes<int>(event.bytes) != heard[event.client]++)
      ++out_of_order;
    return false;
  };
  detail::Match match(std::move(game));
  EnetHost listener = std::move(*EnetHost::listen("127.0.0.1", 0, players));
  detail::Pump pump(match, listener);

  EnetHost dialler = std::move(*EnetHost::client(players));
  std::map<PeerId, Client> clients;
  for (std::size_t i = 0; i < players; ++i) {
    const PeerId peer = *dialler.connect("127.0.0.1", listener.port());
    clients.try_emplace(peer, rules, level, ClientConfig{.peer = peer});
  }
  Time now{};
  const auto tick = [&] {
    now += Time(16'666'667);
    for (Packet packet; dialler.poll(packet);) clients.at(packet.peer).receive(now, packet);
    for (auto& [peer, client] : clients) {
      client.advance(now);
      for (Packet packet; client.poll(packet);) dialler.send(packet);
    }
    dialler.flush();
    pump.read(now);
    pump.run(now);
  };

  for (int i = 0; i < 30; ++i) tick();
  int sent = 0;
  for (int i = 0; i < 20; ++i, tick()) {
    for (const int stop = sent + messages_a_tick; sent < stop; ++sent) {
      for (auto& [peer, client] : clients) ASSERT_TRUE(client.send(bytes_of(sent)));
    }
  }
  for (int i = 0; i < 10; ++i) tick();

  EXPECT_EQ(out_of_order, 0);
  EXPECT_EQ(match.server().stats().moves_filled, 0);
  std::vector<Pose> poses(2 * players);
  for (auto& [peer, client] : clients) {
    EXPECT_EQ(heard[client.id()], sent);
    EXPECT_EQ(client.poses(poses), players);
  }
}

TEST(Pump, KeepsEveryPacketInOrderOnOneThread) { expect_every_message_in_order({}); }

TEST(Pump, KeepsEveryPacketInOrderOnThreeThreads) {
  expect_every_message_in_order(cli::thread_pool(3));
}

TEST(Pump, FinishesIfAGameRunsEveryJobOnTheCallersThread) {
  expect_every_message_in_order([](std::size_t count, const PumpJob& job) {
    while (count > 0) job(--count);
  });
}

TEST(Pump, FinishesIfAGameRunsNoJobOnTheCallersThread) {
  expect_every_message_in_order([](std::size_t count, const PumpJob& job) {
    std::thread([&] {
      for (std::size_t i = 0; i < count; ++i) job(i);
    }).join();
  });
}

}  // namespace
}  // namespace surefoot
