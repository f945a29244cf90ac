// The memory that holds players' objects and rings side by side.
#include <gtest/gtest.h>

#include <set>

#include "server/src/session/pool.hpp"
#include "server/src/session/ring_pool.hpp"

namespace surefoot::test {
namespace {

TEST(Pools, AnObjectStaysPutAndIsDestroyedWithItsPointer) {
  const auto shared = std::make_shared<int>();
  detail::Pool<std::shared_ptr<int>> pool;
  std::vector<detail::Pooled<std::shared_ptr<int>>> all;
  const auto* const first = all.emplace_back(pool.make(shared)).get();
  while (all.size() < 100) all.push_back(pool.make(shared));
  EXPECT_EQ(all[0].get(), first);
  EXPECT_EQ(shared.use_count(), 101);
  all[0] = {};
  EXPECT_EQ(all[0].get(), nullptr);
  EXPECT_EQ(shared.use_count(), 100);
  EXPECT_EQ(pool.make(shared).get(), first);
  all.clear();
  EXPECT_EQ(shared.use_count(), 1);
}

TEST(Pools, RingsShareNoItemAndAReusedOneIsBlank) {
  detail::RingPool<int> pool(5, 3);
  std::vector<detail::RingPool<int>::Ring> rings;
  std::set<int*> items;
  for (int round = 0; round < 2; ++round) {
    rings.clear();
    while (rings.size() < 40) {
      const auto& ring = rings.emplace_back(pool.take());
      for (std::size_t i = 0; i < 15; ++i) {
        int& item = ring.row(i / 3)[i % 3];
        ASSERT_EQ(std::exchange(item, 7), 0);
        items.insert(&item);
      }
    }
    EXPECT_EQ(items.size(), 40 * 15);
  }
}

}  // namespace
}  // namespace surefoot::test
