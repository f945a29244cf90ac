// Surefoot's three kinds of asset, told apart by their files' names.
#pragma once

#include <optional>

#include "surefoot/assets.hpp"
#include "surefoot/migration.hpp"

namespace surefoot::schema {
class Level;
}

namespace surefoot::detail {

enum class AssetKind { ability, level, tuning };

/// The kind that a name such as jab.ability.txtpb gives, in any letter case.
std::optional<AssetKind> kind_of(const std::filesystem::path& path);

/// True for a name that ends in .txtpb or .binpb.
bool has_asset_extension(const std::filesystem::path& path);

/// Refuses a file whose name gives another kind.
Status expect_kind(const std::filesystem::path& path, AssetKind kind);

/// Step 0 of a feature that was stamped from its first release, and so has nothing to convert.
inline Status first_version(google::protobuf::Message&) { return {}; }

Feature ability_feature();
Feature level_feature();
Feature tuning_feature();

/// The three features.
const AssetRegistry& builtin_registry();

void level_to_message(const LevelDef& def, schema::Level& level);
/// `level` must have been migrated. Mesh paths start at `folder`.
Result<LevelDef> level_from_message(const schema::Level& level, const std::filesystem::path& folder,
                                    const MeshLoader& load_mesh);

/// The asset after migration, as JSON.
Result<std::string> builtin_asset_json(const std::filesystem::path& path);
/// Loads the asset as a game would. A level is also built.
Status check_builtin_asset(const std::filesystem::path& path, const MeshLoader& load_mesh);
/// True if the asset was out of date.
Result<bool> upgrade_builtin_asset(const std::filesystem::path& path, bool dry_run);
/// Converts to the form that `to` is named for. A binary level gets its meshes' triangles.
Status cook_builtin_asset(const std::filesystem::path& from, const std::filesystem::path& to,
                          const MeshLoader& load_mesh);

/// A failure of `make_level` for the level in this file, with the file and, in a text asset, the
/// line of the surface, volume, marker or platform that it names.
Status locate_level_fault(const std::filesystem::path& path, const Status& failure);

/// Removes the scales of fields that are not built in, which only a game's rules can judge.
void drop_game_scales(LevelDef& def);

/// Cooking's part for levels: takes in the meshes and scenes, or keeps their paths right from `to`.
Status relocate_level(schema::Level& level, const std::filesystem::path& from,
                      const std::filesystem::path& to, const MeshLoader& load_mesh);

}  // namespace surefoot::detail
