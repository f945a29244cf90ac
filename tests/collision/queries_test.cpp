// Sweeps, overlaps and rays, against brute force and from one width of vector to another.
#include <gtest/gtest.h>

#include "shared/src/collision/mesh.hpp"
#include "shared/src/core/random.hpp"
#include "tests/movement/pinned_run.hpp"
#include "tests/movement/shapes.hpp"

namespace surefoot::test {
namespace {

using namespace detail;

Sweep random_sweep(Random& random) {
  const auto around = [&](float size) {
    return Vec3{random.between(-size, size), random.between(-size, size),
                random.between(-size, size)};
  };
  const float radius = random.between(0.05F, 0.6F);
  const Vec3 delta = around(random.chance(0.2) ? 9 : 0.8F);
  const int kind = random.below(4);
  return {{around(6) * 0.9F + Vec3{0, 2, 0}, radius, 2 * radius + random.between(0, 1.5F)},
          kind == 0   ? horizontal(delta)
          : kind == 1 ? Vec3{0, delta.y, 0}
                      : delta};
}

std::optional<Hit> sweep_in(const Level& level, const Sweep& sweep) {
  Hit hit;
  const bool found = level.collision.sweep(level.collision.user, {}, sweep, hit);
  return found ? std::optional(hit) : std::nullopt;
}

float depth_in(const Level& level, const Capsule& capsule) {
  Overlap overlap;
  level.collision.overlap(level.collision.user, {}, capsule, overlap);
  return overlap.depth;
}

float ray_in(const Level& level, Vec3 origin, Vec3 delta) {
  Hit hit;
  return level.collision.ray(level.collision.user, {}, origin, delta, hit) ? hit.fraction : 2;
}

Level with_kernels(Level level, const Kernels* kernels) {
  const auto mesh = std::make_shared<Mesh>(*mesh_of(level.collision));
  mesh->kernels = kernels;
  level.collision = collision_of(*mesh);
  level.owner = mesh;
  return level;
}

TEST(Queries, TheTreeAgreesWithTryingEveryTriangle) {
  for (const int seed : {1, 2, 3}) {
    const LevelDef def = soup(seed, 150 * seed);
    const Level level = *make_level(def);
    std::vector<Level> singles;
    singles.reserve(def.triangles.size());
    const Rules rules;
    for (const Triangle& t : def.triangles) {
      singles.push_back(*make_level({.triangles = {t}, .spawns = {{}}}, rules));
    }
    Random random(seed);
    for (int i = 0; i < 200; ++i) {
      const Sweep sweep = random_sweep(random);
      float fraction = 2;
      float ray = 2;
      float depth = 0;
      for (const Level& single : singles) {
        fraction = std::min(fraction, sweep_in(single, sweep).value_or(Hit{2}).fraction);
        ray = std::min(ray, ray_in(single, sweep.capsule.feet, sweep.delta));
        depth = std::max(depth, depth_in(single, sweep.capsule));
      }
      // Among faces met all but at once, the one met inside its edges is taken.
      EXPECT_NEAR(sweep_in(level, sweep).value_or(Hit{2}).fraction, fraction, 1e-4);
      EXPECT_EQ(ray_in(level, sweep.capsule.feet, sweep.delta), ray);
      EXPECT_EQ(depth_in(level, sweep.capsule), depth);
    }
  }
}

TEST(Queries, ASweepIsFreeUpToItsHitAndTouchesThere) {
  int hits = 0;
  for (int seed = 0; seed < 8; ++seed) {
    const LevelDef def = soup(seed, 200);
    const Level level = *make_level(def);
    Random random(seed);
    for (int i = 0; i < 400; ++i) {
      const Sweep sweep = random_sweep(random);
      Capsule capsule = sweep.capsule;
      const double start = clearance(def, capsule);
      if (start > 0.01 - capsule.radius) {
        EXPECT_NEAR(depth_in(level, capsule), std::max(-start, 0.0), 3e-4);
      }
      if (start < 0) continue;
      const std::optional<Hit> hit = sweep_in(level, sweep);
      for (const float share : {0.2F, 0.4F, 0.6F, 0.8F, 1.0F}) {
        capsule.feet = sweep.capsule.feet + sweep.delta * (share * (hit ? hit->fraction : 1));
        ASSERT_GT(clearance(def, capsule), -1e-4);
      }
      if (!hit) continue;
      ++hits;
      EXPECT_LT(clearance(def, capsule), 3e-4);
      EXPECT_NEAR(length(hit->normal), 1, 1e-5);
      EXPECT_LT(clearance(def, {sweep.capsule.feet + hit->point}), 0.01);
    }
  }
  EXPECT_GT(hits, 200);
}

TEST(Queries, ACapsuleThatStartsInsideMayLeaveButNotGoDeeper) {
  const Level level = *make_level(flat());
  const Capsule sunk{{5, -0.1F, 0}, 0.35F, 1.8F};
  EXPECT_FALSE(sweep_in(level, {sunk, {0, 1, 0}}));
  EXPECT_FALSE(sweep_in(level, {sunk, {1, 0, 0}}));
  EXPECT_EQ(sweep_in(level, {sunk, {1, -0.01F, 0}}).value_or(Hit{2}).fraction, 0);
  EXPECT_NEAR(depth_in(level, {{5, -0.6F, 0}, 0.35F, 1.8F}), 0.6, 1e-5);
}

TEST(Queries, AnEdgeGivesItsMostUpwardFaceAndAWallItsHighestContact) {
  const Sweep forward{{{0, 0.015F, -2}, 0.35F, 1.8F}, {0, 0, -1}};
  for (const float height : {0.2F, 0.9F}) {
    const Hit hit = sweep_in(*make_level(ledge(height)), forward).value_or(Hit{});
    EXPECT_EQ(hit.face_normal, up);
    EXPECT_NEAR(hit.point.y, height - 0.015, 1e-3);
  }
  const Hit wall = sweep_in(*make_level(ledge(5)), forward).value_or(Hit{});
  EXPECT_EQ(wall.face_normal, (Vec3{0, 0, 1}));
  EXPECT_NEAR(wall.point.y, 1.45, 1e-3);
}

TEST(Queries, NoRaySlipsThroughASeam) {
  const Level level = *make_level(transformed(flat(), {0.013F, 1, 0.007F}, {0.1F, 0.3F, 0.7F}));
  const Triangle& t = level.mesh->triangles[0];
  Random random(1);
  for (int i = 0; i < 5000; ++i) {
    const Vec3 target = t.a + (t.c - t.a) * random.between(0.01F, 0.99F);
    const Vec3 origin{random.between(-9, 9), 5, random.between(-9, 9)};
    ASSERT_NEAR(ray_in(level, origin, (target - origin) * 2), 0.5, 1e-4);
  }
}

TEST(Queries, ThousandsOfTrianglesOnOneSpotAreAllSeen) {
  LevelDef def = flat();
  def.triangles.resize(5000, def.triangles[0]);
  def.triangles.push_back({{-1, 0.5F, -1}, {1, 0.5F, -1}, {0, 0.5F, 1}});
  const Sweep drop{{{0, 1, 0}, 0.35F, 1.8F}, {0, -2, 0}};
  EXPECT_NEAR(sweep_in(*make_level(def), drop).value_or(Hit{}).fraction, 0.25, 1e-5);
}

TEST(Queries, NumbersThatAreNotFiniteMeetNothing) {
  const Level level = *make_level(builtin_course());
  for (const float bad : {NAN, INFINITY, 1e30F}) {
    EXPECT_FALSE(sweep_in(level, {{{0, 1, 0}, 0.35F, 1.8F}, {0, -bad, 0}}));
    EXPECT_EQ(depth_in(level, {{}, bad, 1.8F}), 0);
    EXPECT_EQ(ray_in(level, {bad, 0, 0}, up), 2);
  }
}

TEST(Kernels, EveryWidthGivesTheSameBits) {
  const Level level = *make_level(soup(5, 3000));
  const Level scalar = with_kernels(level, scalar_kernels());
  for (const Kernels* kernels : {narrow_kernels(), wide_kernels()}) {
    if (kernels == nullptr) continue;
    const Level vector = with_kernels(level, kernels);
    Random random(9);
    for (int i = 0; i < 1000; ++i) {
      const Sweep sweep = random_sweep(random);
      using Bits = std::array<std::uint32_t, sizeof(Hit) / 4>;
      ASSERT_EQ(std::bit_cast<Bits>(sweep_in(scalar, sweep).value_or(Hit{})),
                std::bit_cast<Bits>(sweep_in(vector, sweep).value_or(Hit{})));
      ASSERT_EQ(depth_in(scalar, sweep.capsule), depth_in(vector, sweep.capsule));
    }
  }
}

TEST(Kernels, TheScalarOnesGiveThePinnedRun) {
  EXPECT_EQ(pinned_run(with_kernels(pinned_level(), scalar_kernels())).hash, pinned_hash);
}

TEST(Kernels, TheNarrowOnesGiveThePinnedRun) {
  if (narrow_kernels() == nullptr) GTEST_SKIP() << "this build has no vectors";
  EXPECT_EQ(pinned_run(with_kernels(pinned_level(), narrow_kernels())).hash, pinned_hash);
}

}  // namespace
}  // namespace surefoot::test
