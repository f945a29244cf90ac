// How a player hears the events of entities that it does not predict.
#include "tests/session/sky.hpp"

namespace surefoot::test {
namespace {

TEST(EntityEvents, EachComesWhenItsTickIsDrawnEvenFromOneThatNoSnapshotHeld) {
  Sky sky(lagging);
  Ids ids;
  for (int i = 0; i < 30; ++i) {
    ids.push_back(sky.dart({3, 2, 1}, {60, 0, 0}, 1 + i % 3));
    sky.run(4);
  }
  sky.run(30);
  ASSERT_EQ(sky.watcher.heard(), ids);
  for (const Tick ticks : sky.watcher.waited) EXPECT_TRUE(ticks == 0 || ticks == 1) << ticks;
  const ClientEvent event = sky.watcher.log.of(ClientEvent::Kind::entity).at(1);
  EXPECT_EQ(event.id, sky.flyers.popped);
  EXPECT_EQ(event.entity_kind, sky.flyers.dart);
  EXPECT_EQ(event.position, (Vec3{5, 2, 1}));
  EXPECT_FALSE(event.late);
  EXPECT_EQ(sky.watcher.log.bytes_of(ClientEvent::Kind::entity).at(1), std::string("\2\0\0\0", 4));
  EXPECT_TRUE(sky.watcher.sightings.contains(ids[2]));
}

TEST(EntityEvents, OnceAndInOrderThroughLossOutagesAndAResume) {
  Sky sky(wretched);
  sky.watcher.noting = false;
  Ids ids;
  for (int i = 0; i < 300; ++i) {
    if (i == 60) sky.watcher.player.downlink().cut(2s);
    if (i == 140) sky.watcher.player.uplink().cut(2s);
    if (i == 220) {
      ASSERT_TRUE(sky.watcher.player.reconnect());
    }
    ids.push_back(sky.dart(spiral(i), {1, 0, 0}, 20));
    sky.run(2);
  }
  sky.run(180);
  EXPECT_EQ(sky.watcher.heard(), ids);
  EXPECT_GE(std::ranges::min(sky.watcher.waited), 0);
  EXPECT_GT(std::ranges::count(sky.watcher.log.events, true, &ClientEvent::late), 30);
  EXPECT_EQ(sky.watcher.player.stats().events_missed, 0);
}

TEST(EntityEvents, ThoseThatOverflowTheQueueAreCounted) {
  Sky sky(lagging, {.entity_bytes = 1000});
  sky.watcher.noting = false;
  for (int i = 0; i < 5000; ++i) sky.dart({3, 1, 0}, {}, 1);
  sky.run(120);
  EXPECT_EQ(sky.watcher.heard().size(), 1024);
  EXPECT_EQ(sky.watcher.player.stats().events_missed, 5000 - 1024);
}

TEST(EntityEvents, InACrowdTheNearOnesAreStillSeenAndHeardOnTime) {
  Sky sky(lagging);
  sky.watcher.noting = false;
  Ids close;
  for (int tick = 0; tick < 420; ++tick) {
    for (int i = 0; i < 8; ++i) sky.dart(spiral(100 + (tick * 8 + i) * 77 % 900), {0, 1, 0}, 60);
    if (tick >= 240 && tick < 330 && tick % 6 == 0) close.push_back(sky.dart({3, 1, 0}, {}, 60));
    if (tick == 345) {
      EXPECT_TRUE(std::ranges::includes(sky.watcher.ids(1000), std::span(close).last(5)));
    }
    sky.run(1);
  }
  std::size_t on_time = 0;
  for (const ClientEvent& event : sky.watcher.log.of(ClientEvent::Kind::entity))
    on_time += !event.late && std::ranges::binary_search(close, event.entity) ? 1 : 0;
  EXPECT_EQ(on_time, close.size());
  EXPECT_EQ(sky.watcher.player.stats().events_missed, 0);
}

}  // namespace
}  // namespace surefoot::test
