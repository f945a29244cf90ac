#include <random>

#include "tests/playground/sitting.hpp"
#include "tools/playground/camera.hpp"
#include "tools/playground/tiles.hpp"

namespace surefoot::playground {
namespace {

TEST(PlaygroundView, TheCameraNeverLosesSightOfABotOrEntersTheLevel) {
  const auto setup = load_setup({});
  const WorldState none;
  const World world{&setup->rules, &setup->level, &setup->tuning, &none};
  const Collision& collision = setup->level.collision;
  Camera camera;
  int shortened = 0;
  simulate(world, spawn_state(world, {{-16, 0, 12}}), roaming_bot(3), 6000, [&](const Change& now) {
    const Capsule capsule = capsule_of(*now.state, setup->tuning);
    camera.turn(3.7F, now.tick % 400 < 200 ? 0.8F : -0.8F);
    // As if the eye trailed above the head, as it does going down stairs.
    camera.follow(world, now.tick, capsule, {plain_eye(capsule) + Vec3{0, 0.5F, 0}}, 1.0F / 60);
    Overlap overlap;
    ASSERT_FALSE(collision.overlap(collision.user, {now.tick},
                                   {camera.eye() - Vec3{0, 0.17F, 0}, 0.17F, 0.34F}, overlap))
        << now.tick;
    Hit hit;
    const Vec3 back = look_direction(camera.yaw, camera.pitch);
    const float boom = length(horizontal(capsule.feet - camera.eye())) / length(horizontal(back));
    ASSERT_FALSE(collision.ray(collision.user, {now.tick}, camera.eye(), back * boom, hit));
    shortened += boom < 3 ? 1 : 0;
  });
  EXPECT_GT(shortened, 500);
  EXPECT_LT(shortened, 5500);
}

TEST(PlaygroundView, TheCameraTurnsWithTheBaseButNotForANewCharacter) {
  const auto setup = load_setup({});
  const World world{&setup->rules, &setup->level, &setup->tuning};
  const Capsule capsule{{0, 50, 0}, 0.35F, 1.8F};
  Camera camera;
  const auto yaw_at = [&](float base_yaw) {
    camera.follow(world, 1, capsule, {plain_eye(capsule), base_yaw}, 0.01F);
    return camera.yaw;
  };
  EXPECT_EQ(yaw_at(170), 0);
  EXPECT_EQ(yaw_at(-170), 20);
  camera.face(45);
  EXPECT_EQ(yaw_at(0), 45);
}

TEST(PlaygroundView, TilesHoldEveryTriangleOnce) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> anywhere(-500, 500);
  std::vector<Triangle> triangles(20'000);
  for (Triangle& triangle : triangles) {
    const Vec3 at{anywhere(random), 0, anywhere(random)};
    triangle = {at, at + Vec3{3, 0, 0}, at + Vec3{0, 9, 3}};
  }
  std::size_t next = 0;
  for (const Tile& tile : split_into_tiles(triangles)) {
    EXPECT_EQ(tile.first, next);
    EXPECT_LT(tile.radius, 350);
    for (const Triangle& triangle : std::span(triangles).subspan(tile.first, tile.count)) {
      ASSERT_LE(length(triangle.c - tile.center), tile.radius + 0.01F);
    }
    next += tile.count;
  }
  EXPECT_EQ(next, triangles.size());
}

}  // namespace
}  // namespace surefoot::playground
