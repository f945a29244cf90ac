// A tuning asset as a character's class.
#include <gtest/gtest.h>

#include "surefoot/assets.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot {
namespace {

TEST(Overrides, HoldOnlyTheFieldsThatTheAssetSets) {
  Rules rules;
  const auto recoil = rules.add<Vec3, Scope::tuning>({"recoil"});
  const auto armour = rules.add<float, Scope::tuning>({"armour"});
  const Scratch scratch;
  // walk_speed has its initial value here, and still counts as set.
  const auto heavy = load_overrides(
      scratch.write("heavy.tuning.txtpb", R"(walk_speed: 5 radius: 0.3 walk_off_ledges: false
                                             game { name: "recoil" value: [1, 2, 3] })"),
      rules);
  ASSERT_EQ(heavy.status().message(), "");

  Tuning match = rules.initial<Scope::tuning>();
  match.set(field::gravity, 3);
  match.set(field::walk_speed, 9);
  match.set(armour, 4);
  Tuning expected = match;
  expected.set(field::walk_speed, 5);
  expected.set(field::radius, 0.3F);
  expected.set(field::walk_off_ledges, false);
  expected.set(recoil, {1, 2, 3});
  heavy->apply_to(match);
  EXPECT_TRUE(match == expected);
}

TEST(Overrides, AHandleThatNamesNoFieldSetsNothing) {
  Overrides overrides;
  overrides.set(TuningField<Vec3>{}, {1, 2, 3});
  EXPECT_TRUE(overrides.empty());
  overrides.set(field::gravity, 0);
  EXPECT_FALSE(overrides.empty());
}

TEST(Overrides, ABadAssetIsRefusedWithItsLineAndACode) {
  const Scratch scratch;
  const Status bad = load_overrides(scratch.write("a.tuning.txtpb", "\ngravity: -1")).status();
  EXPECT_TRUE(mentions(bad.message(), "a.tuning.txtpb:2: gravity is -1")) << bad.message();
  EXPECT_EQ(bad.code(), StatusCode::bad_data);
  EXPECT_EQ(load_overrides(scratch.path("b.tuning.txtpb")).status().code(), StatusCode::not_found);
}

}  // namespace
}  // namespace surefoot
