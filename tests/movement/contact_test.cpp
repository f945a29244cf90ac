// Other characters: being pushed by them, and shooting at them.
#include "surefoot/pose.hpp"
#include "tests/movement/walker.hpp"

namespace surefoot::test {
namespace {

Contact standing_at(Vec3 feet) { return {{feet, 0.35F, 1.8F}, {1, 0, 0}}; }

TEST(Contacts, TwoOnOneSpotPartAndComeToRest) {
  Walker a;
  Walker b;
  for (int i = 0; i < 30; ++i) {
    a.contacts = {{b.capsule(), {1, 0, 0}}};
    b.contacts = {{a.capsule(), {-1, 0, 0}}};
    ASSERT_FALSE(a.run(1).result.refused || b.run(1).result.refused);
  }
  EXPECT_NEAR(a.position().x - b.position().x, 0.7, 2e-3);
  EXPECT_EQ(a.velocity(), Vec3{});
  EXPECT_FALSE(a.result.pushed);
}

TEST(Contacts, TakeHalfTheOverlapAtNoMoreThanTheContactSpeed) {
  Walker walker;
  walker.contacts = {standing_at({0.6F, 0, 0})};
  EXPECT_NEAR(walker.run(1).position().x, -0.05, 1e-4);
  EXPECT_TRUE(walker.result.pushed);
  walker.tuning.set(field::contact_speed, 0.6F);
  EXPECT_NEAR(walker.run(1).position().x, -0.06, 1e-4);
}

TEST(Contacts, NeverPushThroughAWallOrOverAGuardedLedge) {
  for (const float height : {3.0F, -3.0F}) {
    Walker walker(ledge(height), Vec3{0, 0, -2.5F});
    walker.tuning.set(field::walk_off_ledges, false);
    for (int i = 0; i < 60; ++i) {
      walker.contacts = {standing_at(walker.position() + Vec3{0, 0, 0.1F})};
      walker.run(1);
    }
    EXPECT_GT(walker.position().z, height > 0 ? -2.65 : -3.18);
  }
}

TEST(Contacts, OneOverheadOrMadeOfNonsenseDoesNothing) {
  Walker walker;
  walker.contacts = {standing_at({0.1F, 1.9F, 0}),
                     standing_at({NAN, 0, 0}),
                     {{{}, INFINITY, 1}, {1, 0, 0}},
                     {{{}, 0.35F, 1.8F}, {NAN, 0, 0}}};
  EXPECT_FALSE(walker.run(1).result.pushed || walker.result.refused);
}

TEST(Raycast, MeetsTheNearestCapsuleOrTheLevel) {
  Walker walker(ledge(3), Vec3{0, 0, 10});
  const std::array poses{Pose{CharacterId{1}, {{0, 0, 10}, 0.35F, 1.8F}},
                         Pose{CharacterId{2}, {{0, 0, -5}, 0.35F, 1.8F}},
                         Pose{CharacterId{3}, {{0, 0, 0}, 0.35F, 1.8F}}};
  const auto shoot = [&](Vec3 from, Vec3 direction) {
    return raycast(walker.world(), 0, {from, direction, 1000, CharacterId{1}}, poses)
        .value_or(RayHit{CharacterId{99}});
  };
  EXPECT_NEAR(shoot({0, 1, 10}, {0, 0, -1}).distance, 9.65, 1e-4);
  EXPECT_EQ(shoot({0.33F, 1, 10}, {0, 0, -1}).character, CharacterId{3});
  EXPECT_EQ(shoot({0.37F, 1, 10}, {0, 0, -1}).character, CharacterId{});
  EXPECT_EQ(shoot({0.2F, 1.78F, 10}, {0, 0, -1}).character, CharacterId{});
  EXPECT_NEAR(shoot({0, 9, 0}, {0, -1, 0}).point.y, 1.8, 1e-4);
  EXPECT_EQ(shoot({0, 1, 0}, {0, 0, 1}).distance, 0);
  EXPECT_EQ(shoot({0, 1, 10}, {0, 0, 1}).character, CharacterId{99});
  EXPECT_EQ(shoot({0, 1, 10}, {NAN, 0, 0}).character, CharacterId{99});
  walker.level = through_plain_table(walker.level);
  EXPECT_NEAR(shoot({1, 1, 10}, {0, 0, -1}).point.z, -3, 0.01);
}

}  // namespace
}  // namespace surefoot::test
