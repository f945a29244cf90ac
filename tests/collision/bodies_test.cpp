#include "surefoot/bodies.hpp"

#include <gtest/gtest.h>

#include <utility>

#include "shared/src/collision/body_table.hpp"
#include "shared/src/core/random.hpp"

namespace surefoot {
namespace {

using detail::BodyTable;

constexpr BodyDef crate{{0, 0, -5}, {1, 1, 1}};

BodyId shot(const Bodies& bodies, Tick tick, Vec3 from, Vec3 delta) {
  Hit hit;
  return BodyTable::of(bodies).sweep(tick, {{from, 0, 0}, delta}, false, hit) ? hit.body : BodyId{};
}

TEST(Bodies, OneStandsFromItsTickUntilItsRemoval) {
  Bodies bodies;
  const BodyId id = *bodies.add(crate, 10);
  ASSERT_TRUE(bodies.remove(id, 20));
  for (const Tick tick : {9, 10, 19, 20}) {
    EXPECT_EQ(shot(bodies, tick, {}, {0, 0, -9}), tick == 10 || tick == 19 ? id : BodyId{});
  }
  EXPECT_EQ(bodies.remove(id, 30).code(), StatusCode::not_found);
  bodies.forget_before(20);
  EXPECT_NE(bodies.find(id), nullptr);
  bodies.forget_before(21);
  EXPECT_TRUE(bodies.all().empty());
  EXPECT_NE(*bodies.add(crate, 30), id);
}

TEST(Bodies, TheLowerIdWinsATieInWhateverOrderTheyCame) {
  const AddedBody first{first_added_body, crate};
  const AddedBody second{BodyId{(1 << 24) + 1}, crate};
  for (const auto& order : {std::pair{first, second}, std::pair{second, first}}) {
    Bodies bodies;
    ASSERT_TRUE(BodyTable::edit(bodies).put(order.first));
    ASSERT_TRUE(BodyTable::edit(bodies).put(order.second));
    EXPECT_EQ(shot(bodies, 0, {}, {0, 0, -9}), first.id);
  }
}

TEST(Bodies, EachOfThousandsIsFoundWhileOthersComeAndGo) {
  detail::Random random(2);
  Bodies bodies;
  const auto place_of = [](int i) {
    const int row = i / 60;
    return Vec3{static_cast<float>(i % 60) * 3, 0, static_cast<float>(row) * 3};
  };
  std::vector<BodyId> ids(3000);
  for (Tick tick = 1; tick < 20'000; ++tick) {
    const auto i = static_cast<int>(random.between(0, 2999));
    if (ids[i] == BodyId{}) {
      ids[i] = *bodies.add({place_of(i), {1, 1, 2}, random.between(0, 360)}, tick);
    } else {
      ASSERT_TRUE(bodies.remove(std::exchange(ids[i], {}), tick));
    }
    if (tick % 100 == 0) bodies.forget_before(tick);
  }
  for (int i = 0; i < 3000; ++i) {
    EXPECT_EQ(shot(bodies, 20'000, place_of(i) + Vec3{0, 900, 0}, {0, -1000, 0}), ids[i]);
  }
}

TEST(Bodies, BadNumbersAndTooManyAreRefused) {
  constexpr float nan = std::numeric_limits<float>::quiet_NaN();
  Bodies bodies;
  for (const BodyDef& bad :
       {BodyDef{{nan, 0, 0}, {1, 1, 1}}, BodyDef{{}, {1, 0, 1}}, BodyDef{{}, {1, 1, 1}, nan},
        BodyDef{{}, {1, 1, 1}, 0, SurfaceId{-1}}}) {
    EXPECT_EQ(bodies.add(bad, 0).status().code(), StatusCode::invalid_argument);
  }
  for (std::size_t i = 0; i < max_bodies; ++i) ASSERT_TRUE(bodies.add(crate, 0));
  EXPECT_EQ(bodies.add(crate, 0).status().code(), StatusCode::limit);
  EXPECT_TRUE(bodies.remove(first_added_body, 1));
}

}  // namespace
}  // namespace surefoot
