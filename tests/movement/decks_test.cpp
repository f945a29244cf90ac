// Jumping from moving bases, and being crushed by them.
#include "tests/movement/sweep.hpp"

namespace surefoot::test {
namespace {

constexpr Vec3 up{0, 1, 0};

/// A wide deck whose top starts at the origin, and keeps this velocity for 10 s.
LevelDef deck(Vec3 velocity) {
  const Vec3 start{0, -0.25F, 0};
  const Platform platform{{80, 0.5F, 80}, {start, start + velocity * 10}, 20};
  return with_platform(platform, transformed(flat(), {1, 1, 1}, {0, -200, 0}));
}

struct Jump {
  std::vector<Vec3> path;  // relative to the deck
  Tick landed = 0;
  float impact = 0;
};

Jump steered_jump(Variant v, const LevelDef& def, Vec3 velocity) {
  Walker walker = v.walker(def);
  Jump jump;
  walker.after_each_move = [&] {
    const float now = static_cast<float>(walker.tick) / static_cast<float>(v.tick_rate);
    jump.path.push_back(walker.position() - velocity * now);
  };
  // The landing falls between two ticks at any rate, so that rounding cannot decide which.
  const float time = (static_cast<float>(110 + v.random.below(140)) + 0.5F) / 240;
  walker.tuning.set(field::jump_speed, 17.15F * time / 2 - 0.013F / time);
  walker.tuning.set(field::terminal_speed, 10);
  walker.move(static_cast<float>(v.random.below(2))).run(v.ticks(0.5F));
  walker.look(v.random.between(-180, 180)).move(1).tap(flag::jump);
  jump.landed = walker.run_until(mode::walking);
  jump.impact = from_bytes<float>(walker.result.events[0].payload.bytes());
  walker.run(3);
  return jump;
}

TEST(Decks, AJumpIsAJumpOnTheGround) {
  for (int seed = 0; seed < 200; ++seed) {
    Variant v(seed);
    if (seed % 10 == 0) v.tick_rate = 10;
    const auto part = [&] { return v.random.chance(0.3) ? 0 : v.random.between(-12, 12); };
    const Vec3 velocity{part(), part(), part()};
    SCOPED_TRACE(testing::Message() << seed << ": " << velocity << ", " << v.text());
    const Jump still = steered_jump(v, flat(), {});
    const Jump moving = steered_jump(v, deck(velocity), velocity);
    ASSERT_EQ(moving.landed, still.landed);
    EXPECT_NEAR(moving.impact, still.impact, 0.02);
    for (std::size_t i = 0; i < still.path.size(); ++i) {
      ASSERT_LT(length(moving.path[i] - still.path[i]), 0.005) << "on tick " << i + 1;
    }
  }
}

TEST(Decks, ACeilingThatMovesAlongIsMetAsOnTheGround) {
  const auto cabin = [](Vec3 velocity) {
    const Vec3 roof{0, 2.75F, 0};
    return with_platform({{80, 0.5F, 80}, {roof, roof + velocity * 10}, 20}, deck(velocity));
  };
  for (int seed = 0; seed < 20; ++seed) {
    Variant v(seed);
    const Vec3 velocity{v.random.between(-6, 6), v.random.between(-6, 6), 0};
    const Jump still = steered_jump(v, cabin({}), {});
    const Jump moving = steered_jump(v, cabin(velocity), velocity);
    EXPECT_EQ(moving.landed, still.landed) << seed;
    EXPECT_LT(length(moving.path.back() - still.path.back()), 0.01) << seed;
  }
}

TEST(Decks, NoTimeIsGainedOrLostInLeavingOne) {
  for (const int rate : {10, 60}) {
    const Vec3 start{0, 0.75F, 0};
    Walker walker(with_platform({{4, 0.5F, 4}, {start, start + Vec3{60, 0, 0}}, 20}),
                  Vec3{0, 1, 0});
    walker.tick_rate = rate;
    walker.tuning.set(field::ground_friction, 0);
    walker.move(1).run_until(mode::falling);
    while (walker.mode() == mode::falling) {
      EXPECT_NEAR(walker.position().x, 6.0 * static_cast<double>(walker.tick) / rate, 2e-3);
      walker.run(1);
    }
  }
}

TEST(Decks, AFixedWallStopsAJumpFromOne) {
  LevelDef def = deck({6, 0, 0});
  add_block(def, {2, 0.1F, -9}, {3, 9, 9});
  Walker walker(def, Vec3{});
  walker.tap(flag::jump).run(25);
  EXPECT_NEAR(walker.position().x, 1.65, 0.005);
  EXPECT_NEAR(walker.speed(), 0, 1e-4);
  EXPECT_NEAR(walker.look(90).move(1).run(12).velocity().x, -15 * 0.35 * 0.2, 1e-3);
}

TEST(Decks, AnEditOfTheFlightEndsSteeringRelativeToOne) {
  const auto top_speed_after = [](const std::function<void(State&)>& edit) {
    Walker walker(deck({6, 0, 0}), Vec3{});
    walker.tuning.set(field::gravity, 0);
    edit(walker.tap(flag::jump).run(5).state);
    return walker.look(-90).move(1).run(180).velocity().x;
  };
  EXPECT_NEAR(top_speed_after([](State&) {}), 11, 1e-3);
  EXPECT_NEAR(top_speed_after([](State& state) {
                state.set(field::velocity, horizontal(state.get(field::velocity)));
              }),
              11, 1e-3);
  EXPECT_NEAR(top_speed_after([](State& state) {
                state.set(field::velocity, {1, 9, 0});
              }),
              5, 1e-3);
  EXPECT_NEAR(top_speed_after([](State& state) { teleport(state, {{0, 50, 0}}); }), 5, 1e-3);
}

TEST(Crushing, NoPlatformIsTooLargeToGetOutOf) {
  for (int seed = 0; seed < 60; ++seed) {
    Variant v(seed);
    const Vec3 size{v.random.between(9, 120), v.random.between(1, 40), v.random.between(9, 120)};
    const Vec3 center{v.random.between(-3, 3), size.y / 2, v.random.between(-3, 3)};
    const Vec3 back{0, 0, size.z / 2 + 2};
    const float period = v.random.between(1, 5);
    // A press onto the floor, a lift into a ceiling, or a ram into a wall.
    const std::array levels = {
        with_platform({size, {center + up * 3, center}, period, seed % 2 == 0 ? 0.0F : 20.0F}),
        with_platform({size, {center - up * size.y, center + up * (3 - size.y)}, period},
                      profile({{100, 3}, {-100, 3}})),
        with_platform(
            {size, {horizontal(back) + up * center.y, back + Vec3{0, center.y, -5}}, period},
            ledge(60))};
    Walker walker = v.walker(levels[static_cast<std::size_t>(seed % 3)]);
    walker.after_each_move = [&] { ASSERT_LT(walker.depth(), 0.02) << seed << ": " << v.text(); };
    walker.run(v.ticks(period / 2 + 0.2F));
    EXPECT_EQ(walker.count(event::out_of_world), 0) << seed;
  }
}

TEST(Crushing, WithNoWayOutACharacterIsOutOfTheWorld) {
  LevelDef def = with_platform({{9, 9, 9}, {{20, 8, 0}, {20, 4.5F, 0}}, 4});
  add_block(def, {17, 0, -3}, {23, 3, 3});
  Walker walker(def, Vec3{20, 0, 0});
  walker.state.set(field::spawn_point, {});
  walker.after_each_move = [&] { ASSERT_LT(walker.depth(), 0.02); };
  EXPECT_EQ(walker.run(120).count(event::out_of_world), 1);
  EXPECT_LT(length(walker.position()), 0.02);
}

}  // namespace
}  // namespace surefoot::test
