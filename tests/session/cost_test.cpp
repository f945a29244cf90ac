// What sessions cost: allocations, memory, and the same bits on several threads.
#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "server/src/match/pump/packet_batch.hpp"
#include "shared/src/sim/values.hpp"
#include "surefoot/step.hpp"
#include "tests/session/stories.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;
std::atomic<std::size_t> freed_bytes = 0;

void release(void* memory) {
#ifdef _WIN32
  if (memory != nullptr) freed_bytes += _msize(memory);
#else
  freed_bytes += malloc_usable_size(memory);
#endif
  std::free(memory);
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(std::max<std::size_t>(size, 1));
}
[[gnu::noinline]] void* operator new(std::size_t size) { return operator new(size, std::nothrow); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { release(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { release(memory); }

namespace surefoot::test {
namespace {

/// Sessions that hand packets to each other directly, so that every allocation is theirs.
class Direct {
 public:
  Direct(ServerConfig config, std::size_t players, const Rules& rules = {})
      : level_(*make_level(builtin_course())), server(rules, level_, std::move(config)) {
    for (std::size_t i = 0; i < players; ++i) {
      clients.emplace_back(rules, level_, ClientConfig{.peer = PeerId{i}})
          .set_pilot(roaming_bot(i));
    }
  }

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) {
      now_ += 16'666'667ns;
      for (Client& client : clients) {
        client.advance(now_);
        for (Packet packet; client.poll(packet);) {
          batched ? batch_.add(packet) : server.receive(now_, packet);
        }
        for (ClientEvent event; client.poll(event);) {
          if (event.kind == ClientEvent::Kind::shown || event.kind == ClientEvent::Kind::entity)
            ++events_shown;
        }
      }
      if (batched) server.receive_all(now_, batch_.packets());
      batch_.clear();
      tick();
      deliver();
    }
  }

  void nudge_everyone() {
    for (Client& client : clients) {
      State state;
      ASSERT_TRUE(server.state(client.character(), state));
      state.set(field::velocity, state.get(field::velocity) + Vec3{1, 0, 0});
      ASSERT_TRUE(server.edit(client.character(), state));
    }
  }

 private:
  std::size_t deliver() {
    std::size_t count = 0;
    for (Packet packet; server.poll(packet); ++count) {
      if (packet.kind == PacketKind::unreliable) {
        for (const std::byte byte : packet.bytes)
          sent_hash = detail::mix(sent_hash + static_cast<std::uint8_t>(byte));
      }
      clients[static_cast<std::size_t>(packet.peer)].receive(now_, packet);
    }
    return count;
  }

  void tick() {
    while (batched ? server.tick(now_, [this] { sent_early += deliver(); }) : server.tick(now_))
      continue;
    for (ServerEvent event; server.poll(event);) {
      event_hash = detail::mix(event_hash + static_cast<std::uint64_t>(event.character));
      ASSERT_TRUE(event.kind != ServerEvent::Kind::hello || server.admit(event.client));
      if (event.kind != ServerEvent::Kind::ready) continue;
      const Spawn& spawn =
          level_.spawns[static_cast<std::size_t>(event.client) % level_.spawns.size()];
      ASSERT_TRUE(server.spawn(spawn_state(server.world(), spawn), event.client));
    }
  }

  Level level_;
  Time now_{};
  detail::PacketBatch batch_;

 public:
  Server server;
  std::vector<Client> clients;
  bool batched = false;  // it uses `receive_all`, and sends early
  std::uint64_t sent_hash = 0;
  std::uint64_t event_hash = 0;
  std::size_t events_shown = 0;
  std::size_t sent_early = 0;
};

TEST(Cost, NeitherEndAllocatesInASteadyTickOrAReplay) {
  Direct match({.player_contact = true}, 12);
  match.run(900);
  match.nudge_everyone();
  match.run(300);
  const std::uint64_t requests = match.server.stats().requests_run;
  const std::uint64_t replayed = match.clients[0].stats().moves_replayed;
  const std::size_t before = allocations;
  for (int second = 0; second < 10; ++second) {
    match.nudge_everyone();
    match.run(60);
  }
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(match.server.stats().requests_run, requests);
  EXPECT_GT(match.clients[0].stats().moves_replayed, replayed);
}

/// Every character throws up a spark twice a second, which pops a second later.
struct Sparks {
  explicit Sparks(Rules& rules)
      : spark(rules.add_kind({"spark", hook<&Sparks::rise>(this)})),
        popped(rules.add_event("popped")) {
    rules.add_hook(Phase::after_mode, hook<&Sparks::throw_one>(this));
  }
  void throw_one(Step& step) const {
    if (step.tick() % 30 == 0) step.spawn(spark, step.capsule().feet, {0, 5, 0});
  }
  void rise(EntityStep& it) const {
    it.set_position(it.position() + it.velocity() * it.dt());
    if (it.entity().age < 60) return;
    it.emit(popped);
    it.remove();
  }

  KindId spark;
  EventId popped;
};

TEST(Cost, NorDoEntitiesThatOthersSee) {
  Rules rules;
  const Sparks sparks(rules);
  Direct match({}, 6, rules);
  match.run(900);
  const std::size_t heard = match.events_shown;
  const std::size_t before = allocations;
  match.run(300);
  EXPECT_EQ(allocations - before, 0);
  EXPECT_EQ(match.events_shown - heard, 6 * 6 * 10);
}

TEST(Cost, ThreadsSendTheSameEntities) {
  Rules rules;
  const Sparks sparks(rules);
  const ParallelFor threads = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    std::vector<std::jthread> running(count);
    for (std::size_t i = 0; i < count; ++i) running[i] = std::jthread(job, i);
  };
  Direct alone({.entity_bytes = 100}, 20, rules);
  Direct threaded({.parallel_for = threads, .jobs = 3, .entity_bytes = 100}, 20, rules);
  alone.run(180);
  threaded.run(180);
  EXPECT_EQ(alone.sent_hash, threaded.sent_hash);
  EXPECT_GT(threaded.events_shown, 200);
}

Rules showing_events() {
  Rules rules;
  rules.show(event::jumped);
  rules.show(event::landed);
  return rules;
}

TEST(Cost, NorDoShownEventsAndServerFieldsAllocate) {
  Rules rules = showing_events();
  const auto heat = rules.add<float, Scope::server>({.name = "heat", .shown = true});
  Direct match({}, 12, rules);
  const auto play = [&](int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      for (Client& client : match.clients)
        ASSERT_TRUE(match.server.set(client.character(), heat, static_cast<float>(tick)));
      match.run(1);
    }
  };
  match.run(60);
  play(900);
  const std::size_t shown = match.events_shown;
  const std::size_t before = allocations;
  play(600);
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(match.events_shown, shown + 100);
}

// The performance page gives this figure.
TEST(Cost, TheServerHolds44KiBForEachOf100Players) {
  Direct match({}, 100);
  match.run(150);
  EXPECT_EQ(match.server.stats().characters, 100);
  const std::size_t before = freed_bytes;
  { const Server ended = std::move(match.server); }
  const double each = static_cast<double>(freed_bytes - before) / 100 / 1024;
  EXPECT_LT(each, 45);
  EXPECT_GT(each, 38);  // allocators round differently
}

TEST(Cost, ThreadsGiveTheSameBits) {
  const ParallelFor threads = [](std::size_t count, const std::function<void(std::size_t)>& job) {
    std::vector<std::jthread> running;
    running.reserve(count);
    for (std::size_t i = 0; i < count; ++i) running.emplace_back(job, count - 1 - i);
  };
  Direct alone({.player_contact = true, .snapshot_bytes = 200}, 40, showing_events());
  Direct threaded(
      {.player_contact = true, .snapshot_bytes = 200, .parallel_for = threads, .jobs = 3}, 40,
      showing_events());
  Direct batched(
      {.player_contact = true, .snapshot_bytes = 200, .parallel_for = threads, .jobs = 2}, 40,
      showing_events());
  batched.batched = true;
  for (Direct* match : {&alone, &threaded, &batched}) {
    match->run(100);
    match->nudge_everyone();
    match->run(100);
  }
  for (const Direct* match : {&threaded, &batched}) {
    EXPECT_EQ(alone.sent_hash, match->sent_hash);
    EXPECT_EQ(alone.event_hash, match->event_hash);
    EXPECT_EQ(alone.server.stats().mode_ticks, match->server.stats().mode_ticks);
  }
  EXPECT_GT(alone.server.stats().moves_simulated, 7000);
  EXPECT_GT(batched.sent_early, 500);
}

}  // namespace
}  // namespace surefoot::test
