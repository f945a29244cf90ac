#include <gtest/gtest.h>

#include "shared/src/assets/kinds.hpp"
#include "shared/src/files/text.hpp"
#include "surefoot/assets.hpp"
#include "tests/files/scratch.hpp"

namespace surefoot {
namespace {

namespace fs = std::filesystem;

const std::string ability_stamp =
    R"(versions { guid: "bbd7d3c8-272e51bf-f9f327ea-686c53ae" name: "Ability" version: 0 })";

// Each version in each form. These files must never be changed.
std::vector<fs::path> frozen(const std::string& kind) {
  std::vector<fs::path> files;
  for (const char* version : {"unstamped.", "v0."}) {
    for (const char* form : {".txtpb", ".binpb"}) {
      files.push_back(fs::path(SUREFOOT_TEST_DIR) / "assets/frozen" / (version + kind + form));
    }
  }
  return files;
}

TEST(FrozenAssets, EveryAbilityOpens) {
  for (const fs::path& file : frozen("ability")) {
    const auto ability = load_ability(file);
    EXPECT_EQ(ability->damage, 12.5) << ability.status().message();
    EXPECT_EQ(ability->hit_stop_frames, 18) << file;
  }
}

TEST(FrozenAssets, EveryTuningOpens) {
  Rules rules;
  const auto dash = rules.add<float, Scope::tuning>({"dash_speed"});
  for (const fs::path& file : frozen("tuning")) {
    const auto tuning = load_tuning(file, rules);
    ASSERT_TRUE(tuning) << tuning.status().message();
    EXPECT_EQ(tuning->get(field::sprint_speed), 8.25);
    EXPECT_EQ(tuning->get(field::max_iterations), 6);
    EXPECT_FALSE(tuning->get(field::walk_off_ledges));
    EXPECT_EQ(tuning->get(field::walk_speed), 5);
    EXPECT_EQ(tuning->get(dash), 14);
  }
}

TEST(FrozenAssets, EveryLevelOpens) {
  for (const fs::path& file : frozen("level")) {
    const auto def = load_level(file);
    ASSERT_TRUE(def) << def.status().message();
    EXPECT_EQ(def->name, "Dock");
    EXPECT_EQ(def->triangles.size(), 13U);
    EXPECT_EQ(def->triangles.at(0).c, (Vec3{0, 2, 3}));
    EXPECT_EQ(def->spawns.at(0).yaw, 90);
    EXPECT_EQ(def->water.at(0).size, (Vec3{6, 2, 6}));
    const Platform& lift = def->platforms.at(0);
    EXPECT_EQ(lift.path.at(1), (Vec3{4, 3, 0}));
    EXPECT_EQ(lift.period + lift.spin, 8 + 15);
    EXPECT_EQ(lift.start_field + lift.reverse_field + lift.open_field, "calleddowngone");
    EXPECT_EQ(def->kill_height, -20);
  }
}

TEST(AbilityAsset, SecondsRoundToTheNearestFrame) {
  const Scratch scratch;
  for (const auto& [seconds, frames] :
       {std::pair{"0.4", 24}, {"0.005", 0}, {"0.175", 11}, {"1.025", 62}, {"600", 36000}}) {
    const auto path = scratch.write("a.ability.txtpb", std::string("hit_stop_time: ") + seconds);
    EXPECT_EQ(load_ability(path)->hit_stop_frames, frames) << seconds;
  }
  const auto negative = load_ability(scratch.write("a.ability.txtpb", "hit_stop_time: -0.001"));
  EXPECT_PRED2(mentions, negative.status().message(), ":1: hit_stop_time is -0.001");
}

TEST(AbilityAsset, AnUpgradeKeepsEncodingLineEndsAndPermissions) {
  const Scratch scratch;
  const detail::TextEncoding utf16{detail::TextEncoding::Form::utf16_little, true};
  const auto path =
      scratch.write("A.Ability.TXTPB", encode_text("# 技\r\nhit_stop_time: 0.4\r\n", utf16));
  fs::permissions(path, fs::perms{0444});
  ASSERT_TRUE(*detail::upgrade_builtin_asset(path, false));
  EXPECT_EQ(scratch.read("A.Ability.TXTPB"),
            encode_text(ability_stamp + "\r\n# 技\r\nhit_stop_frames: 24\r\n", utf16));
  EXPECT_EQ(fs::status(path).permissions(), fs::perms{0444});
}

TEST(AbilityAsset, ACommentEndsAtALoneCarriageReturn) {
  const Scratch scratch;
  EXPECT_EQ(load_ability(scratch.write("a.ability.txtpb", "# old\rdamage: 3\r"))->damage, 3);
}

TEST(TuningAsset, EveryFieldSurvivesSaving) {
  const Scratch scratch;
  Rules rules;
  const auto wind = rules.add<Vec3, Scope::tuning>({"wind"});
  const auto seed = rules.add<std::int64_t, Scope::tuning>({"seed"});
  const auto slick = rules.add<bool, Scope::tuning>({"slick"});
  Tuning tuning = rules.initial<Scope::tuning>();
  for (const FieldInfo& info : rules.fields(Scope::tuning)) {
    const TuningField<float> real{info.slot};
    if (info.type == FieldType::real) tuning.set(real, tuning.get(real) * 1.01F + 0.001F);
  }
  tuning.set(wind, {0.1F, 2, -3});
  tuning.set(seed, 1LL << 40);
  tuning.set(slick, true);
  for (const char* name : {"a.tuning.txtpb", "a.tuning.binpb"}) {
    ASSERT_TRUE(save_tuning(scratch.path(name), tuning, rules));
    EXPECT_EQ(*load_tuning(scratch.path(name), rules), tuning);
  }
}

TEST(TuningAsset, TheSchemaHasEveryBuiltInField) {
  const Scratch scratch;
  ASSERT_TRUE(save_tuning(scratch.path("a.txtpb"), Rules().initial<Scope::tuning>()));
  EXPECT_FALSE(mentions(scratch.read("a.txtpb"), "game"));
}

TEST(TuningAsset, AnEmptyFileIsNotTakenForTheDefaults) {
  const Scratch scratch;
  EXPECT_PRED2(mentions, load_tuning(scratch.write("a.txtpb", "")).status().message(), "empty");
  EXPECT_EQ(*load_tuning(scratch.write("a.txtpb", "# none")), Rules().initial<Scope::tuning>());
}

TEST(TuningAsset, TheRulesGiveTheRanges) {
  const Scratch scratch;
  Rules rules;
  rules.add<std::int32_t, Scope::tuning>({.name = "dashes", .min = 0, .max = 3});
  for (const auto& [text, said] : std::vector<std::pair<std::string, std::string>>{
           {"radius: -1", "radius is -1"},
           {"gravity: inf", "gravity"},
           {"crouch_height: 2", "crouch_height"},
           {"walk_off_ledges: no\n\n", "Invalid value"},
           {"game { name: 'dashes' value: 4 }", "dashes is 4"},
           {"game { name: 'dashes' value: 1.5 }", "a whole number"},
           {"game { name: 'dashse' value: 1 }", "\"dashse\" is not a tuning field"}}) {
    const auto tuning =
        load_tuning(scratch.write("a.tuning.txtpb", "jump_speed: 6\n" + text), rules);
    EXPECT_PRED2(mentions, tuning.status().message(), "a.tuning.txtpb:2: ");
    EXPECT_PRED2(mentions, tuning.status().message(), said);
  }
}

TEST(LevelAsset, CookingTakesInTheMeshesAndKeepsTheHash) {
  const Scratch scratch;
  const auto source = scratch.write("maps/yard.level.txtpb", R"(
      meshes { path: "..\\art\\yard.glb" scale: 0.5 up: Z offset: [0, 1, 0] }
      boxes { center: [0, -1, 0] size: [9, 1, 9] })");
  const MeshLoader loader = [&](const fs::path& path, const MeshOptions& options) {
    EXPECT_EQ(path.lexically_normal(), scratch.path("art/yard.glb"));
    EXPECT_EQ(options.scale, 0.5);
    EXPECT_EQ(options.up, UpAxis::z);
    return std::vector<Triangle>{{options.offset, {1, 0, 0}, {0, 0, 0.1F}}};
  };
  EXPECT_PRED2(mentions, load_level(source).status().message(), "cook the level");
  const auto hash = make_level(*load_level(source, loader))->hash;
  ASSERT_TRUE(detail::cook_builtin_asset(source, scratch.path("a.level.txtpb"), loader));
  ASSERT_TRUE(detail::cook_builtin_asset(scratch.path("a.level.txtpb"),
                                         scratch.path("a.level.binpb"), loader));
  EXPECT_EQ(make_level(*load_level(scratch.path("a.level.binpb")))->hash, hash);
}

TEST(LevelAsset, TheCourseSurvivesSaving) {
  const Scratch scratch;
  const auto hash = make_level(builtin_course())->hash;
  for (const char* name : {"a.level.txtpb", "a.level.binpb"}) {
    ASSERT_TRUE(save_level(scratch.path(name), builtin_course()));
    EXPECT_EQ(make_level(*load_level(scratch.path(name)))->hash, hash);
  }
}

TEST(LevelAsset, FaultsGetTheirLineAndField) {
  const Scratch scratch;
  for (const auto& [text, said] : std::vector<std::pair<std::string, std::string>>{
           {"boxes { size: [1,5, 2, 3] }", ":2: boxes[1].size needs three numbers"},
           {"water { size: [1, -2, 3] }", ":2: water[0].size[1] is -2"},
           {"platforms { size: [1, 1, 1]\n path { at: [0, 1e9, 0] } }",
            ":3: platforms[0].path[0].at"},
           {"meshes { path: 'art\\tower.obj' }", ":2: meshes[0].path holds a control character"},
           {"triangles: [1, 2]", ":2: triangles needs nine"}}) {
    const auto def =
        load_level(scratch.write("a.level.txtpb", "boxes { size: [1, 1, 1] }\n" + text));
    EXPECT_PRED2(mentions, def.status().message(), said);
  }
  EXPECT_PRED2(mentions, load_level(frozen("tuning")[0]).status().message(), "kind \"tuning\"");
}

}  // namespace
}  // namespace surefoot
