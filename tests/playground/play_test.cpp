#include "tests/playground/sitting.hpp"
#include "tools/playground/spoiler.hpp"

namespace surefoot::playground {
namespace {

float z_of(const std::optional<Pose>& pose) { return pose.value().capsule.feet.z; }

TEST(Playground, WithPredictionAKeyActsAtOnceAndWithoutItARoundTripLater) {
  Sitting sitting({.link = {.rtt = 300}, .bots = 0});
  sitting.run(1s);
  const float start = z_of(sitting.cast().self);
  sitting.input.set(field::forward, 1);
  sitting.run(280ms);
  EXPECT_LT(z_of(sitting.cast().self), start - 0.3F);
  sitting.settings.prediction = false;
  EXPECT_EQ(z_of(sitting.cast().self), start);
  sitting.run(500ms);
  EXPECT_LT(z_of(sitting.cast().self), start - 0.3F);
}

TEST(Playground, TheGhostTrailsByHalfARoundTripAndCatchesUpAtRest) {
  Sitting sitting({.link = {.rtt = 300}, .bots = 0});
  sitting.input.set(field::forward, 1);
  sitting.run(2s);
  const float seconds_behind = (z_of(sitting.cast().ghost) - z_of(sitting.cast().self)) / 5;
  EXPECT_GT(seconds_behind, 0.14F);
  EXPECT_LT(seconds_behind, 0.25F);
  sitting.input = {};
  sitting.run(1s);
  EXPECT_EQ(z_of(sitting.cast().ghost), z_of(sitting.cast().self));
}

TEST(Playground, ARunnerIsDrawnEvenlyWithAndWithoutPrediction) {
  for (const bool prediction : {true, false}) {
    Sitting sitting({.link = {150, 10, 2}, .bots = 0});
    sitting.settings.prediction = prediction;
    sitting.run(2s);
    sitting.input.set(field::forward, 1);
    sitting.run(1s);
    for (int i = 0; i < 200; ++i) {
      const float before = z_of(sitting.cast().self);
      sitting.run(Sitting::frame);
      ASSERT_NEAR(before - z_of(sitting.cast().self), 5 * 0.007F, 0.007F) << prediction << " " << i;
    }
  }
}

TEST(Playground, TheGhostStaysOnATurntable) {
  Sitting sitting({.spawns = {"18,0.4,4"}, .link = {.rtt = 400}, .bots = 0});
  sitting.run(2s);
  const Cast cast = sitting.cast();
  EXPECT_NE(cast.self.value().base, BodyId{});
  EXPECT_LT(length(cast.ghost.value().capsule.feet - cast.self.value().capsule.feet), 0.005F);
}

TEST(Playground, ATapWithinOneFrameStillJumps) {
  Sitting sitting;
  std::array<Input, 2> tap;
  hold(tap[0], flag::jump);
  sitting.play->advance(50ms, tap, sitting.settings);
  EXPECT_EQ(sitting.state().get(field::mode), mode::falling);
}

TEST(Playground, ADraggedTuningSliderCostsNoCorrection) {
  Sitting sitting;
  sitting.input.set(field::forward, 1);
  for (int step = 1; step <= 200; ++step) {
    sitting.settings.tuning.set(field::walk_speed, 5 - static_cast<float>(step) / 64);
    sitting.run(Sitting::frame);
  }
  sitting.run(1s);
  EXPECT_NEAR(length(sitting.state().get(field::velocity)), 1.875F, 0.01F);
  EXPECT_EQ(sitting.play->client().stats().corrections, 0U);
}

TEST(Playground, AShoveCostsOneCorrectionAsAnEditAndNoneAsAnEffect) {
  for (const ShoveBy by : {ShoveBy::edit, ShoveBy::effect}) {
    Sitting sitting;
    sitting.run(1s);
    const float start = z_of(sitting.cast().self);
    EXPECT_TRUE(sitting.play->shove(by));
    sitting.run(2s);
    EXPECT_GT(z_of(sitting.cast().self), start + 2);
    EXPECT_EQ(sitting.play->client().stats().corrections, by == ShoveBy::edit ? 1U : 0U);
  }
}

TEST(Playground, TheSlidersChangeTheLinkAndTheBotsInMidMatch) {
  Sitting sitting({.link = {}, .bots = 5});
  sitting.run(1s);
  EXPECT_EQ(sitting.cast().others.size(), 5U);
  sitting.settings.link.rtt = 200;
  sitting.settings.bots = 2;
  sitting.run(6s);
  EXPECT_EQ(sitting.cast().others.size(), 2U);
  EXPECT_GT(sitting.play->client().link().round_trip, 180ms);
}

TEST(Playground, AnAddedBadLinkLosesOnlyUnreliablePacketsAndKeepsTheRestInOrder) {
  Spoiler spoiler(1);
  for (std::uint8_t i = 0; i < 50; ++i) {
    for (const PacketKind kind : {PacketKind::reliable, PacketKind::unreliable}) {
      spoiler.send({}, {.rtt = 100ms, .jitter = 20ms, .loss = 1}, {{}, kind, bytes_of(i)});
    }
  }
  Packet packet;
  EXPECT_FALSE(spoiler.poll(29ms, packet));
  int count = 0;
  for (; spoiler.poll(70ms, packet); ++count)
    EXPECT_EQ(from_bytes<std::uint8_t>(packet.bytes), count);
  EXPECT_EQ(count, 50);
}

TEST(Playground, MistypedOptionsAreRefused) {
  for (const char* spawn : {"1,2", "1,2,3,4,5", "1;2;3", "1,2,x", "1,2,3m", "nan,0,0", ""}) {
    EXPECT_FALSE(load_setup({.spawns = {spawn}})) << spawn;
  }
  EXPECT_EQ(load_setup({.spawns = {"1, 2, -3, 90"}})->level.spawns.at(0).yaw, 90);
  EXPECT_FALSE(load_setup({.scale = 2}));
  for (const char* address : {"127.0.0.1", "127.0.0.1:", "127.0.0.1:70000", "127.0.0.1:7x"}) {
    EXPECT_FALSE(join_match({.options = {.connect = address}})) << address;
  }
}

}  // namespace
}  // namespace surefoot::playground
