#include "surefoot/migration.hpp"

#include <gtest/gtest.h>

#include "tests/assets/armoury.pb.h"
#include "tests/files/scratch.hpp"

namespace surefoot {
namespace {

using armoury::Gun;
using armoury::Shell;

const std::string gun_guid = "11111111-11111111-11111111-1111111a";
const std::string shell_guid = "22222222-2222-2222-2222-222222222222";

std::string stamp(const std::string& guid, const std::string& name, int version) {
  return "versions { guid: \"" + guid + "\" name: \"" + name +
         "\" version: " + std::to_string(version) + " }\n";
}
std::string gun_at(int version) { return stamp(gun_guid, "Gun", version); }
std::string shell_at(int version) { return stamp(shell_guid, "Shell", version); }

const auto* old_reach() { return Gun::descriptor()->FindFieldByName("reach_cm"); }

Status to_metres(Gun& gun) {
  if (!Gun::GetReflection()->HasField(gun, old_reach())) return {};
  const int centimetres = Gun::GetReflection()->GetInt32(gun, old_reach());
  if (centimetres % 100 != 0) return Status::error("reach_cm is not a whole number of metres");
  gun.set_reach(centimetres / 100);
  Gun::GetReflection()->ClearField(&gun, old_reach());
  return {};
}

// The steps do not commute, so a result shows which ran, in which order and how often.
template <int Times, int Plus>
Status change_reach(Gun& gun) {
  gun.set_reach(gun.reach() * Times + Plus);
  return {};
}

Status halve_speed(Shell& shell) {
  shell.set_speed(shell.speed() / 2);
  return {};
}

Feature gun_feature(std::vector<MigrationStep> steps) {
  return {gun_guid, "Gun", Gun::descriptor(), std::move(steps), {{"reach", 0, 1000}}};
}

class Migration : public testing::Test {
 protected:
  Migration() {
    use({migration_step(to_metres), migration_step(change_reach<1, 1>),
         migration_step(change_reach<10, 0>)});
  }
  void use(std::vector<MigrationStep> gun_steps) {
    registry = {};
    EXPECT_TRUE(registry.add(gun_feature(std::move(gun_steps))));
    EXPECT_TRUE(
        registry.add({shell_guid, "Shell", Shell::descriptor(), {migration_step(halve_speed)}}));
  }
  Gun load(const std::string& bytes, const std::string& name = "gun.txtpb") {
    Gun gun;
    EXPECT_EQ(load_asset(registry, scratch.write(name, bytes), gun).message(), "");
    return gun;
  }
  std::string upgraded(const std::string& text) {
    const auto path = scratch.write("gun.txtpb", text);
    EXPECT_EQ(upgrade_asset(registry, path, Gun()).status().message(), "");
    EXPECT_FALSE(*upgrade_asset(registry, path, Gun())) << "a second upgrade found work to do";
    return scratch.read("gun.txtpb");
  }
  std::string refusal(const std::string& bytes, const std::string& name = "gun.txtpb") {
    const auto result = upgrade_asset(registry, scratch.write(name, bytes), Gun());
    EXPECT_EQ(scratch.read(name), bytes);
    return result.status().message();
  }

  Scratch scratch;
  AssetRegistry registry;
};

TEST_F(Migration, AChainOfThreeRunsFromEachStartingVersion) {
  EXPECT_EQ(load("reach_cm: 400").reach(), 50);
  for (const auto& [version, reach] : {std::pair{0, 4}, {1, 5}, {2, 50}}) {
    EXPECT_EQ(load(gun_at(version) + "reach: " + std::to_string(reach)).reach(), 50);
    Gun old;
    old.set_reach(reach);
    old.add_versions()->set_guid(gun_guid);
    old.mutable_versions(0)->set_version(version);
    const auto path = scratch.write("gun.binpb", old.SerializeAsString());
    EXPECT_EQ(*upgrade_asset(registry, path, old), version < 2);
    EXPECT_EQ(load(scratch.read("gun.binpb"), "gun.binpb").reach(), 50);
  }
}

TEST_F(Migration, TwoFeaturesMoveIndependentlyAtAnyDepth) {
  const std::string body =
      "reach: 5 shell { speed: 8 } spares { speed: 6 } special { key: 'ice' value { speed: 4 } }";
  const Gun old_shells = load(gun_at(2) + body);
  EXPECT_EQ(old_shells.reach(), 5);
  EXPECT_EQ(old_shells.shell().speed(), 4);
  EXPECT_EQ(old_shells.spares(0).speed(), 3);
  EXPECT_EQ(old_shells.special().at("ice").speed(), 2);
  const Gun old_gun = load(shell_at(0) + gun_at(1) + body);
  EXPECT_EQ(old_gun.reach(), 50);
  EXPECT_EQ(old_gun.shell().speed(), 8);
}

TEST_F(Migration, SavingStampsWhatIsUsedAndDropsWhatIsDeprecated) {
  Gun gun;
  gun.set_reach(7);
  Gun::GetReflection()->SetInt32(&gun, old_reach(), 100);
  ASSERT_TRUE(save_asset(registry, scratch.path("a.txtpb"), gun));
  EXPECT_EQ(scratch.read("a.txtpb"), gun_at(2) + "reach: 7\n");
  gun.mutable_shell()->set_speed(3);
  ASSERT_TRUE(save_asset(registry, scratch.path("a.txtpb"), gun));
  EXPECT_EQ(load(scratch.read("a.txtpb")).shell().speed(), 3);
  gun.set_reach(-1);
  EXPECT_PRED2(mentions, save_asset(registry, scratch.path("a.txtpb"), gun).message(),
               "reach is -1");
}

TEST_F(Migration, MisuseIsNamed) {
  const auto added = [&](Feature feature) { return registry.add(std::move(feature)).message(); };
  EXPECT_PRED2(mentions, added({"1111111111111111111111111111111A", "Twin", Gun::descriptor()}),
               "already that of \"Gun\"");
  EXPECT_PRED2(mentions, added({"1234", "Short", Gun::descriptor()}), "32 hexadecimal");
  EXPECT_PRED2(mentions,
               added({std::string(32, '3'), "Odd", Gun::descriptor(), {}, {{"tags", 0, 1}}}),
               "not a numeric field");
  EXPECT_PRED2(mentions,
               save_asset(registry, scratch.path("a.txtpb"), armoury::Unversioned()).message(),
               "a repeated field \"versions\"");
}

TEST_F(Migration, ANewerAssetIsRefusedWhateverElseItHolds) {
  for (const char* future : {"", "scope { zoom: 4 }\n", "reach: \"far\"\n"}) {
    const std::string message = refusal(future + gun_at(7));
    EXPECT_PRED2(mentions, message, "Gun version 7");
    EXPECT_PRED2(mentions, message, "up to version 2");
  }
  Gun newer;
  newer.add_versions()->set_guid(gun_guid);
  newer.mutable_versions(0)->set_version(7);
  EXPECT_PRED2(mentions, refusal(newer.SerializeAsString() + "\x78\x01", "a.binpb"), "version 7");
  EXPECT_PRED2(mentions, refusal(stamp(std::string(32, 'f'), "Scope", 1)), "feature Scope");
}

TEST_F(Migration, FaultsGetTheirLineAndField) {
  for (const auto& [text, said] : std::vector<std::pair<std::string, std::string>>{
           {"\nraech\n\n# raech\n: 4",
            ":2: Message type \"armoury.Gun\" has no field named \"raech\""},
           {"spares {}\nspares {\n speed: nan }", ":3: spares[1].speed is NaN"},
           {"\n\nreach: 500", ":3: reach is 5010, and must be from 0 to 1000"},
           {"\nreach_cm: 150", ":2: reach_cm is not a whole number of metres (in step 0 of Gun)"},
           {gun_at(0) + "reach_cm: 100", ":2: reach_cm is deprecated"},
           {gun_at(0) + gun_at(1), ":2: versions[1]: Gun is listed twice"},
           {"reach: 010", ":1: 010 would be read as octal"}}) {
    EXPECT_PRED2(mentions, refusal(text), "gun.txtpb" + said);
  }
  EXPECT_PRED2(mentions, refusal("\x78\x01", "a.binpb"), "field number 15");
}

TEST_F(Migration, AnUpgradeTouchesOnlyWhatChanged) {
  EXPECT_EQ(upgraded("# Heading\n\n"
                     "tags: ['a#b', \"c\"]  # as typed\n"
                     "special { value { speed: 2 } key: 'z' }  # last\n"
                     "special { key: 'a' value < speed: 6 > }\n"
                     "# About the reach\n"
                     "reach_cm: 0x190  # far\n"
                     "spares: [{ speed: 1e1 }, {\n  # slow\n  speed: 0.0 }]"),
            "# Heading\n\n" + gun_at(2) + shell_at(0) +
                "tags: ['a#b', \"c\"]  # as typed\n"
                "special { value { speed: 1 } key: 'z' }  # last\n"
                "special { key: 'a' value < speed: 3 > }\n"
                "# About the reach\n"
                "reach: 50  # far\n"
                "spares: [{ speed: 5 }, {\n  # slow\n  speed: 0.0 }]");
}

TEST_F(Migration, CommentsInsideAFieldThatGoesAreKept) {
  EXPECT_EQ(upgraded("reach_cm: # why\n  400,reach: 0 # old\n"),
            gun_at(2) + "# why\nreach: 50 # old\n");
}

TEST_F(Migration, AStepMayAddAndRemoveMessages) {
  use({migration_step<Gun>([](Gun& gun) {
    *gun.add_spares() = gun.shell();
    gun.clear_shell();
    gun.add_tags("moved");
    return Status{};
  })});
  EXPECT_EQ(upgraded("spares { speed: 2 }\nshell {\n  speed: 8  # fast\n}\ntags: 'a'  # end"),
            gun_at(0) + shell_at(0) +
                "spares { speed: 1 }\n# fast\ntags: 'a'  # end\nspares { speed: 4 }\n"
                "tags: [\"moved\"]\n");
}

}  // namespace
}  // namespace surefoot
