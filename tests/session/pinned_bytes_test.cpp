// Every byte and event of one seeded match, as a hash. A change that only moves code about must
// leave it alone. One that changes the protocol or the movement sets the new value here.
#include "shared/src/core/random.hpp"
#include "shared/src/sim/values.hpp"
#include "tests/session/stories.hpp"

namespace surefoot::test {
namespace {

constexpr std::uint64_t pinned_packets = 4277944745243935174U;
constexpr std::uint64_t pinned_events = 7586883984545311444U;

class Digest {
 public:
  template <class... Numbers>
  void add_numbers(Numbers... numbers) {
    ((hash_ = detail::mix(hash_ + static_cast<std::uint64_t>(numbers) + 1)), ...);
  }
  void add(Bytes bytes) {
    for (const std::byte byte : bytes) add_numbers(byte);
    add_numbers(bytes.size());
  }
  /// The secrets for resuming are the one thing that no seed repeats, so they are left out.
  void add(const Packet& packet) {
    add_numbers(packet.peer, packet.kind);
    const detail::Envelope envelope = detail::unframe(packet.kind, packet.bytes);
    if (wire::Welcome welcome; envelope.type == wire::WELCOME && envelope.parse(welcome))
      secrets_.push_back(welcome.secret());
    std::string bytes(detail::text_in(packet.bytes));
    for (const std::string& secret : secrets_) {
      if (const std::size_t at = bytes.find(secret); at != std::string::npos)
        bytes.erase(at, secret.size());
    }
    add(detail::bytes_in(bytes));
  }
  template <class Event>
  void add_event(const Event& event) {
    add_numbers(event.kind, event.character, event.tick, event.id, event.outcome);
    add(event.bytes);
    add(detail::bytes_in(event.text));
  }
  std::uint64_t hash() const { return hash_; }

 private:
  std::uint64_t hash_ = 0;
  std::vector<std::string> secrets_;
};

TEST(PinnedMatch, SendsTheSameBytesAndEventsAsEver) {
  Digest packets;
  Digest events;
  Game game{.config = {.player_contact = true, .max_in_view = 5}};
  game.on_event = [&](Server&, const ServerEvent& event) { return events.add_event(event), false; };
  Rig rig(game, {.rtt = 150ms, .jitter = 20ms, .loss = 0.1, .duplicate = 0.02}, 7);
  Server& server = rig.server();
  std::vector<Player*> players;
  for (std::uint64_t seed = 1; seed <= 8; ++seed) {
    Player& player = *players.emplace_back(&rig.join());
    player.client().set_pilot(roaming_bot(seed));
    player.on_event([&](const ClientEvent& event) { return events.add_event(event), false; });
    for (Path* path : {&player.uplink(), &player.downlink()})
      path->filter([&](const Packet& packet) { return packets.add(packet), true; });
  }
  add_driven(rig, {{3, 0, 3}}, 1);
  rig.run(5s);

  ASSERT_TRUE(rig.shove(*players[0]));
  players[1]->uplink().cut(1500ms);
  players[2]->freeze(700ms);
  ASSERT_TRUE(players[3]->reconnect());
  ASSERT_TRUE(players[4]->client().send(bytes_of(42)));
  ASSERT_TRUE(server.send(players[4]->client().id(), bytes_of(43)));
  ASSERT_TRUE(server.hide(players[4]->client().id(), players[5]->client().character()));
  ASSERT_TRUE(server.despawn(players[6]->client().character()));
  Tuning tuning = *server.world().tuning;
  tuning.set(field::gravity, 12);
  ASSERT_TRUE(server.schedule(server.tick() + 2, tuning));
  rig.run(5s);

  rig.freeze_server(400ms);
  ASSERT_TRUE(server.kick(players[7]->client().id(), "kicked"));
  rig.run(2s);
  ASSERT_TRUE(server.set_level(*make_level(floor_with({{}, {{1, 0, 0}}}))));
  rig.run(4s);
  players[0]->client().leave();
  rig.run(1s);
  server.shut_down("over");
  rig.run(1s);

  EXPECT_GT(server.stats().moves_filled, 0U);
  EXPECT_GT(server.stats().requests_run, 0U);
  EXPECT_GT(server.stats().contacts, 0U);
  EXPECT_EQ(packets.hash(), pinned_packets);
  EXPECT_EQ(events.hash(), pinned_events);
}

}  // namespace
}  // namespace surefoot::test
